//! The plain values that the study, the files and the stages hand to each other. [`markup`] is
//! how all of them word numbers, lists and tables.

mod argument;
mod assignment;
mod batch;
mod evidence;
mod instructions;
mod item;
pub(crate) mod markup;
mod person;
mod places;
mod progress;
mod question;
mod round;
mod save_time;
mod sentence;

pub use argument::{Argument, Spelling};
pub(crate) use assignment::{AssignmentId, QuestionCode};
pub(crate) use batch::{Batch, Task};
pub use evidence::SetAside;
pub(crate) use evidence::{Annotator, Comment, Evidence, JudgmentContext, Team};
pub(crate) use instructions::{INSTRUCTIONS_PAGE_MARK, InstructionLine, Instructions};
pub(crate) use item::{BROUGHT_ID, ItemKey, QUESTION_ONLY, ScoredItem};
pub use item::{Band, Item, ItemText, Side};
pub(crate) use person::person_key;
pub(crate) use places::Places;
pub use progress::Progress;
pub(crate) use progress::Silent;
pub(crate) use question::Question;
pub(crate) use round::{Channel, Purpose, RoundKind};
pub(crate) use save_time::SaveTime;
pub(crate) use sentence::{
    Corpus, Document, DocumentOrigin, Origin, Origins, Sentence, Source, fingerprint, lasting_key,
    story_of_label,
};
