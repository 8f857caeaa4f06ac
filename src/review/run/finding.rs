//! Finding items and sentences by what a researcher types.

use foldhash::HashMap;
use itertools::Itertools;

use crate::domain::{Argument, ItemText};
use crate::language::Language;
use crate::review::edits::TextEdits;
use crate::study::{SelectionError, StoredItem, Study, StudyError};

/// Why an item or a sentence was not dropped, restored or corrected.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ItemError {
    #[error(transparent)]
    Study(#[from] StudyError),
    #[error(transparent)]
    Selection(#[from] SelectionError),
    #[error(
        "the study has no item {0:?}; give a pair's id or a single item's text, as `relata review` \
         and `relata score` print them. Nothing was changed"
    )]
    Unknown(String),
    #[error(
        "{id:?} is an item of {langs}; name one with {lang}. Nothing was changed",
        lang = Argument::Lang
    )]
    Ambiguous { id: String, langs: String },
    #[error("{0:?} stands for several masked texts; give one with its name. Nothing was changed")]
    MaskedAlike(String),
    #[error(
        "{0:?} does not tell which sentence of the pair is meant; give {flag} 1, 2 or both",
        flag = Argument::Sentence
    )]
    NotAPlace(String),
    #[error("no sentence holds {0:?}; give its words as `relata score` prints them")]
    NoSuchSentence(String),
    #[error("{found} different sentences hold {words:?}; give more of the one that you mean")]
    SeveralSentences { words: String, found: usize },
    #[error(
        "{id} holds a dropped sentence; `relata restore {id} {}` restores that, with all its pairs",
        Argument::Sentence.set_to(place)
    )]
    HoldsDropped { id: String, place: usize },
    #[error("{old:?} is not in {id}, which reads:\n{text}")]
    NotInItem {
        old: String,
        id: String,
        text: String,
    },
    #[error(
        "{old:?} stands more than once in {id}; give the words around it too, or {}:\n{text}",
        Argument::Sentence.set_to(1)
    )]
    OftenInItem {
        old: String,
        id: String,
        text: String,
    },
    #[error(
        "{0} would be left with an empty sentence, or one sentence twice; `relata drop {0}` keeps it out of the release"
    )]
    NothingLeft(String),
}

/// The corrections and masked names that stand in a language.
pub(crate) fn text_edits(study: &Study, lang: &str) -> Result<TextEdits, StudyError> {
    Ok(TextEdits {
        corrections: study.corrections(lang)?.into_iter().collect(),
        masked_names: study.masked_names(lang)?,
        dropped_sentences: study
            .dropped_sentences(lang)?
            .into_iter()
            .map(|(text, _)| text)
            .collect(),
    })
}

/// The items of one language.
pub(super) struct LanguageItems {
    pub language: Language,
    pub items: Vec<StoredItem>,
    /// Each text that the release changes, as it is released and as it was judged.
    edited: Vec<(String, String)>,
}

impl LanguageItems {
    /// Of the language that `lang` names, or of each.
    pub(super) fn load(study: &Study, lang: Option<&str>) -> Result<Vec<Self>, SelectionError> {
        let with_items = |language: Language| {
            let items = study.items(language.code())?;
            let mut released = items.iter().map(|stored| stored.item.clone()).collect_vec();
            text_edits(study, language.code())?.apply(&mut released, &language);
            let edited = std::iter::zip(&released, &items)
                .flat_map(|(now, was)| now.text.parts().zip(was.item.text.parts()))
                .filter(|(now, was)| now != was)
                .map(|(now, was)| (now.to_owned(), was.to_owned()))
                .collect();
            Ok(Self {
                language,
                items,
                edited,
            })
        };
        let languages = study.select_languages(lang)?;
        languages.into_iter().map(with_items).collect()
    }

    pub(super) fn code(&self) -> &str {
        self.language.code()
    }
}

type Found<'a> = (&'a LanguageItems, &'a StoredItem);

/// The item of each id, once.
pub(super) fn find_items<'a>(
    languages: &'a [LanguageItems],
    ids: &[String],
) -> Result<Vec<Found<'a>>, ItemError> {
    let key = |id: &str| ItemText::Single(id.to_owned()).key();
    let mut by_id: HashMap<_, Vec<Found<'_>>> = HashMap::default();
    for of in languages {
        for stored in &of.items {
            let namesakes = by_id.entry(key(&stored.item.id)).or_default();
            namesakes.push((of, stored));
        }
    }
    let as_judged = |id: &String| {
        let edited = languages.iter().flat_map(|of| &of.edited);
        let judged = edited
            .filter(|(released, _)| released == id)
            .map(|(_, judged)| judged);
        match judged.unique().at_most_one() {
            Ok(judged) => Ok(judged.and_then(|judged| by_id.get(&key(judged)))),
            Err(_) => Err(ItemError::MaskedAlike(id.clone())),
        }
    };
    let one = |id: &String| {
        let found = match by_id.get(&key(id)) {
            None => as_judged(id)?,
            found => found,
        };
        match found.map(Vec::as_slice) {
            Some(&[only]) => Ok(only),
            Some(several) => Err(ItemError::Ambiguous {
                id: id.clone(),
                langs: several.iter().map(|(of, _)| of.code()).join(" and "),
            }),
            None => Err(ItemError::Unknown(id.clone())),
        }
    };
    ids.iter().unique_by(|id| key(id)).map(one).collect()
}

/// The sentences that `which` names: of the items with these `ids` by place or by some of their
/// words, and without ids by their words.
pub(super) fn find_sentences<'a>(
    study: &Study,
    languages: &'a [LanguageItems],
    ids: &[String],
    which: &str,
) -> Result<Vec<(&'a LanguageItems, String)>, ItemError> {
    let mut texts = Vec::new();
    for (of, stored) in find_items(languages, ids)? {
        let parts = stored.item.text.parts().map(|text| (of, text.to_owned()));
        let mut parts = parts.collect_vec();
        texts.extend(match which.trim() {
            "both" => parts,
            "1" => vec![parts.swap_remove(0)],
            "2" if parts.len() == 2 => vec![parts.swap_remove(1)],
            _ => holding(parts, which).map_err(|_| ItemError::NotAPlace(which.to_owned()))?,
        });
    }
    if !ids.is_empty() {
        return Ok(texts);
    }
    for of in languages {
        let paired = of.items.iter().flat_map(|stored| stored.item.text.parts());
        let corpus = study.corpus(of.code())?.corpus.sentences.into_iter();
        let all = paired.map(str::to_owned).chain(corpus.map(|one| one.text));
        texts.extend(all.map(|text| (of, text)));
    }
    match holding(texts, which) {
        Err(ItemError::NoSuchSentence(_)) => holding_once_edited(languages, which),
        found => found,
    }
}

/// As [`holding`], for words that are copied from a corrected or masked text. Gives it as judged.
fn holding_once_edited<'a>(
    languages: &'a [LanguageItems],
    words: &str,
) -> Result<Vec<(&'a LanguageItems, String)>, ItemError> {
    let released = (languages.iter()).flat_map(|of| {
        of.edited
            .iter()
            .map(move |(released, _)| (of, released.clone()))
    });
    let as_judged = |(of, text): (&'a LanguageItems, String)| {
        let edited = of
            .edited
            .iter()
            .filter(move |(released, _)| *released == text);
        edited.map(move |(_, judged)| (of, judged.clone()))
    };
    Ok(holding(released.collect(), words)?
        .into_iter()
        .flat_map(as_judged)
        .collect())
}

/// The one of `texts` that is `words`, or else the one that holds them.
fn holding<'a>(
    texts: Vec<(&'a LanguageItems, String)>,
    words: &str,
) -> Result<Vec<(&'a LanguageItems, String)>, ItemError> {
    let mut found = Vec::new();
    for (of, text) in texts {
        let [key, wanted] = [&text, words].map(|text| of.language.leak_key(text));
        if key == wanted {
            return Ok(vec![(of, text)]);
        } else if !wanted.is_empty() && key.contains(&wanted) {
            found.push((key, of, text));
        }
    }
    let found = found.into_iter().unique_by(|(key, ..)| key.clone());
    let (found, words) = (
        found.map(|(_, of, text)| (of, text)).collect_vec(),
        words.to_owned(),
    );
    match found.len() {
        0 => Err(ItemError::NoSuchSentence(words)),
        1 => Ok(found),
        found => Err(ItemError::SeveralSentences { words, found }),
    }
}
