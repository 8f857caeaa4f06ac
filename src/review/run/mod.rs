//! The review of a study, and what a researcher does next: excluding people, dropping items and
//! setting test questions.

mod dropping;
mod editing;
mod erasure;
mod exclusion;
mod finding;
mod questions;
mod recalling;
mod renaming;

use super::error::ReviewError;
use super::findings::{Review, ReviewOptions, review_evidence};
use super::word_list::read_word_list;
use crate::domain::{Evidence, Progress};
use crate::study::Study;
use crate::table::{ReadError, ReadOptions};
pub(crate) use dropping::{DropRequest, set_dropped};
pub(crate) use editing::{Correction, Masking, correct, edit_for_release, set_masked};
pub(crate) use erasure::Erasure;
pub(crate) use exclusion::{NO_REASON, exclude, exclusion_log, include};
pub(crate) use finding::text_edits;
pub(crate) use questions::{
    TestQuestion, list_questions, pick_questions, remove_questions, supply_questions,
};
pub(crate) use recalling::recall;
pub(crate) use renaming::{Renamed, rename};

/// Reviews the study's `languages` by its own seed and word lists, with the reports from its site.
/// The text is the one to be released, so what is corrected or masked is not listed again.
pub(crate) fn review_study(
    study: &Study,
    languages: Vec<Evidence>,
    options: &ReviewOptions,
    reading: &ReadOptions,
    progress: &dyn Progress,
) -> Result<Vec<Review>, ReviewError> {
    let mut reviews = Vec::new();
    for mut evidence in languages {
        let language = edit_for_release(study, &mut evidence)?;
        let code = language.code();
        let mut options = options.clone();
        options.trials.seed = study.settings().seed_or(None);
        (options.offensive).extend(study_word_list(study, code, reading)?);
        let mut review = review_evidence(&evidence, &language, &options, progress);
        review.add_reports(&study.pair_reports(code)?);
        reviews.push(review);
    }
    if (reviews.iter()).all(|review| review.items == 0 && review.dropped.is_empty()) {
        return Err(ReviewError::NoItems);
    }
    Ok(reviews)
}

/// The entries of the study's `offensive.txt` and `offensive.CODE.txt`, where it has them.
fn study_word_list(
    study: &Study,
    lang: &str,
    options: &ReadOptions,
) -> Result<Vec<String>, ReadError> {
    let mut entries = Vec::new();
    for name in ["offensive.txt".to_owned(), format!("offensive.{lang}.txt")] {
        let path = study.root().join(name);
        if path.exists() {
            entries.extend(read_word_list(&path, options)?);
        }
    }
    Ok(entries)
}
