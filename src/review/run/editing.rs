//! Correcting a sentence or masking a name for the release. Annotators go on seeing the text that
//! was first handed out, so that all judgments are of one text.

use foldhash::HashMap;
use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::finding::{ItemError, LanguageItems, find_items, text_edits};
use crate::domain::markup::one_line;
use crate::domain::{Evidence, Item, ItemText};
use crate::language::{Language, SentenceSet, UNDETERMINED, is_word_char};
use crate::review::anonymising::NameMask;
use crate::review::edits::TextEdits;
use crate::study::{SelectionError, Study, StudyError};

/// Gives the items of the study's `evidence` the text that is released, and gives their language.
pub(crate) fn edit_for_release(
    study: &Study,
    evidence: &mut Evidence,
) -> Result<Language, StudyError> {
    let language = study.load_language(evidence.lang.as_deref().unwrap_or(UNDETERMINED))?;
    text_edits(study, language.code())?.apply_with_ids(&mut evidence.items, &language);
    Ok(language)
}

/// Words to replace in one sentence of an item.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Correction<'a> {
    pub id: &'a String,
    /// 1 or 2, where both sentences hold the words.
    pub sentence: Option<usize>,
    pub old: &'a str,
    pub new: &'a str,
}

/// A corrected sentence, and the ids of the items that hold it.
#[derive(Clone, Debug)]
pub(crate) struct Corrected {
    pub text: String,
    pub ids: Vec<String>,
}

/// Corrects a sentence in every item that holds it.
pub(crate) fn correct(
    study: &Study,
    lang: Option<&str>,
    correction: Correction,
) -> Result<Corrected, ItemError> {
    let languages = LanguageItems::load(study, lang)?;
    let (of, stored) = find_items(&languages, std::slice::from_ref(correction.id))?[0];
    let earlier: HashMap<String, String> = study.corrections(of.code())?.into_iter().collect();
    let present = |judged: &str| earlier.get(judged).map_or(judged, |text| text).to_owned();
    let judged = correction.sentence_in(&stored.item, present)?;

    // Other spellings of the sentence have the same mistake, and so has a paragraph that holds it.
    let sentence = SentenceSet::new([judged].into_iter(), &of.language);
    let texts = of.items.iter().flat_map(|stored| stored.item.text.parts());
    let made_once = |text: &str| correction.made_in(text).into_iter().exactly_one().ok();
    let mend = |text: &str| {
        // The old words may also stand elsewhere in a paragraph, and be right there.
        let (text, whole) = (present(text), present(judged));
        match text.contains(&whole) {
            true => Some(text.replace(&whole, &made_once(&whole)?)),
            false => made_once(&text),
        }
    };
    let corrected: HashMap<&str, String> = (texts.unique())
        .filter(|text| sentence.find_in(text).is_some())
        .filter_map(|text| Some((text, mend(text)?)))
        .collect();
    let mut ids = Vec::new();
    for Item { id, text, .. } in of.items.iter().map(|stored| &stored.item) {
        if text.parts().any(|text| corrected.contains_key(text)) {
            let now = |text| corrected.get(text).cloned().unwrap_or(present(text));
            let pair = text.pair().map(|(a, b)| ItemText::Pair(now(a), now(b)));
            let is_emptied = text.parts().any(|text| now(text).is_empty());
            if is_emptied || pair.is_some_and(|pair| pair.is_self_pair() && !text.is_self_pair()) {
                return Err(ItemError::NothingLeft(id.clone()));
            }
            ids.push(id.clone());
        }
    }
    study.write(|| {
        let mut all = corrected.iter().sorted();
        all.try_for_each(|(judged, text)| study.set_correction(of.code(), judged, text))?;
        study.drop_items_of_dropped_sentences(of.code())
    })?;
    let text = corrected[judged].clone();
    Ok(Corrected { text, ids })
}

impl Correction<'_> {
    /// `text` corrected at each place where the old words stand. If they stand anywhere as whole
    /// words, only those places count.
    fn made_in(&self, text: &str) -> Vec<String> {
        let [text, old] = [text, self.old].map(|text| text.nfc().collect::<String>());
        let around = |(at, _)| (&text[..at], &text[at + old.len()..]);
        let (whole, inner): (Vec<_>, Vec<_>) = (text.match_indices(&old).map(around))
            .partition(|(a, b)| !a.ends_with(is_word_char) && !b.starts_with(is_word_char));
        let places = if whole.is_empty() { inner } else { whole };
        let corrected = |(before, after): (&str, &str)| match self.new.trim() {
            "" if after.starts_with(' ') => format!("{}{after}", before.trim_end()),
            _ => format!(
                "{before}{}{after}",
                self.new.replace(['\n', '\r', '\t'], " ")
            ),
        };
        let trimmed = |text: String| text.trim().to_owned();
        places.into_iter().map(corrected).map(trimmed).collect()
    }

    /// The item's sentence, as judged, in whose `present` text the old words stand once.
    fn sentence_in<'i>(
        &self,
        item: &'i Item,
        present: impl Fn(&str) -> String,
    ) -> Result<&'i str, ItemError> {
        let numbered = || item.text.parts().zip(1..);
        let chosen = numbered().filter(|(_, place)| self.sentence.is_none_or(|one| one == *place));
        let places = chosen.flat_map(|(text, _)| vec![text; self.made_in(&present(text)).len()]);
        let (old, id) = (self.old.to_owned(), item.id.clone());
        let mut lines = numbered().map(|(text, place)| format!("  {place}  {}", present(text)));
        let text = lines.join("\n");
        match places.collect_vec()[..] {
            [only] => Ok(only),
            [] => Err(ItemError::NotInItem { old, id, text }),
            _ => Err(ItemError::OftenInItem { old, id, text }),
        }
    }
}

/// What masking does in one language, once its list has changed.
#[derive(Clone, Debug)]
pub(crate) struct Masking {
    pub lang: String,
    /// How many names went on or off the list.
    pub changed: usize,
    /// The items that are not dropped and now have a placeholder.
    pub items: usize,
    /// The names given that stand in no item.
    pub unused: Vec<String>,
    /// Words that are left and hold a part of a name given.
    pub forms_left: Vec<String>,
}

/// Puts names on the list of one language or of each, or takes them off it.
pub(crate) fn set_masked(
    study: &Study,
    lang: Option<&str>,
    names: &[String],
    is_masked: bool,
) -> Result<Vec<Masking>, SelectionError> {
    let names = names.iter().map(|name| one_line(name).nfc().collect());
    let names: Vec<String> = names.unique().collect();
    let languages = LanguageItems::load(study, lang)?;
    let changed: Vec<usize> = study.write(|| {
        let set = |of: &LanguageItems| {
            let set = |name: &String| study.set_masked(of.code(), name, is_masked);
            names.iter().map(|name| set(name).map(usize::from)).sum()
        };
        languages.iter().map(set).collect::<Result<_, StudyError>>()
    })?;
    let mut outcomes = Vec::new();
    for (of, changed) in languages.into_iter().zip(changed) {
        let edits = text_edits(study, of.code())?;
        let items = of.items.into_iter().map(|stored| stored.item);
        let items = items.filter(|item| item.dropped.is_none()).collect();
        outcomes.push(Masking {
            changed,
            ..Masking::of(items, &of.language, &edits, &names)
        });
    }
    Ok(outcomes)
}

impl Masking {
    pub(crate) fn of(
        mut items: Vec<Item>,
        language: &Language,
        edits: &TextEdits,
        names: &[String],
    ) -> Self {
        let given = NameMask::new(names, language);
        let judged = items.iter().flat_map(|item| item.text.parts());
        let unused = given.unused(
            names,
            judged.map(|text| edits.corrections.get(text).map_or(text, |text| text)),
        );
        let masked = edits.apply(&mut items, language).masked.len();
        let left = given.forms_left(items.iter().flat_map(|item| item.text.parts()));
        Self {
            lang: language.code().to_owned(),
            changed: 0,
            items: masked,
            unused,
            forms_left: left.into_iter().map(str::to_owned).collect(),
        }
    }
}
