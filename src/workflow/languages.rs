//! Which languages a command acts on, in a study or in files.

use foldhash::HashMap;
use indexmap::IndexMap;

use crate::language::{Language, LanguageError};
use crate::study::{Study, StudyError};

#[derive(Debug, thiserror::Error)]
pub enum SelectionError {
    #[error(transparent)]
    Study(#[from] StudyError),
    #[error(transparent)]
    Language(#[from] LanguageError),
    #[error("this study has several languages ({0}); name one with --lang")]
    Several(String),
}

/// The code that a study would use for a language's name in a file or a flag.
pub fn canonical(name: &str) -> String {
    Language::load(name, None)
        .map_or_else(|_| name.to_owned(), |language| language.code().to_owned())
}

/// The rows of files that are in one language.
pub struct Group<T> {
    /// How the first of them names it.
    pub spelling: Option<String>,
    pub rows: Vec<T>,
}

/// Rows by the [`canonical`] code of the language that they name, so that `esp` and `spa` are one.
/// Languages and rows keep their order.
pub fn grouped<T>(
    rows: impl IntoIterator<Item = (Option<String>, T)>,
) -> IndexMap<Option<String>, Group<T>> {
    let mut groups: IndexMap<_, Group<T>> = IndexMap::new();
    let mut places = HashMap::default();
    for (spelling, row) in rows {
        let place = places.entry(spelling).or_insert_with_key(|spelling| {
            let entry = groups.entry(spelling.as_deref().map(canonical));
            let place = entry.index();
            entry.or_insert_with(|| Group {
                spelling: spelling.clone(),
                rows: Vec::new(),
            });
            place
        });
        groups[*place].rows.push(row);
    }
    groups
}

/// A language by its code or an alias, with the study's own packs before the built-in ones.
pub fn load(study: &Study, code: &str) -> Result<Language, LanguageError> {
    Language::load(code, Some(&study.packs_folder()))
}

/// The language that `--lang` names, or without it all of the study's.
pub fn select(study: &Study, lang: Option<&str>) -> Result<Vec<Language>, SelectionError> {
    let codes = study.languages()?;
    let Some(wanted) = lang else {
        return Ok(codes
            .iter()
            .map(|code| load(study, code))
            .collect::<Result<_, _>>()?);
    };
    let language = load(study, wanted)?;
    if !codes.iter().any(|code| code == language.code()) {
        return Err(StudyError::NoSuchLanguage {
            wanted: wanted.to_owned(),
            known: codes.join(", "),
        }
        .into());
    }
    Ok(vec![language])
}

/// The language that `--lang` names, or without it the study's only one.
pub fn select_one(study: &Study, lang: Option<&str>) -> Result<Language, SelectionError> {
    <[Language; 1]>::try_from(select(study, lang)?)
        .map(|[language]| language)
        .map_err(|languages| {
            let codes: Vec<&str> = languages.iter().map(Language::code).collect();
            SelectionError::Several(codes.join(", "))
        })
}
