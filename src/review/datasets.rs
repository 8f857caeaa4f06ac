//! Dataset files under review: telling them from judgments, and grouping them by language.

use itertools::{Either, Itertools};

use super::error::ReviewError;
use super::findings::{FileItems, Review, ReviewOptions, review_items};
use crate::answers::AnswerOptions;
use crate::domain::Progress;
use crate::import::read_answers;
use crate::language::{Language, UNDETERMINED, canonical, grouped, language_in_name, side_in_name};
use crate::table::{Data, Dataset, ReadError, dataset_of, open_together};

/// The files as datasets, or none if they are to be read as judgments.
pub(crate) fn read_datasets(
    given: &[Data],
    options: &AnswerOptions,
) -> Result<Vec<Dataset>, ReviewError> {
    // Only a dataset has columns of text, ids and scores to name.
    if options.read.columns.all().next().is_some() {
        let inputs = open_together(given, &options.read)?;
        return Ok(inputs.iter().map(dataset_of).try_collect()?);
    }
    let read: Vec<_> = (given.iter().map(|data| as_dataset(data, options))).try_collect()?;
    let (datasets, others): (Vec<Dataset>, Vec<&Data>) = (read.into_iter().zip(given))
        .partition_map(|(dataset, data)| dataset.map_or(Either::Right(data), Either::Left));
    if let (Some(dataset), Some(other)) = (datasets.first(), others.first()) {
        if read_answers(other, options).is_err() {
            dataset_of(&other.open(&options.read)?)?;
        }
        return Err(ReviewError::Mixed {
            dataset: dataset.name.clone(),
            other: other.name().display().to_string(),
        });
    }
    Ok(datasets)
}

/// Some files fit both readers. What `score` prints has columns for best and worst, and some
/// layouts of judgments have one for an item and one for its score.
fn as_dataset(data: &Data, options: &AnswerOptions) -> Result<Option<Dataset>, ReadError> {
    match (data.open(&options.read)).and_then(|input| dataset_of(&input)) {
        Ok(scores) if scores.rows.iter().any(|row| row.shown.is_some()) => Ok(Some(scores)),
        Err(ReadError::File { .. }) => Ok(None),
        _ if read_answers(data, options).is_ok() => Ok(None),
        dataset => dataset.map(Some),
    }
}

/// One review for each language. `lang` is that of rows which name none, and the only one kept.
pub(crate) fn review_datasets(
    mut datasets: Vec<Dataset>,
    lang: Option<&str>,
    options: &ReviewOptions,
    progress: &dyn Progress,
) -> Result<Vec<Review>, ReviewError> {
    progress.start("Reviewing", None);
    // What matters is how much of a test set was seen in training, and not the reverse.
    datasets.sort_by_key(|dataset| side_in_name(&dataset.name));
    complete_rows(&mut datasets, lang);
    let rows = datasets.iter().enumerate().flat_map(|(file, dataset)| {
        (dataset.rows.iter()).map(move |row| (row.lang.clone(), (file, row)))
    });
    let mut by_language = grouped(rows);
    if let Some(wanted) = lang.map(canonical) {
        by_language.retain(|code, _| code.as_ref() == Some(&wanted));
        if by_language.is_empty() {
            return Err(ReviewError::LanguageAbsent(wanted));
        }
    }
    let mut reviews = Vec::new();
    for (code, group) in &by_language {
        let parts = group
            .rows
            .chunk_by(|a, b| a.0 == b.0)
            .map(|rows| FileItems {
                file: Some(datasets[rows[0].0].name.as_str()),
                items: rows.iter().map(|(_, row)| (&row.item, row.score)).collect(),
            });
        let language = Language::load(code.as_deref().unwrap_or(UNDETERMINED), None)?;
        reviews.push(review_items(&parts.collect_vec(), &language, options));
    }
    Ok(reviews)
}

/// Gives each row an id, and a language where anything tells it.
fn complete_rows(datasets: &mut [Dataset], wanted: Option<&str>) {
    for dataset in datasets.iter_mut() {
        let fallback = wanted
            .map(str::to_owned)
            .or_else(|| language_in_name(&dataset.name).map(|language| language.code().to_owned()));
        for row in &mut dataset.rows {
            if row.item.id.is_empty() {
                row.item.id = format!("{}:{}", dataset.name, row.row);
            }
            row.lang = row.lang.take().or_else(|| fallback.clone());
        }
    }
    let rows = datasets.iter().flat_map(|dataset| &dataset.rows);
    let names = rows.filter_map(|row| row.lang.as_deref()).unique();
    if let Ok(only) = names.map(canonical).all_equal_value() {
        for row in datasets.iter_mut().flat_map(|dataset| &mut dataset.rows) {
            row.lang.get_or_insert_with(|| only.clone());
        }
    }
}
