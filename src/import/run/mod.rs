//! Taking files of judgments into a study.
//!
//! Rows are matched to the study's tuples ([`matching`]) and weighed against all earlier answers
//! ([`plan`]). Only then is anything written ([`store`]), for all the files or for none.

mod copy;
mod error;
mod index;
mod matching;
mod notes;
mod plan;
mod store;

use std::path::PathBuf;

pub(crate) use copy::{import_copy, other_copy};
pub(crate) use error::ImportError;
pub(crate) use plan::FileReport;

use super::read::read_files;
use super::reconcile::{Reconciler, Repeats, Rules};
use super::sort::{sort_files, take_filled_sheets};
use crate::answers::AnswerOptions;
use crate::domain::{Evidence, Progress};
use crate::pairing::checking::{Curated, import_sheets};
use crate::study::{SelectionError, Study};
use crate::table::{Data, ReadError};
use plan::ImportPlan;

#[derive(Clone, Debug, Default)]
pub(crate) struct ImportOptions {
    pub answers: AnswerOptions,
    /// Who gave the answers. In a file of several people's, only those that bear no name.
    pub annotator: Option<String>,
    pub repeats: Repeats,
    /// Works out everything and stores nothing.
    pub dry_run: bool,
}

/// What became of the files given.
#[derive(Debug)]
pub(crate) struct Imported {
    /// One for each file of judgments.
    pub reports: Vec<FileReport>,
    /// Of the sheets of checked pairs and paraphrases, if there were any.
    pub curated: Option<Curated>,
    /// Names that the study holds as two people, though they differ only in how they were typed.
    pub doubles: Vec<[String; 2]>,
}

/// Imports the files, and tells `on_skipped` of each that holds only instructions. The caller holds
/// the study's lock, unless this is a dry run.
pub(crate) fn import(
    study: &Study,
    paths: &[PathBuf],
    options: &ImportOptions,
    progress: &dyn Progress,
    on_skipped: impl FnMut(&ReadError),
) -> Result<Imported, ImportError> {
    let reading = &options.answers.read;
    let read = |paths| read_files(&Data::files(paths), &options.answers, progress);
    let sorted;
    // Judgments are tried first, so that large files of them are read only once.
    let (mut files, mut sheets) = match read(paths) {
        Ok(files) => (files, Vec::new()),
        Err(error) => {
            sorted = sort_files(paths, reading)?;
            if sorted.judgments.len() == paths.len() || sorted.skipped.len() == paths.len() {
                return Err(error.into());
            }
            sorted.skipped.iter().for_each(on_skipped);
            (read(&sorted.judgments)?, sorted.sheets)
        }
    };
    for file in &mut files {
        sheets.extend(take_filled_sheets(&mut file.summary.unread_files, reading));
    }

    progress.start("Comparing with the study", None);
    let rules = Rules {
        answers: &options.answers,
        annotator: options.annotator.as_deref(),
        repeats: options.repeats,
        in_study: true,
    };
    let reconciler = Reconciler::new(rules, &mut files)?;
    let (mut plan, reports) = study.snapshot(|| {
        let mut plan = ImportPlan::load(study, reconciler, options)?;
        let reports: Result<Vec<_>, _> = files.into_iter().map(|file| plan.add(file)).collect();
        Ok::<_, ImportError>((plan, reports?))
    })?;
    plan.reconciler.finish()?;
    let doubles = plan.reconciler.people.doubles();
    let doubles = doubles.map(|names| names.map(str::to_owned)).collect();

    let curate = |dry_run| {
        let curated =
            (!sheets.is_empty()).then(|| import_sheets(study, &sheets, dry_run, progress));
        curated.transpose()
    };
    // A sheet that cannot be used stops the command before any judgment is written.
    let mut curated = curate(true)?;
    if !options.dry_run {
        curated = study.all_or_nothing(|| {
            let notes = std::mem::take(&mut plan.notes);
            store::store(study, plan, progress)?;
            study.write(|| notes.store(study))?;
            Ok::<_, ImportError>(curate(false)?)
        })?;
    }
    Ok(Imported {
        reports,
        curated,
        doubles,
    })
}

/// The evidence of the language asked for, or of each language in the study.
pub(crate) fn evidence_from_study(
    study: &Study,
    lang: Option<&str>,
    progress: &dyn Progress,
) -> Result<Vec<Evidence>, SelectionError> {
    progress.start("Loading judgments", None);
    study.snapshot(|| {
        let languages = study.select_languages(lang)?;
        languages
            .iter()
            .map(|language| Ok(study.evidence(language.code())?))
            .collect()
    })
}
