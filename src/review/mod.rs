//! What needs a person's eye: annotators, tuples, pairs and whole datasets.

mod annotators;
mod anonymising;
mod audit;
mod datasets;
mod disagreement;
mod edits;
mod error;
mod faults;
mod feedback;
mod findings;
mod leaks;
mod listed;
mod names;
mod offensive;
mod rendering;
mod run;
mod scores;
mod still_standing;
mod word_list;

pub(crate) use annotators::{
    AnnotatorReview, Flag, agreement_footnote, review_and_weigh, review_annotators, without_flagged,
};
pub(crate) use anonymising::{NAME_PLACEHOLDER, read_names, write_names};
pub(crate) use audit::Audit;
pub(crate) use datasets::{read_datasets, review_datasets};
pub(crate) use edits::{EditedItems, TextEdits};
pub(crate) use faults::FaultKind;
pub(crate) use feedback::{feedback, write_feedback};
pub(crate) use findings::{
    Disputed, NAMES_NEED_A_SPEAKER, ReliabilityFigures, Review, ReviewOptions, review_evidence,
};
pub(crate) use leaks::Leak;
pub(crate) use listed::Listed;
pub(crate) use names::unique_names;
pub(crate) use run::{
    Correction, DropRequest, NO_REASON, TestQuestion, correct, edit_for_release, exclude,
    exclusion_log, include, list_questions, pick_questions, remove_questions, review_study,
    set_dropped, set_masked, supply_questions, text_edits,
};
pub(crate) use run::{Erasure, Masking, Renamed, recall, rename};
pub(crate) use scores::OverlapCheck;
pub(crate) use still_standing::{StillStanding, still_standing};
pub(crate) use word_list::read_word_list;
