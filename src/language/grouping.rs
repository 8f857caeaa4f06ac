//! Rows of files by their language, however they spell its name.

use foldhash::HashMap;
use indexmap::IndexMap;

use super::Language;
use crate::domain::Argument;

/// The code that a study would use for a language's name in a file or a flag.
pub(crate) fn canonical(name: &str) -> String {
    Language::load(name, None)
        .map_or_else(|_| name.to_owned(), |language| language.code().to_owned())
}

/// A file whose language is needed and unknown.
#[derive(Debug, thiserror::Error)]
#[error(
    "{0} does not say what language it is in; name it with {lang}, such as {example}",
    lang = Argument::Lang,
    example = Argument::Lang.set_to("hau")
)]
pub(crate) struct LanguageUnnamed(pub String);

/// The rows of files that are in one language.
pub(crate) struct Group<T> {
    /// How the first of them names it.
    pub spelling: Option<String>,
    pub rows: Vec<T>,
}

/// Rows by the [`canonical`] code of the language that they name, so that `esp` and `spa` are one.
/// Languages and rows keep their order.
pub(crate) fn grouped<T>(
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
