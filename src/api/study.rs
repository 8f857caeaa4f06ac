//! A study, opened to be read.

use std::path::Path;

use serde_json::{Value, json};

use super::{Error, JudgmentOptions, Judgments};
use crate::domain::{Item, Silent};
use crate::import::evidence_from_study;
use crate::review::{review_annotators, text_edits};
use crate::study::{self, StudyError};

/// A folder that `relata init` made. Commands and the site may go on while it is open.
#[derive(Debug)]
pub struct Study(study::Study);

impl Study {
    /// Opens the study in or above a folder.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let folder = std::path::absolute(folder).map_err(Error::new)?;
        match study::Study::find(&folder) {
            Err(StudyError::NotFound { .. }) => Err(Error::new(format!(
                "no study in or above {}; give a folder that `relata init` made",
                folder.display()
            ))),
            found => found.map(Self).map_err(Error::new),
        }
    }

    /// The codes of its languages.
    pub fn languages(&self) -> Result<Vec<String>, Error> {
        self.0.languages().map_err(Error::new)
    }

    /// The pairs or single texts of one language, dropped ones included, as corrected and masked.
    pub fn items(&self, lang: &str) -> Result<Vec<Item>, Error> {
        let language = self.0.select_language(Some(lang)).map_err(Error::new)?;
        let stored = self.0.items(language.code()).map_err(Error::new)?;
        let mut items: Vec<Item> = stored.into_iter().map(|stored| stored.item).collect();
        let edits = text_edits(&self.0, language.code()).map_err(Error::new)?;
        edits.apply_with_ids(items.iter_mut(), &language);
        Ok(items)
    }

    /// The judgments that stand, in all of its languages.
    pub fn judgments(&self) -> Result<Judgments, Error> {
        self.select_judgments(&JudgmentOptions::default())
    }

    /// The same, in the language that the options name. Their layout plays no part.
    pub fn select_judgments(&self, options: &JudgmentOptions) -> Result<Judgments, Error> {
        let (lang, progress) = (options.lang.as_deref(), options.observer.progress());
        let languages = evidence_from_study(&self.0, lang, progress).map_err(Error::new)?;
        let edits = |code: &str| Ok((text_edits(&self.0, code)?, self.0.load_language(code)?));
        let codes = languages.iter().filter_map(|one| one.lang.as_deref());
        let edits: Result<_, study::StudyError> = codes.map(edits).collect();
        Ok(Judgments {
            edits: edits.map_err(Error::new)?,
            languages,
            spellings_merged: 0,
            set_aside: self.0.open_set_aside().map_err(Error::new)?,
            study: Some((self.folder().to_owned(), self.0.settings().seed_or(None))),
        })
    }

    /// The figures of each person who judged a language, as `relata review --json` prints them.
    pub fn annotators(&self, lang: &str) -> Result<Vec<Value>, Error> {
        let languages = evidence_from_study(&self.0, Some(lang), &Silent).map_err(Error::new)?;
        let people = languages.iter().flat_map(review_annotators);
        Ok(people.map(|person| json!(person)).collect())
    }

    /// The folder that holds it.
    pub fn folder(&self) -> &Path {
        self.0.root()
    }
}
