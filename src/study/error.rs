//! What can go wrong with a study.

use std::io;
use std::path::{Path, PathBuf};

use rusqlite::ErrorCode;

use crate::domain::Argument;
use crate::language::LanguageError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum StudyError {
    #[error(
        "no study in or above {0}; start one with `relata init DIR {lang_given}`, or \
         point to one with `-C DIR`. Commands such as `score` and `pair` also work on files alone",
        lang_given = Argument::Lang.set_to("CODE")
    )]
    NotFound(PathBuf),
    #[error("{0} already holds a study; work in it, or choose another folder")]
    Exists(PathBuf),
    #[error("{0} is not an empty folder; name a new one")]
    InTheWay(PathBuf),
    #[error("{0} is not a relata study, or is damaged; restore it from a backup")]
    NotAStudy(PathBuf),
    #[error(
        "{path} was saved by a newer relata (format {found}; this one reads up to {known}); \
         upgrade relata to open it"
    )]
    Newer {
        path: PathBuf,
        found: usize,
        known: usize,
    },
    #[error("{path}: {problem}\nCorrect the setting, or delete its line to use the default")]
    Settings { path: PathBuf, problem: String },
    #[error(
        "this study has no language {wanted:?}; it has {known}. Adding text with another {lang} adds one",
        lang = Argument::Lang
    )]
    NoSuchLanguage { wanted: String, known: String },
    #[error(transparent)]
    Language(#[from] LanguageError),
    #[error("{path}: {problem}")]
    File { path: PathBuf, problem: io::Error },
    #[error("the study's database failed: {0}. Nothing of this change was stored")]
    Database(rusqlite::Error),
    #[error(
        "the study is read-only here, so nothing was changed; `relata backup DIR` makes a copy to \
         work in"
    )]
    ReadOnly,
    #[error(
        "the person is erased, but another program has the study open and keeps older pages of it \
         in study.db-wal; close that program, and run `relata status` to clear them"
    )]
    LogInUse,
    #[error(
        "{old} and {new} are two people here and one in the other copy, so nothing was taken in. If \
         they are one, first run `relata rename {old:?} {new:?} {join}`; if not, undo the renaming \
         in the other copy",
        join = Argument::Join
    )]
    JoinedThere { old: String, new: String },
}

impl From<rusqlite::Error> for StudyError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::ReadOnly) => Self::ReadOnly,
            _ => Self::Database(error),
        }
    }
}

impl StudyError {
    pub(super) fn sqlite_code(&self) -> Option<ErrorCode> {
        match self {
            Self::Database(cause) => cause.sqlite_error_code(),
            Self::ReadOnly => Some(ErrorCode::ReadOnly),
            _ => None,
        }
    }

    /// For `map_err` on an operation on the file at `path`.
    pub(super) fn file(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |problem| Self::File {
            path: path.to_owned(),
            problem,
        }
    }
}
