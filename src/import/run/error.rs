//! Why an import stores nothing.

use std::path::PathBuf;

use crate::domain::Argument;
use crate::import::question::OpenQuestion;
use crate::pairing::checking::CurationError;
use crate::study::{SelectionError, StudyError};
use crate::table::ReadError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ImportError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Study(#[from] StudyError),
    #[error(transparent)]
    Language(#[from] SelectionError),
    #[error(transparent)]
    Sheets(#[from] CurationError),
    #[error(transparent)]
    Question(#[from] OpenQuestion),
    #[error(
        "{file}: this sheet is from another study: its assignment ids start with {theirs}, and \
         this study's with {ours}. Import it there, with `relata -C FOLDER import`"
    )]
    OtherStudy {
        file: String,
        theirs: String,
        ours: String,
    },
    #[error(
        "{0} holds the work of someone who has been erased, so nothing was imported. Delete the \
         file, or their rows in it. If another person filled in their sheet, import it with {named}",
        named = Argument::As.set_to("NAME")
    )]
    Erased(String),
    #[error("{0} holds a study; import it with a command of its own, without other files")]
    CopyAmongFiles(PathBuf),
    #[error(
        "{0} holds another study, and not a copy of this one. To bring its judgments here, write \
         them out there with `relata export nrc`, and import that file"
    )]
    NoCopy(PathBuf),
}
