//! Changes to the text that are made for the release, after annotators have seen it.

use foldhash::{HashMap, HashSet};

use super::anonymising::{NAME_PLACEHOLDER, NameMask};
use crate::domain::markup::{count, listed};
use crate::domain::{Item, ItemText, ScoredItem};
use crate::language::{Language, SentenceSet};

/// The corrections and masked names of one language.
#[derive(Clone, Debug, Default)]
pub(crate) struct TextEdits {
    /// By the sentence as judged.
    pub corrections: HashMap<String, String>,
    pub masked_names: Vec<String>,
    /// No column that an item was brought with may hold one of these.
    pub dropped_sentences: Vec<String>,
}

/// The ids of the items whose text changed.
#[derive(Clone, Debug, Default)]
pub(crate) struct EditedItems {
    pub corrected: HashSet<String>,
    pub masked: HashSet<String>,
}

impl EditedItems {
    /// What a paper says of the edits among `items`, if there are any.
    pub(crate) fn sentence_on(&self, items: &[ScoredItem]) -> Option<String> {
        let is_pairs = items.first()?.item.text.pair().is_some();
        let among = |ids: &HashSet<String>| {
            let edited = items
                .iter()
                .filter(|one| ids.contains(&one.item.id))
                .count();
            (edited > 0).then(|| count(edited, if is_pairs { "pair" } else { "item" }))
        };
        let changes = [
            among(&self.corrected).map(|items| format!("corrected the text of {items}")),
            among(&self.masked)
                .map(|items| format!("replaced names of people by {NAME_PLACEHOLDER} in {items}")),
        ];
        let changes = listed(changes.into_iter().flatten());
        (!changes.is_empty())
            .then(|| format!("For the release we {changes}; the annotators saw the earlier text."))
    }
}

impl TextEdits {
    /// Gives the items the text that is released. Masking comes last, so no correction undoes it.
    pub(crate) fn apply<'a>(
        &self,
        items: impl IntoIterator<Item = &'a mut Item>,
        language: &Language,
    ) -> EditedItems {
        let mask = NameMask::new(&self.masked_names, language);
        let mut edited = EditedItems::default();
        let dropped = SentenceSet::new(self.dropped_sentences.iter().map(String::as_str), language);
        for Item {
            id, text, brought, ..
        } in items
        {
            for (_, cell) in brought {
                if !self.dropped_sentences.is_empty() && dropped.find_in(cell).is_some() {
                    cell.clear();
                } else if let Some(masked) = mask.apply(cell) {
                    *cell = masked;
                }
            }
            let (first, second) = match text {
                ItemText::Single(text) => (text, None),
                ItemText::Pair(first, second) => (first, Some(second)),
            };
            for text in [first].into_iter().chain(second) {
                if let Some(corrected) = self.corrections.get(text) {
                    text.clone_from(corrected);
                    edited.corrected.insert(id.clone());
                }
                if let Some(masked) = mask.apply(text) {
                    *text = masked;
                    edited.masked.insert(id.clone());
                }
            }
        }
        edited
    }

    /// As [`TextEdits::apply`], for items that are shown with their ids. A single text is its own
    /// id, which would show it as it was.
    pub(crate) fn apply_with_ids<'a>(
        &self,
        items: impl IntoIterator<Item = &'a mut Item>,
        language: &Language,
    ) {
        let mut items = Vec::from_iter(items);
        self.apply(items.iter_mut().map(|item| &mut **item), language);
        for item in items {
            if let ItemText::Single(text) = &item.text {
                item.id.clone_from(text);
            }
        }
    }
}
