//! What a visitor can ask of the site, and what they can get.

use std::sync::Arc;

use serde::Deserialize;
use strum::IntoStaticStr;

use super::participant::Arrival;
use super::secret::Secret;
use crate::domain::ItemText;
use crate::handout::{PageLanguage, PageTexts};
use crate::study::ReportReason;

/// One request, with the secret of the link that it came by.
#[derive(Clone, Debug)]
pub(crate) enum SiteRequest {
    /// The outlook is given in reply to [`Outcome::OutOfTuples`].
    Annotate(Secret, Action, Option<Outlook>),
    Join(Secret, Arrival),
}

/// What an annotator does. Assignments are rows, and places count from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    /// Asks for whatever comes next.
    Look,
    /// Asks for one question, as the browser's Back does.
    Show(Marks),
    /// With the question to return to.
    ReadInstructions(Option<Marks>),
    LastAnswer,
    LastSkipped,
    ListLanguages,
    ChooseLanguage(String),
    /// Turns down the work in other languages.
    Finish,
    /// With the digest of the consent text that was shown.
    Agree(String),
    Answer(Marks),
    Skip(u32),
    Report {
        assignment: u32,
        place: usize,
        reason: ReportReason,
    },
    /// A form that no page of the site sends.
    Garbled,
}

/// The state of a question's form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Marks {
    pub assignment: u32,
    /// The places marked as best and as worst.
    pub chosen: [Option<usize>; 2],
    /// The row of the judgment that stood when the form was shown.
    pub replaces: Option<u32>,
}

/// Whether a language in which someone has run out of tuples will get more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outlook {
    /// A round has just opened, or needs only the answers that people are giving now.
    Soon,
    /// The next round waits for tuples that are with nobody.
    AfterOpenTuples,
    /// The next round waits for sheets to come back.
    AfterSheets,
    NoRound,
}

#[derive(Clone, Debug)]
pub(crate) enum Outcome {
    Show(Page, Option<Notice>),
    /// What to show depends on the outlook. The languages are the person's own, then the others
    /// that their link allows.
    OutOfTuples(Vec<String>, Option<Notice>),
    /// A participant's own link.
    Admitted(Secret),
    Refused(Refusal),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    /// A wrong or revoked link, or someone else's assignment.
    Unknown,
    Garbled,
    NoParticipant,
    AlreadyJoined,
    /// Every place is taken, or the person is excluded.
    NoPlace,
    /// The open link was revoked.
    Closed,
}

/// What became of a form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Notice {
    /// The first answer to a tuple.
    Answered,
    /// A correction, or an answer that was stored before.
    Saved,
    Skipped,
    Reported,
    ChooseBoth,
    /// Another answer stands, which the form did not know of.
    AnsweredBefore,
    /// An answer that came after the person's work was complete.
    NotCounted,
    NoLongerOpen,
}

#[derive(Clone, Debug)]
pub(crate) enum Page {
    Languages(Vec<PageLanguage>),
    Welcome(Welcome),
    Tuple(ShownTuple),
    End(End),
    /// With the items of a sample tuple, if there is one.
    Preview(Arc<PageTexts>, Vec<ItemText>),
}

#[derive(Clone, Debug)]
pub(crate) struct Welcome {
    pub texts: Arc<PageTexts>,
    pub has_agreed: bool,
    pub may_change_language: bool,
    /// The question that the person left to read the instructions.
    pub resumes: Option<Marks>,
}

/// A tuple to judge. Nothing here tells a test question or a repeat from any other.
#[derive(Clone, Debug)]
pub(crate) struct ShownTuple {
    pub texts: Arc<PageTexts>,
    pub marks: Marks,
    pub items: Vec<ItemText>,
    pub is_practice: bool,
    pub count: Count,
    pub can_go_back: bool,
}

/// How far a person is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Count {
    pub done: u32,
    pub total: u32,
    /// Whether the total depends on how much others take.
    pub is_estimate: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct End {
    pub texts: Arc<PageTexts>,
    pub stop: Stop,
    pub answered: u32,
    pub can_go_back: bool,
    /// Whether a question that the person skipped is still open to them.
    pub has_skipped: bool,
}

/// Why there is no next tuple.
#[derive(Clone, Debug)]
pub(crate) enum Stop {
    /// With the completion code, for a participant from Prolific.
    Finished(Option<String>),
    /// A participant has not earned the completion code. With the second code, if there is one.
    TurnedAway(Option<String>),
    NothingNow,
    /// These have work for the person. A participant may turn it down and finish.
    OtherLanguages {
        languages: Vec<PageLanguage>,
        may_finish: bool,
    },
    /// A new round is about to open.
    Waiting,
}
