//! The annotation site, on which people judge tuples in a browser, each by a private link.

mod error;
mod http;
mod participant;
mod request;
mod run;
mod secret;
mod shortage;

pub(crate) use http::{annotator_path, progress_path, prolific_path};
pub(crate) use run::{
    ServeOptions, Server, has_model_written_words, invite, invite_prolific, invite_to_progress,
    offer_text_files, offline_texts, revoke, shortage, words,
};
