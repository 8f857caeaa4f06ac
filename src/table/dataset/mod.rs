//! Scored datasets: SemRel's `PairID,Text,Score`, what `relata score` prints, and rated pairs.

mod by_id;
mod scores;
mod write;

use foldhash::HashMap;
use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use relata_tuples::averages::mean;

pub(crate) use by_id::{IdScore, Scorer, ScoresById, scores_by_id};
pub(crate) use write::{score_cell, text_cell, write_dataset};

use super::items::columns::{ItemColumns, Needs};
use super::items::heading::headed_table;
use super::items::names::is_evident_header;
use super::question::account;
use super::ratings::RATER_NAMES;
use super::shape::likely_table;
use super::{Input, ReadError, Row, quote};
use crate::domain::markup::thousands;
use crate::domain::{Item, person_key};
use scores::{ScoreColumns, ask_for_scores};

/// A file's rows in its order, repeats included.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Dataset {
    /// What messages call the file.
    pub name: String,
    pub rows: Vec<DatasetRow>,
    /// One line that tells the user what was taken for what.
    pub account: String,
    /// What to ask where no column is known to hold the scores.
    no_scores: Option<ReadQuestion>,
}

/// An error that is kept until it is known to matter: a file's name, and the problem.
type ReadQuestion = (String, String);

/// An item with the score that a file gives it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct DatasetRow {
    /// Its text is exactly the file's. A pair's id is empty where the file has none.
    pub item: Item,
    pub score: Option<f64>,
    /// How often the item was judged, where the file says.
    pub shown: Option<u32>,
    pub row: u64,
    pub lang: Option<String>,
}

impl Dataset {
    /// Each row's id or, where the file has none, its number. Datasets that join several sources
    /// use an id again for other items, and these become `7#2`, `7#3` and so on.
    pub(crate) fn ids(&self) -> Vec<String> {
        let mut items_by_id: HashMap<_, IndexSet<_>> = HashMap::default();
        let rows = self.rows.iter().map(|row| {
            let Item { id, text, .. } = &row.item;
            if id.is_empty() {
                return row.row.to_string();
            }
            let items = items_by_id.entry((&row.lang, id)).or_default();
            match items.insert_full(text).0 {
                0 => id.clone(),
                earlier => format!("{id}#{}", earlier + 1),
            }
        });
        rows.collect()
    }

    /// Asks which column holds the scores, if none is known to.
    pub(crate) fn require_scores(&self) -> Result<(), ReadError> {
        match &self.no_scores {
            Some((file, problem)) => Err(ReadError::in_file(file, problem)),
            None => Ok(()),
        }
    }
}

/// Reads a dataset, with or without scores. A file with no rows is an error.
pub(crate) fn dataset_of(input: &Input) -> Result<Dataset, ReadError> {
    let needs = Needs {
        scores: true,
        ..Needs::default()
    };
    read(input, needs)
}

/// As [`dataset_of`], for a step that has no use for single texts. With `scores` the file must have
/// a column of them, and without, none is looked at.
pub(crate) fn pairs_of(input: &Input, scores: bool) -> Result<Dataset, ReadError> {
    let needs = Needs {
        pairs: true,
        scores,
        ..Needs::default()
    };
    let dataset = read(input, needs)?;
    dataset.require_scores()?;
    Ok(dataset)
}

fn read(input: &Input, needs: Needs) -> Result<Dataset, ReadError> {
    let flat = input.flattened()?;
    let input = flat.as_ref().unwrap_or(input);
    let table = headed_table(input)?.map_or_else(|| likely_table(input), Ok)?;
    let given = input.given();
    let mut columns = ItemColumns::find(&table, given, needs)?;
    let scores = match needs.scores {
        true => ScoreColumns::find(&table, &columns, &given.score)?,
        false => None,
    };
    if let Some(scores) = &scores {
        columns.extra.leave_out(&scores.0);
    }
    let mut no_scores = None;
    if needs.scores && scores.is_none() {
        let question = ask_for_scores(&table, &columns, "no scores were found");
        // A mere list, or a file of judgments with a column named `item`, is no dataset.
        let is_dataset = !columns.text.is_single()
            || !given.text.is_empty()
            || is_evident_header(&table.names());
        match question {
            ReadError::File { file, problem } if is_dataset => no_scores = Some((file, problem)),
            error => return Err(error),
        }
    }
    let shown = table.find(&["shown"])?;
    let dropped = table.find(&["dropped"])?;
    let rater = table.find(&RATER_NAMES)?;
    let (mut rows, mut raters, mut comments) = (Vec::new(), Vec::new(), 0);
    for row in table.rows() {
        let row = row?;
        if row.is_comment() {
            comments += 1;
            continue;
        }
        // Ratings without a name may be of any number of people.
        let person = |column| row.filled(column).map(person_key).ok_or(row.number());
        raters.extend(rater.map(person));
        rows.push(DatasetRow {
            item: Item {
                dropped: dropped
                    .and_then(|column| row.filled(column))
                    .filter(|cell| !["no", "false", "0"].contains(&&*cell.to_lowercase()))
                    .map(String::from),
                ..columns.item(&table, &row)?
            },
            score: (scores.as_ref()).map_or(Ok(None), |scores| scores.read(&table, &row))?,
            shown: shown.map_or(Ok(None), |column| count(&row, column))?,
            row: row.number(),
            lang: columns.language(&row),
        });
    }
    if rows.is_empty() {
        return Err(input.error("the file has a header but no rows; give a file with items in it"));
    }
    let all = rows.len();
    if rater.is_some() {
        rows = one_row_an_item(rows, raters);
    }
    let mut taken = columns.describe(&table, rows.len());
    if let Some(scores) = scores {
        taken += &format!(", scores from {}", scores.describe(&table));
        let unscored = rows.iter().filter(|row| row.score.is_none()).count();
        if unscored > 0 {
            taken += &format!(" ({} without one)", thousands(unscored));
        }
    }
    if rows.len() < all {
        taken += &format!(", out of {} rows of ratings", thousands(all));
    }
    Ok(Dataset {
        name: input.name().to_owned(),
        account: account(input, &table, taken, comments),
        rows,
        no_scores,
    })
}

/// Where a row is one person's rating, an item's score is the mean of each person's first. A
/// rater is a name, or else a row's number.
fn one_row_an_item(rows: Vec<DatasetRow>, raters: Vec<Result<String, u64>>) -> Vec<DatasetRow> {
    let mut items: IndexMap<_, (DatasetRow, IndexMap<_, f64>)> = IndexMap::new();
    for (row, rater) in rows.into_iter().zip(raters) {
        let key = (row.lang.clone(), row.item.id.clone(), row.item.text.key());
        let rating = row.score;
        let (_, ratings) = items.entry(key).or_insert((row, IndexMap::new()));
        if let Some(rating) = rating {
            ratings.entry(rater).or_insert(rating);
        }
    }
    let scored = |(row, ratings): (DatasetRow, IndexMap<_, f64>)| DatasetRow {
        score: mean(&ratings.into_values().collect_vec()),
        ..row
    };
    items.into_values().map(scored).collect()
}

fn count(row: &Row, column: usize) -> Result<Option<u32>, ReadError> {
    match row.decimal(column)? {
        Some(number) if f64::from(number as u32) != number => Err(row.error(format!(
            "{} is not a count of judgments; write a whole number",
            quote(row.cell(column))
        ))),
        number => Ok(number.map(|number| number as u32)),
    }
}
