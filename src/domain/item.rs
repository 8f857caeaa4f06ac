//! What gets a score: a pair of sentences, or one text.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr};
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

use super::sentence::story_label;

/// Why an item that came with a test question is kept out of tuples and releases.
pub(crate) const QUESTION_ONLY: &str = "only in a test question";

/// The name of the id among the columns that an item was brought with.
pub(crate) const BROUGHT_ID: &str = "id";

/// The relatedness that a pair is expected to have before anyone judges it.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    Display,
    EnumString,
    IntoStaticStr,
    Serialize,
    Deserialize,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[serde(rename_all = "lowercase")]
pub enum Band {
    /// Close to a paraphrase.
    High,
    /// On one subject.
    Medium,
    /// Loosely connected.
    Low,
    /// With nothing in common.
    Unrelated,
}

impl Band {
    /// From most to least related.
    pub const ALL: [Band; 4] = [Band::High, Band::Medium, Band::Low, Band::Unrelated];
}

/// One part of a released dataset.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    Display,
    EnumString,
    IntoStaticStr,
    Serialize,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// To learn from.
    Train,
    /// To tune on.
    Dev,
    /// To report on.
    Test,
}

impl Side {
    /// In the order of a split's ratios.
    pub const ALL: [Side; 3] = [Side::Train, Side::Dev, Side::Test];
}

/// The text that annotators see.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum ItemText {
    /// A word or another text that is judged alone.
    Single(String),
    /// Two sentences.
    Pair(String, String),
}

/// Equal for two spellings of one item.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct ItemKey(String, Option<String>);

impl ItemKey {
    /// The one or two strings that are compared.
    pub(crate) fn parts(&self) -> impl Iterator<Item = &str> {
        std::iter::once(self.0.as_str()).chain(self.1.as_deref())
    }
}

impl ItemText {
    /// The one text, or the two sentences.
    pub fn parts(&self) -> impl Iterator<Item = &str> + Clone {
        let (first, second) = match self {
            Self::Single(text) => (text, None),
            Self::Pair(first, second) => (first, Some(second.as_str())),
        };
        std::iter::once(first.as_str()).chain(second)
    }

    /// The two sentences, if this is a pair.
    pub fn pair(&self) -> Option<(&str, &str)> {
        match self {
            Self::Single(_) => None,
            Self::Pair(first, second) => Some((first, second)),
        }
    }

    /// Whether this pairs a sentence with itself, apart from spacing and invisible characters.
    pub(crate) fn is_self_pair(&self) -> bool {
        self.pair()
            .is_some_and(|(first, second)| visible(first) == visible(second))
    }

    /// Single texts match after trimming and NFC. Pairs that passed through other tools lose
    /// spaces and gain stray marks, so they match in either order, without spacing or invisible
    /// characters, and without the quotes that some published files put around each sentence.
    pub(crate) fn key(&self) -> ItemKey {
        match self {
            Self::Single(text) => ItemKey(composed(text.trim().to_owned()), None),
            Self::Pair(first, second) => {
                let [first, second] = [first, second].map(|text| unquoted(visible(text)));
                if first <= second {
                    ItemKey(first, Some(second))
                } else {
                    ItemKey(second, Some(first))
                }
            }
        }
    }
}

fn composed(text: String) -> String {
    if text.is_ascii() || is_nfc_quick(text.chars()) == IsNormalized::Yes {
        text
    } else {
        text.nfc().collect()
    }
}

fn unquoted(text: String) -> String {
    match text.trim_matches('"') {
        inside if inside.len() < text.len() => inside.to_owned(),
        _ => text,
    }
}

fn visible(text: &str) -> String {
    let is_invisible = |c: char| {
        c.is_whitespace()
            || c.is_control()
            || (!c.is_ascii() && c.general_category() == GeneralCategory::Format)
    };
    composed(text.chars().filter(|&c| !is_invisible(c)).collect())
}

/// An item with what is known of it apart from judgments.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Item {
    /// A pair's id, unique within its language. A single text is its own id.
    pub id: String,
    /// What annotators see.
    pub text: ItemText,
    /// The band that the pair was made for.
    pub band: Option<Band>,
    /// The name of the heuristic that made the pair.
    pub heuristic: Option<String>,
    /// How related the pair seemed before it was judged.
    pub estimate: Option<f64>,
    /// Why the item is kept out of the release. Its judgments still count.
    pub dropped: Option<String>,
    /// The side on which a study has released it.
    pub side: Option<Side>,
    /// The story of each sentence, where known. Equal numbers mean one document, or copies of one.
    /// They are no rows of a study.
    pub(crate) documents: [Option<u32>; 2],
    /// The name and the cell of its id and of each other column that its file had.
    pub brought: Vec<(String, String)>,
}

impl Item {
    /// What a file calls the story of each of its texts; empty where that is unknown.
    pub fn document_labels(&self) -> [String; 2] {
        self.documents
            .map(|story| story.map(story_label).unwrap_or_default())
    }

    /// An item of which only the id and the text are known.
    pub(crate) fn new(id: String, text: ItemText) -> Self {
        Self {
            id,
            text,
            band: None,
            heuristic: None,
            estimate: None,
            dropped: None,
            side: None,
            documents: [None; 2],
            brought: Vec::new(),
        }
    }

    /// The cell that it was brought with under this name.
    pub(crate) fn brought(&self, name: &str) -> Option<&str> {
        let found = self.brought.iter().find(|(known, _)| known == name);
        found.map(|(_, cell)| cell.as_str())
    }
}

/// An item with its final score.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ScoredItem {
    pub item: Item,
    pub score: f64,
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pair(first: &str, second: &str) -> ItemKey {
        ItemText::Pair(first.into(), second.into()).key()
    }

    #[test]
    fn pairs_match_in_either_order_without_spacing_or_invisible_marks() {
        assert_eq!(
            pair("ذهب الولد", "ọmọ\u{a0}lọ"),
            pair("o\u{323}mọ lọ", "\u{200f}ذهبالولد ")
        );
        assert_ne!(pair("ab", "c"), pair("a", "bc"));
    }

    #[test]
    fn single_texts_keep_their_inner_spacing_and_case() {
        let single = |text: &str| ItemText::Single(text.into()).key();
        assert_eq!(single(" cafe\u{301} "), single("café"));
        assert_ne!(single("ice cream"), single("icecream"));
        assert_ne!(single("Polish"), single("polish"));
    }
}
