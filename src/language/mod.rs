//! Language packs, and the text rules that follow from them.
//!
//! A pack is one TOML file, built in or in a study's `languages/` folder. A code with no pack
//! works on Unicode defaults.

mod abbreviations;
mod chars;
mod file_names;
mod folding;
mod form;
mod grouping;
mod near_copies;
mod pack;
pub(crate) mod personal;
mod rules;
mod script;
mod sentence_set;
mod sentences;
#[cfg(test)]
mod tests;
mod words;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

pub(crate) use chars::{digit_value, is_word_char};
pub(crate) use file_names::{language_in_name, side_in_name};
pub(crate) use form::{FORM_FEATURES, form_features};
pub(crate) use grouping::{LanguageUnnamed, canonical, grouped};
use itertools::Itertools;
pub(crate) use near_copies::{NearCopyIndex, WordSet, near_copy_groups};
use pack::AvailablePacks;
use rules::Rules;
use rust_stemmers::Stemmer;
pub(crate) use script::is_right_to_left;
pub(crate) use sentence_set::SentenceSet;

/// ISO 639's code for a language that nobody named. It has no pack.
pub(crate) const UNDETERMINED: &str = "und";

const LONGEST_CODE: usize = 35;

#[derive(Debug, thiserror::Error)]
pub(crate) enum LanguageError {
    #[error(
        "{0:?} cannot be a language code, which also names a folder; use up to {LONGEST_CODE} \
         of a-z, 0-9, - and _, beginning with a letter, such as hau or pt-br"
    )]
    UnsafeCode(String),
    #[error("{}: {cause}; a language pack must be a readable UTF-8 file", path.display())]
    UnreadablePack { path: PathBuf, cause: io::Error },
    #[error("{}: {problem}\nCorrect this language pack, or remove it", path.display())]
    InvalidPack { path: PathBuf, problem: String },
}

/// The text rules of one language. Clones share them.
#[derive(Clone)]
pub(crate) struct Language {
    code: Arc<str>,
    rules: Arc<Rules>,
}

impl Language {
    /// Loads a language by its code or an alias, in any letter case.
    ///
    /// `study_packs` is a study's `languages/` folder, which need not exist; its packs override
    /// the built-in ones key by key. A variety such as `es-MX` or `hin_Latn` keeps its own code
    /// and borrows the pack of its language.
    pub(crate) fn load(code: &str, study_packs: Option<&Path>) -> Result<Self, LanguageError> {
        let given = code.trim().to_ascii_lowercase();
        if !is_safe_code(&given) {
            return Err(LanguageError::UnsafeCode(code.to_owned()));
        }
        let packs = AvailablePacks::open(study_packs)?;
        let rules = match (packs.find(&given)?, given.split_once(['-', '_'])) {
            (Some((code, pack)), _) => Rules::new(&code, Some(pack)),
            (None, Some((language, subtags))) => {
                let pack = packs.find(language)?.map(|(_, pack)| pack);
                Rules::new(language, pack).into_variety(&given, subtags)
            }
            (None, None) => Rules::new(&given, None),
        };
        Ok(Self {
            code: rules.code.as_str().into(),
            rules: Arc::new(rules),
        })
    }

    /// The same language under another of its codes.
    pub(crate) fn under_code(self, code: &str) -> Self {
        let code = code.into();
        Self { code, ..self }
    }

    /// The language with the abbreviations that these lines show, and those that are new to it.
    pub(crate) fn learning_from(&self, lines: &[&str]) -> (Self, Vec<String>) {
        let learned = abbreviations::learn(&self.rules, lines);
        let mut rules = Rules::clone(&self.rules);
        let fold = |word: &&str| self.fold(word);
        rules.abbreviations.extend(learned.always.iter().map(fold));
        (rules.before_numbers).extend(learned.before_numbers.iter().map(fold));
        let words = learned.always.into_iter().chain(learned.before_numbers);
        let (code, rules) = (self.code.clone(), Arc::new(rules));
        (Self { code, rules }, words.map(str::to_owned).collect())
    }

    /// What in the pack decides where sentences end and which are kept, as one text to compare.
    pub(crate) fn cleaning_rules(&self) -> String {
        let rules = &self.rules;
        let lists = [
            &rules.abbreviations,
            &rules.before_numbers,
            &rules.after_ordinal,
            &rules.after_quote,
        ];
        let lists = lists.map(|words| words.iter().sorted().join(" "));
        let scripts = rules
            .scripts
            .iter()
            .map(|script| script.short_name())
            .join(" ");
        let others = [
            scripts,
            rules.sentence_ends.join(" "),
            rules.boilerplate.join("|"),
        ];
        lists.into_iter().chain(others).join("\n")
    }

    /// The canonical code: lower case, and safe as a file name.
    pub(crate) fn code(&self) -> &str {
        &self.code
    }

    /// The English name that the pack or ISO 639-3 gives, or else the code.
    pub(crate) fn name(&self) -> &str {
        &self.rules.name
    }

    /// The name in the language itself, if the pack gives it.
    pub(crate) fn native_name(&self) -> Option<&str> {
        self.rules.native_name.as_deref()
    }

    /// The BCP 47 tag, for HTML's `lang`.
    pub(crate) fn tag(&self) -> &str {
        &self.rules.tag
    }

    /// The direction that the pack gives. Without a pack, ask [`is_right_to_left`] about the text.
    pub(crate) fn is_right_to_left(&self) -> bool {
        self.rules.right_to_left
    }

    pub(crate) fn has_pack(&self) -> bool {
        self.rules.has_pack
    }

    /// The sentences of a paragraph, trimmed. A line break always ends one.
    pub(crate) fn sentences<'a>(&self, paragraph: &'a str) -> Vec<&'a str> {
        sentences::split(&self.rules, paragraph)
    }

    /// Whether `text` closes with a sentence end, perhaps inside closing quotes.
    pub(crate) fn ends_sentence(&self, text: &str) -> bool {
        sentences::ends_sentence(&self.rules, text)
    }

    /// The words and numbers of `text`. A hyphenated word is one word.
    pub(crate) fn words<'a>(&self, text: &'a str) -> Vec<&'a str> {
        words::split(text, &self.rules.after_apostrophe)
    }

    /// Lower case with the pack's letter folding, keeping spaces and punctuation. For comparing
    /// texts, never for showing them.
    pub(crate) fn fold(&self, text: &str) -> String {
        self.rules.folding.fold(text)
    }

    /// The folded letters, digits and marks alone: texts with one key are the same sentence.
    pub(crate) fn comparison_key(&self, text: &str) -> String {
        let mut key = self.fold(text);
        key.retain(is_word_char);
        key
    }

    /// Equal for two texts that must not stand in two splits. It is [`Self::comparison_key`],
    /// except that texts without letters, such as emoji, are not all one text.
    pub(crate) fn leak_key(&self, text: &str) -> String {
        Some(self.comparison_key(text))
            .filter(|key| !key.is_empty())
            .unwrap_or_else(|| text.split_whitespace().collect())
    }

    pub(crate) fn is_stop_word(&self, folded_word: &str) -> bool {
        self.rules.stop_words.contains(folded_word)
    }

    /// Whether a person's name is likely to follow the word, as it follows *Dr*.
    pub(crate) fn is_title(&self, folded_word: &str) -> bool {
        self.rules.titles.contains(folded_word)
    }

    /// Whether the pack lists the word, or a part of it between hyphens or apostrophes.
    pub(crate) fn is_offensive(&self, folded_word: &str) -> bool {
        let listed = |word| self.rules.offensive.contains(word);
        listed(folded_word) || folded_word.split(['-', '\'']).any(listed)
    }

    /// Whether `text` holds one of the pack's phrases of site furniture, as whole words.
    pub(crate) fn is_boilerplate(&self, text: &str) -> bool {
        let folded = self.fold(text);
        let stands_alone = |(at, phrase): (usize, &str)| {
            words::needs_dictionary(phrase)
                || (!folded[..at].ends_with(is_word_char)
                    && !folded[at + phrase.len()..].starts_with(is_word_char))
        };
        let mut phrases = self.rules.boilerplate.iter().map(String::as_str);
        // `contains` is much the faster search, and nearly always says no.
        phrases
            .any(|phrase| folded.contains(phrase) && folded.match_indices(phrase).any(stands_alone))
    }

    /// The share of letters that are in the pack's scripts, on 0..1, and 0 for a text with no
    /// letters. `None` where no script is known.
    pub(crate) fn script_share(&self, text: &str) -> Option<f64> {
        let scripts = &self.rules.scripts;
        (!scripts.is_empty())
            .then(|| script::share(text, |script| scripts.contains(&script)).unwrap_or(0.0))
    }

    /// The Snowball stemmer that the pack names. It expects lower case.
    pub(crate) fn stemmer(&self) -> Option<Stemmer> {
        self.rules.stemmer.map(Stemmer::create)
    }

    /// The annotators' instructions in the language itself, as Markdown.
    pub(crate) fn instructions(&self) -> Option<&str> {
        self.rules.instructions.as_deref()
    }

    /// The buttons and labels of annotators' pages in the language itself, by their keys.
    pub(crate) fn page_words(&self) -> &BTreeMap<String, String> {
        &self.rules.page_words
    }

    /// Whether a model wrote this key of the pack, such as `instructions`, so that a native
    /// speaker should check it.
    pub(crate) fn is_model_written(&self, key: &str) -> bool {
        self.rules.model_written.iter().any(|listed| listed == key)
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_tuple("Language")
            .field(&self.code())
            .finish()
    }
}

fn is_safe_code(code: &str) -> bool {
    // These are ISO 639-3 codes too, but Windows keeps the names for devices.
    let reserved = cfg!(windows) && ["aux", "con", "nul", "prn"].contains(&code);
    let allowed = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    !reserved
        && code.len() <= LONGEST_CODE
        && code.starts_with(|c: char| c.is_ascii_alphabetic())
        && code.chars().all(allowed)
}

#[cfg(test)]
fn built_in(code: &str) -> Language {
    Language::load(code, None).unwrap()
}
