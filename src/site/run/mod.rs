//! The site on a study: invitations, what each visit shows and stores, and progress.

mod answers;
mod counter;
mod db_writer;
mod ending;
mod handler;
mod invite;
mod open_tuples;
mod overview;
mod rounds;
mod server;
mod supply;
mod texts;
mod turns;

pub(crate) use db_writer::DbWriter;
pub(crate) use invite::{invite, invite_prolific, invite_to_progress, revoke};
pub(crate) use overview::{Overview, OverviewReader};
pub(crate) use rounds::RoundOpener;
pub(crate) use server::{ServeOptions, Server};
pub(crate) use supply::shortage;
pub(crate) use texts::{has_model_written_words, offer_text_files, offline_texts, words};
