//! Brings ready-made items into a study, with no length or script filter.

use std::borrow::Cow;
use std::path::PathBuf;

use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use super::{AddError, Destination};
use crate::domain::QUESTION_ONLY;
use crate::domain::{BROUGHT_ID, Item, ItemKey, ItemText, Progress};
use crate::language::{Language, personal};
use crate::measures::{EdgeSettings, estimate_items};
use crate::study::{AddedItemsEvent, Event, NewItem, StoredItem, Study};
use crate::table::{Data, ItemList, ReadOptions, items_of, open_together, parse_number};

/// How ready-made items are read.
#[derive(Clone, Debug, Default)]
pub(crate) struct ItemOptions {
    pub read: ReadOptions,
    /// Leaves contact details in the text.
    pub no_mask: bool,
}

/// A file and a row in it, as `pairs.csv:17`.
pub(crate) type Place = String;

/// What adding ready-made items did.
#[derive(Debug)]
pub(crate) struct AddedItems {
    pub language: Language,
    pub is_new_language: bool,
    pub added: Vec<Item>,
    /// The language's items now in the study.
    pub total: usize,
    pub already_held: usize,
    /// Left out: each repeat, with the place of its first copy.
    pub repeats: Vec<(Place, Place)>,
    /// Pairs of a sentence with itself. They are added, as judgments made elsewhere may show them.
    pub self_pairs: Vec<Place>,
    /// Added under a new id, since their own belongs to another pair: the place, the old id and the new.
    pub renamed: Vec<(Place, String, String)>,
    /// Added items that held contact details, whether or not these were masked.
    pub with_details: Vec<Place>,
    /// Left out: items that a language column puts elsewhere, with what it says.
    pub other_languages: Vec<(Place, String)>,
}

/// Adds the items of some files that the study does not yet hold.
///
/// Text is kept exactly, but for contact details: annotators and releases would show them.
pub(crate) fn add_items(
    study: &Study,
    paths: &[PathBuf],
    destination: &Destination,
    options: &ItemOptions,
    progress: &dyn Progress,
) -> Result<AddedItems, AddError> {
    let language = destination.language(study)?;
    let lang = language.code().to_owned();
    let is_new_language = !study.languages()?.contains(&lang);
    progress.start("Reading items", None);
    // An item that only a test question brought is yet to be added as one to score.
    let (of_questions, held): (Vec<_>, Vec<_>) = (study.items(&lang)?.into_iter())
        .partition(|stored| stored.item.dropped.as_deref() == Some(QUESTION_ONLY));
    let mut of_questions: HashMap<ItemKey, StoredItem> = (of_questions.into_iter())
        .map(|stored| (stored.item.text.key(), stored))
        .collect();
    let held: Vec<Item> = held.into_iter().map(|stored| stored.item).collect();

    let mut outcome = AddedItems {
        language,
        is_new_language,
        added: Vec::new(),
        total: held.len(),
        already_held: 0,
        repeats: Vec::new(),
        self_pairs: Vec::new(),
        renamed: Vec::new(),
        with_details: Vec::new(),
        other_languages: Vec::new(),
    };
    let mut brought = Vec::new();
    for input in open_together(&Data::files(paths), &options.read)? {
        let list = items_of(&input)?;
        progress.note(&list.account);
        brought.extend(outcome.take(list, study)?);
    }
    let any_of_questions = of_questions.values().next().map(|stored| &stored.item);
    check_kinds(&brought, held.first().or(any_of_questions))?;
    let mut fresh = outcome.sift(brought, &held, options.no_mask);
    let mut taken_over = Vec::new();
    for (item, _) in &mut fresh {
        let stored = of_questions.remove(&item.text.key());
        if let Some(stored) = stored.as_ref().filter(|_| item.id.is_empty()) {
            item.id.clone_from(&stored.item.id);
        }
        taken_over.push(stored.map(|stored| stored.row));
    }
    let others = of_questions.values().map(|stored| &stored.item);
    outcome.settle_ids(&mut fresh, held.iter().chain(others));
    outcome.added = fresh.into_iter().map(|(item, _)| item).collect();
    if outcome.added.is_empty() {
        return Ok(outcome);
    }
    outcome.total += outcome.added.len();
    let set = &study.settings().pairing;
    let edges = EdgeSettings::new(set.high, set.medium, set.low);
    edges.check()?;
    estimate_items(&mut outcome.added, &outcome.language, &edges);

    progress.start("Storing items", None);
    let source = destination.source(paths);
    let (mut new, mut changed) = (Vec::new(), Vec::new());
    for (item, row) in outcome.added.iter().zip(taken_over) {
        match row {
            Some(row) => changed.push((row, item)),
            None => new.push(NewItem {
                item: item.clone(),
                sentences: [None; 2],
            }),
        }
    }
    let event = Event::AddItems(AddedItemsEvent {
        source: source.name.clone(),
        items: outcome.added.len(),
        masked: !options.no_mask,
    });
    study.write(|| {
        study.redescribe_items(&changed, &source)?;
        study.add_items(&lang, &new, Some(&source))?;
        study.record(&lang, &event)
    })?;
    Ok(outcome)
}

/// Pairs and single texts cannot share a tuple.
fn check_kinds(brought: &[(Item, Place)], held: Option<&Item>) -> Result<(), AddError> {
    let kind = |item: &Item| {
        if item.text.pair().is_some() {
            "pairs"
        } else {
            "single texts"
        }
    };
    let Some(held) = held.or(brought.first().map(|(item, _)| item)).map(kind) else {
        return Ok(());
    };
    match brought.iter().find(|(item, _)| kind(item) != held) {
        Some((item, place)) => Err(AddError::MixedItems {
            place: place.clone(),
            brought: kind(item),
            held,
        }),
        None => Ok(()),
    }
}

impl AddedItems {
    /// The items of a file, less those that it puts in another language.
    fn take(&mut self, list: ItemList, study: &Study) -> Result<Vec<(Item, Place)>, AddError> {
        let language = &self.language;
        let is_this = |named: &str| {
            named.eq_ignore_ascii_case(language.name())
                || study
                    .load_language(named)
                    .is_ok_and(|found| found.code() == language.code())
        };
        let others: Vec<&String> = list
            .langs
            .iter()
            .flatten()
            .unique()
            .filter(|named| !is_this(named))
            .collect();
        let is_other: HashSet<&String> = others.iter().copied().collect();
        let place = |row: u64| format!("{}:{row}", list.name);
        let mut taken = Vec::new();
        for ((item, &row), lang) in list.items.into_iter().zip(&list.rows).zip(&list.langs) {
            match lang.as_ref().filter(|lang| is_other.contains(lang)) {
                Some(lang) => self.other_languages.push((place(row), lang.clone())),
                None => taken.push((item, place(row))),
            }
        }
        if taken.is_empty() {
            let found = others.iter().take(5).join(", ");
            return Err(AddError::OtherLanguage {
                file: list.name,
                found,
                lang: language.code().to_owned(),
            });
        }
        Ok(taken)
    }

    /// The items that are new, masked unless `no_mask`.
    fn sift(
        &mut self,
        brought: Vec<(Item, Place)>,
        held: &[Item],
        no_mask: bool,
    ) -> Vec<(Item, Place)> {
        let held: HashSet<ItemKey> = held.iter().map(|item| item.text.key()).collect();
        let mut seen: HashMap<ItemKey, usize> = HashMap::default();
        let mut fresh: Vec<(Item, Place)> = Vec::new();
        for (mut item, place) in brought {
            let masked = masked(&item.text);
            // An earlier run may have made the other choice about masking.
            if masked
                .iter()
                .chain([&item.text])
                .any(|text| held.contains(&text.key()))
            {
                self.already_held += 1;
                continue;
            }
            let mut has_details = masked.is_some();
            for (name, cell) in &mut item.brought {
                // An id, a link that says where the item came from, or an amount is no contact detail.
                let is_link = cell.starts_with("http") && !cell.trim().contains(' ');
                let is_dialled = matches!(cell.as_bytes(), [b'+', ..] | [b'0', b'0'..=b'9', ..]);
                if name == BROUGHT_ID || is_link || (parse_number(cell).is_ok() && !is_dialled) {
                    continue;
                }
                if let Cow::Owned(masked) = personal::mask(cell) {
                    has_details = true;
                    if !no_mask {
                        *cell = masked;
                    }
                }
            }
            if let Some(masked) = masked.filter(|_| !no_mask) {
                if let ItemText::Single(text) = &masked {
                    item.id.clone_from(text);
                }
                item.text = masked;
            }
            let first = *seen.entry(item.text.key()).or_insert(fresh.len());
            if let Some((_, first)) = fresh.get(first) {
                self.repeats.push((place, first.clone()));
                continue;
            }
            self.self_pairs
                .extend(item.text.is_self_pair().then(|| place.clone()));
            self.with_details.extend(has_details.then(|| place.clone()));
            fresh.push((item, place));
        }
        fresh
    }

    /// A pair whose id is taken keeps it with a number added, so that it can still be traced.
    fn settle_ids<'a>(
        &mut self,
        fresh: &mut [(Item, Place)],
        held: impl Iterator<Item = &'a Item>,
    ) {
        let mut taken: HashSet<String> = held.map(|item| item.id.clone()).collect();
        let has_id = |(item, _): &&mut (Item, Place)| !item.id.is_empty();
        let clashing: Vec<_> = fresh
            .iter_mut()
            .filter(has_id)
            .filter(|(item, _)| !taken.insert(item.id.clone()))
            .collect();
        let mut last_numbers: HashMap<String, u32> = HashMap::default();
        for (item, place) in clashing {
            let old = item.id.clone();
            let number = last_numbers.entry(old.clone()).or_insert(1);
            while !taken.insert(item.id.clone()) {
                *number += 1;
                item.id = format!("{old}-{number}");
            }
            self.renamed.push((place.clone(), old, item.id.clone()));
        }
    }
}

/// The text with its contact details masked, if it holds any.
fn masked(text: &ItemText) -> Option<ItemText> {
    // In a list of terms, a handle is itself the thing to be judged.
    if matches!(text, ItemText::Single(term) if term.starts_with('@') && !term.contains(' ')) {
        return None;
    }
    let parts: Vec<Cow<str>> = text.parts().map(personal::mask).collect();
    match &parts[..] {
        [Cow::Borrowed(_)] | [Cow::Borrowed(_), Cow::Borrowed(_)] => None,
        [first, second] => Some(ItemText::Pair(first.to_string(), second.to_string())),
        parts => Some(ItemText::Single(parts.concat())),
    }
}
