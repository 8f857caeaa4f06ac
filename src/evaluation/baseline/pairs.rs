//! A dataset's pairs, by language.

use itertools::Itertools;

use super::error::BaselineError;
use crate::domain::{ItemText, Progress};
use crate::language::{Language, LanguageUnnamed, grouped, language_in_name};
use crate::table::{DatasetRow, Input, ReadError, pairs_of};

pub(super) struct Pair {
    /// The row's number, where the file gives no id.
    pub id: String,
    /// Its place in the file, from 0.
    pub place: usize,
    pub texts: [String; 2],
    pub score: Option<f64>,
}

/// The pairs of one file that are in one language.
pub(super) struct Pairs {
    pub file: String,
    /// None where the file does not say.
    pub language: Option<Language>,
    pub rows: Vec<Pair>,
}

pub(super) fn texts(rows: &[Pair]) -> Vec<[&str; 2]> {
    rows.iter()
        .map(|pair| pair.texts.each_ref().map(String::as_str))
        .collect()
}

/// The pairs, and with `scores` their scores.
pub(super) fn read(
    input: &Input,
    scores: bool,
    progress: &dyn Progress,
) -> Result<Vec<Pairs>, BaselineError> {
    let dataset = pairs_of(input, scores)?;
    progress.note(&dataset.account);
    let mut pairs = Vec::new();
    for (place, (id, read)) in dataset.ids().into_iter().zip(dataset.rows).enumerate() {
        let DatasetRow {
            item,
            score,
            row,
            lang,
            ..
        } = read;
        let ItemText::Pair(first, second) = item.text else {
            let problem = "this is one text, and a baseline compares two; put a line break between \
                           them, or give columns sentence1 and sentence2";
            return Err(ReadError::at_row(&dataset.name, row, problem).into());
        };
        let pair = Pair {
            id,
            place,
            texts: [first, second],
            score,
        };
        pairs.push((lang, pair));
    }
    let mut groups = Vec::new();
    for (code, group) in grouped(pairs) {
        groups.push(Pairs {
            file: dataset.name.clone(),
            language: code.map(|code| Language::load(&code, None)).transpose()?,
            rows: group.rows,
        });
    }
    Ok(groups)
}

/// The rows in `lang`, which is also the language of rows that name none; or without it, each
/// language that the rows name, or that the name of the file does.
pub(super) fn read_in(
    input: &Input,
    lang: Option<&str>,
    scores: bool,
    progress: &dyn Progress,
) -> Result<Vec<(Language, Vec<Pair>)>, BaselineError> {
    let groups = read(input, scores, progress)?;
    let Some(wanted) = lang else {
        let named = |group: Pairs| {
            let language = group.language.or_else(|| language_in_name(&group.file));
            Ok((language.ok_or(LanguageUnnamed(group.file))?, group.rows))
        };
        return groups.into_iter().map(named).collect();
    };
    let language = Language::load(wanted, None)?;
    let is_wanted = |group: &Pairs| {
        group
            .language
            .as_ref()
            .is_none_or(|own| own.code() == language.code())
    };
    let (kept, others): (Vec<_>, Vec<_>) = groups.into_iter().partition(is_wanted);
    if kept.is_empty() {
        return Err(BaselineError::LanguageAbsent {
            file: input.name().to_owned(),
            wanted: wanted.to_owned(),
            found: others
                .iter()
                .filter_map(|group| group.language.as_ref())
                .map(Language::code)
                .join(", "),
        });
    }
    Ok(vec![(
        language,
        kept.into_iter().flat_map(|group| group.rows).collect(),
    )])
}
