//! Why nothing was released.

use std::path::PathBuf;

use super::split::SplitError;
use crate::domain::Argument;
use crate::language::{LanguageError, LanguageUnnamed};
use crate::study::{SelectionError, StudyError};
use crate::table::{ReadError, WriteError};

#[derive(Debug, thiserror::Error)]
pub(crate) enum ReleaseError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error(transparent)]
    Store(#[from] StudyError),
    #[error(transparent)]
    Selection(#[from] SelectionError),
    #[error(transparent)]
    Language(#[from] LanguageError),
    #[error("{code}: {problem}")]
    Split { code: String, problem: SplitError },
    #[error("{0} has no scores; give a file with a Score column, such as `relata score` prints")]
    NoScores(String),
    #[error(
        "{file} has the id {id} but not the pair's sentences, so shared ones cannot be found; beside the scores, give a table that lists every pair, such as the pairs.csv that `pair` made"
    )]
    BareIds { file: String, id: String },
    #[error(transparent)]
    LanguageUnnamed(#[from] LanguageUnnamed),
    #[error(
        "no row is in {wanted}; the files hold {found}, so give {lang} one of these",
        lang = Argument::Lang
    )]
    LanguageAbsent { wanted: String, found: String },
    #[error("{0}: nothing has been judged yet; `relata status` names the next step")]
    Unjudged(String),
    #[error(
        "{code}: {short} of {items} items have under half their judgments ({example}); import more answers, or pass {partial} to release the scores as they stand",
        partial = Argument::Partial
    )]
    Unfinished {
        code: String,
        short: usize,
        items: usize,
        example: String,
    },
    #[error(
        "{code}: {judgments} of the plan's {budget} judgments are in; `relata status` names the next step, or pass {partial} to release the scores as they stand",
        partial = Argument::Partial
    )]
    PlanUnfinished {
        code: String,
        judgments: usize,
        budget: usize,
    },
    #[error(
        "{code}: the scores would count flagged people whose answers may be no better than chance:\n  {people}\nDecide first: `relata exclude NAME` leaves a person out, and `relata include NAME` keeps them. `relata review` says more"
    )]
    Flagged { code: String, people: String },
    #[error("{0} is an input, and would be replaced; write to another place")]
    OverwritesInput(PathBuf),
    #[error(
        "{0} is not from an earlier split, and would be replaced; move it away, or give {output} another folder",
        output = Argument::Output
    )]
    NotOfRelease(PathBuf),
    #[error(
        "{0} is not as the last split wrote it, and the edit would be lost; give {output} another folder, or pass {force} to replace it. In a study, `relata correct`, `mask` and `drop` make changes that last",
        output = Argument::Output,
        force = Argument::Force
    )]
    Edited(PathBuf),
    #[error(
        "{folder} holds a release that was split otherwise: {moved} of its {of} rows would change their set or id, so a model trained on one could be tested on the other. Split from the study that wrote it, give {output} another folder, or pass {force} to replace it",
        output = Argument::Output,
        force = Argument::Force
    )]
    OtherSides {
        folder: PathBuf,
        moved: usize,
        of: usize,
    },
    #[error(
        "{0} would be deleted, as a file of scores has no raw judgments; split from the study, give {output} another folder, or pass {force}",
        output = Argument::Output,
        force = Argument::Force
    )]
    JudgmentsLost(PathBuf),
    #[error(
        "{folder} holds a release of this language already; move it away, give {lang_given} to replace it, or give {output} another folder",
        lang_given = Argument::Lang.set_to(code),
        output = Argument::Output
    )]
    UnderOtherCode { folder: PathBuf, code: String },
    #[error(
        "{0} is not an earlier key, and would be replaced; give {key} another name",
        key = Argument::Key
    )]
    KeyInTheWay(PathBuf),
    #[error(
        "{0} would be published, and the old ids in it hint at the scores; give {key} a place outside the public folder",
        key = Argument::Key
    )]
    KeyInPublic(PathBuf),
    #[error(
        "{0} holds an ordinary release, with its dev and test scores; move it out of the public folder, or give {output} another folder",
        output = Argument::Output
    )]
    ScoresInPublic(PathBuf),
    #[error(
        "{0} is part of a shared task; give {output} another folder",
        output = Argument::Output
    )]
    PartOfSharedTask(PathBuf),
    #[error(
        "{code}: the study remembers a split ({earlier}) that does not allow this one; keep to those settings, or pass {resplit} to give every item a new side and id",
        resplit = Argument::Resplit
    )]
    Remembered { code: String, earlier: String },
}
