//! Why there is no baseline.

use crate::domain::Argument;
use crate::evaluation::blend::FEWEST_TO_LEARN;
use crate::language::{LanguageError, LanguageUnnamed};
use crate::measures::MeasureError;
use crate::study::{SelectionError, StudyError};
use crate::table::ReadError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum BaselineError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Language(#[from] LanguageError),
    #[error(transparent)]
    Measure(#[from] MeasureError),
    #[error(transparent)]
    Store(#[from] StudyError),
    #[error(transparent)]
    Selection(#[from] SelectionError),
    #[error(transparent)]
    LanguageUnnamed(#[from] LanguageUnnamed),
    #[error(
        "no row of {file} is in {wanted}; it holds {found}, so give {lang} one of these",
        lang = Argument::Lang
    )]
    LanguageAbsent {
        file: String,
        wanted: String,
        found: String,
    },
    #[error("{0} has no scores; give a file with a Score column, such as `relata split` writes")]
    NoScores(String),
    #[error(
        "no pair has a score yet, and single texts have no baseline; `relata status` names the next step"
    )]
    Unjudged,
    #[error(
        "there is too little to learn from; give {train} at least {FEWEST_TO_LEARN} pairs whose scores are not all equal, or leave it out",
        train = Argument::Train
    )]
    TooLittleToLearn,
}
