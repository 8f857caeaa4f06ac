//! The judgments of one language, in the one shape that a study and plain files both load into.

use itertools::Itertools;
use relata_tuples::{Choice, Judgments};

use super::markup::count;
use super::{Item, Purpose, Question, RoundKind};

/// Someone who judged. User 2 of one server is not user 2 of another, hence the source.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Annotator {
    /// The platform that gave the id. Empty for people named by the researcher.
    pub source: String,
    pub id: String,
    /// Why this person's judgments are left out of the scores, if they are.
    pub excluded: Option<String>,
    /// The researcher has seen this person's flags, and lets the judgments count.
    pub is_kept: bool,
}

impl Annotator {
    /// The source of those whom the researcher names, on a sheet or in an invitation.
    pub(crate) const OWN_SOURCE: &str = "";
}

/// What is known of a judgment beside its choice.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct JudgmentContext {
    pub round_kind: RoundKind,
    pub purpose: Purpose,
    pub seconds: Option<f32>,
    /// A test question's right answer, as places in the order shown.
    pub known_answer: Option<Choice>,
}

/// A row that cannot count, kept so that nothing is lost.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SetAside {
    /// The file, with the sheet where it is a workbook.
    pub file: String,
    /// As an editor or a spreadsheet numbers it, from 1.
    pub row: u64,
    /// What is wrong, and what would mend it.
    pub reason: String,
    /// The row as it stood.
    pub raw: String,
}

/// What an annotator wrote beside a question, answered or not.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize)]
pub(crate) struct Comment {
    pub annotator: Option<String>,
    /// The language's code, if the row names one.
    #[serde(skip)]
    pub lang: Option<String>,
    /// The items beside it, cut short.
    pub about: String,
    pub text: String,
}

/// Every standing judgment of one language: test questions, practice and excluded people too.
#[derive(Clone, Debug, Default)]
pub(crate) struct Evidence {
    /// Unknown for files that do not name it.
    pub lang: Option<String>,
    /// What the annotators were asked, where the study or the files say.
    pub question: Option<Question>,
    pub comments: Vec<Comment>,
    /// Indexed by the item numbers in `judgments`.
    pub items: Vec<Item>,
    /// Indexed by the annotator numbers in `judgments`.
    pub annotators: Vec<Annotator>,
    pub judgments: Judgments,
    /// One for each judgment.
    pub contexts: Vec<JudgmentContext>,
    /// The method of its last release, unless that counted and rounds were added since.
    pub released_by: Option<String>,
    /// Its study follows a recipe that counts on the model's accuracy.
    pub is_planned_for_model: bool,
    /// Its study was begun before annotators could be weighed, and its scores must not change.
    pub keeps_equal_weights: bool,
}

/// Who gave the judgments that count. Every screen and paper takes its numbers from this.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Team {
    /// Known people with a judgment that goes into the scores.
    pub named: usize,
    /// Such judgments that bear no name, and so may be of any number of people.
    pub unnamed_judgments: usize,
    /// People who judged, and were excluded.
    pub excluded: usize,
    /// People who count although they were flagged.
    pub kept: usize,
}

impl Team {
    /// `4 annotators`, `1 named annotator and others`, or nothing where nobody is named.
    pub(crate) fn phrase(self) -> Option<String> {
        (self.named > 0).then(|| match self.unnamed_judgments {
            0 => count(self.named, "annotator"),
            _ => count(self.named, "named annotator") + " and others",
        })
    }
}

impl Evidence {
    pub(crate) fn team(&self) -> Team {
        let authors = || (self.counted()).map(|index| self.judgments.get(index).annotator);
        let excluded = self.annotators.iter().filter(|who| who.excluded.is_some());
        Team {
            named: authors().flatten().unique().count(),
            unnamed_judgments: authors().filter(Option::is_none).count(),
            excluded: excluded.count(),
            kept: self.annotators.iter().filter(|who| who.is_kept).count(),
        }
    }

    /// Whether the judgment at `index` goes into the scores.
    pub(crate) fn counts(&self, index: usize) -> bool {
        let context = self.contexts[index];
        let annotator = self.judgments.get(index).annotator;
        context.purpose == Purpose::Normal
            && context.round_kind != RoundKind::Practice
            && annotator.is_none_or(|number| self.annotators[number as usize].excluded.is_none())
    }

    /// The indices of the judgments that go into the scores.
    pub(crate) fn counted(&self) -> impl Iterator<Item = usize> {
        (0..self.judgments.len()).filter(|&index| self.counts(index))
    }

    /// The judgments that go into the scores.
    pub(crate) fn scored(&self) -> std::borrow::Cow<'_, Judgments> {
        if (0..self.judgments.len()).all(|index| self.counts(index)) {
            std::borrow::Cow::Borrowed(&self.judgments)
        } else {
            std::borrow::Cow::Owned(self.judgments.filtered(|index, _| self.counts(index)))
        }
    }

    /// Whether counting would mislead on the scored judgments.
    pub(crate) fn needs_model(&self) -> bool {
        (RoundKind::NEEDING_MODEL.iter()).any(|&kind| self.has_round(kind))
    }

    /// Whether any scored judgment comes from a round of this kind.
    pub(crate) fn has_round(&self, kind: RoundKind) -> bool {
        (0..self.judgments.len())
            .any(|index| self.contexts[index].round_kind == kind && self.counts(index))
    }
}
