//! Scores by id, whether a system's or people's. No text is needed.

use itertools::Itertools;

use super::dataset_of;
use super::scores::named_score;
use crate::domain::Argument;
use crate::domain::markup::count;
use crate::table::given::{Column, GivenColumns};
use crate::table::items::columns::{given_id, likely_scores};
use crate::table::items::extra::is_from_score;
use crate::table::items::names::{
    ID_NAMES, LANGUAGE_NAMES, OTHER_SCORE_NAMES, SCORE_NAMES, has_any,
};
use crate::table::number::looks_like_number;
use crate::table::profile::{Kind, Profile, of_kind};
use crate::table::question::{Choice, account, ask, column_names};
use crate::table::ratings::RATER_NAMES;
use crate::table::shape::{likely_table, table_naming};
use crate::table::{Input, ReadError, Table, unguard};

const PREDICTION_NAMES: [&str; 6] = [
    "predscore",
    "prediction",
    "predictions",
    "predictedscore",
    "predicted",
    "pred",
];

/// Whose scores are wanted from a file that has both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scorer {
    System,
    People,
}

/// A file's scores in its order, repeated ids included.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ScoresById {
    /// What messages call the file.
    pub name: String,
    pub rows: Vec<IdScore>,
    /// One line that tells the user what was taken for what.
    pub account: String,
    /// Its other columns of numbers, which could hold a system's scores.
    pub other_scores: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct IdScore {
    pub id: String,
    /// The id as the file has it, where a dataset gives it to several items.
    pub shared_id: Option<String>,
    pub score: Option<f64>,
    pub row: u64,
    pub lang: Option<String>,
}

/// Reads `PairID,Pred_Score`, the same without a header, or any dataset. Columns that the user
/// gives by number are those of people's scores, never a system's.
pub(crate) fn scores_by_id(input: &Input, scorer: Scorer) -> Result<ScoresById, ReadError> {
    let flat = input.flattened()?;
    let input = flat.as_ref().unwrap_or(input);
    let mut given = input.given().clone();
    if scorer == Scorer::System {
        given.retain(|column| column.key().is_some());
    }
    let names = [&PREDICTION_NAMES[..], &SCORE_NAMES, &OTHER_SCORE_NAMES].concat();
    let is_known = |cells: &[&str]| has_any(cells, &ID_NAMES) && has_any(cells, &names);
    let table = match table_naming(input, given.all())? {
        Some(table) => table,
        None => input
            .table(is_known)?
            .map_or_else(|| likely_table(input), Ok)?,
    };
    let profiles = Profile::of_table(&table)?;
    let has_text = !given.text.is_empty() || !of_kind(&profiles, Kind::Text).is_empty();
    let (id, score) = find_columns(&table, &profiles, &given, scorer)?;
    let is_predicted = scorer == Scorer::System && table.find(&PREDICTION_NAMES)?.is_some();
    let mut read = match (id, score) {
        (Some(id), Some(score)) if !(has_text && has_any(&table.names(), &RATER_NAMES)) => {
            let read = of_columns(input, &table, id, score)?;
            // Only their texts can show that rows with one id are different items.
            let may_share_ids = scorer == Scorer::People
                && !read
                    .rows
                    .iter()
                    .map(|row| (&row.lang, &row.id))
                    .all_unique();
            let dataset = may_share_ids.then(|| of_dataset(input).ok()).flatten();
            dataset.unwrap_or(read)
        }
        (None, _) if has_text && is_predicted => {
            return Err(input.error(
                "the predictions have no ids; add a column PairID with those of the gold file or, \
                 if it has none, with its row numbers",
            ));
        }
        _ if has_text => of_dataset(input)?,
        (id, score) => return Err(ask_for_columns(&table, &profiles, id, score, scorer)),
    };
    if read.rows.iter().all(|row| row.score.is_none()) {
        return Err(input.error("the file holds no scores; give one that does"));
    }
    if let Some(score) = score.filter(|_| !is_predicted && !is_from_score(&table)) {
        let others = likely_scores(&table, &profiles).into_iter();
        let others = others.filter(|&place| place != score && Some(place) != id);
        read.other_scores = others.map(|place| column_names(&table, &[place])).collect();
    }
    Ok(read)
}

/// The columns of the ids and of the scores.
fn find_columns(
    table: &Table,
    profiles: &[Profile],
    given: &GivenColumns,
    scorer: Scorer,
) -> Result<(Option<usize>, Option<usize>), ReadError> {
    let is_bare = table.headers() == ["", ""] && profiles[1].share(looks_like_number) > 0.5;
    let id = match &given.id {
        Some(id) => Some(given_id(table, profiles, id)?),
        None if is_bare => Some(0),
        None => table.find(&ID_NAMES)?,
    };
    let predicted = table.find(&PREDICTION_NAMES)?;
    let score = match &given.score[..] {
        // One file may hold both, and then the named column is people's.
        _ if scorer == Scorer::System && predicted.is_some() => predicted,
        [] if is_bare => Some(1),
        [] => named_score(table, profiles)?.or(predicted),
        [column] => column.find(table)?,
        _ => None,
    };
    Ok((id, score))
}

fn ask_for_columns(
    table: &Table,
    profiles: &[Profile],
    id: Option<usize>,
    score: Option<usize>,
    scorer: Scorer,
) -> ReadError {
    let id = id.or(of_kind(profiles, Kind::Ids).first().copied());
    let scores = score.map_or_else(|| likely_scores(table, profiles), |score| vec![score]);
    let can_name = |place| scorer == Scorer::People || Column::of(table, place).key().is_some();
    let readings = id.into_iter().cartesian_product(scores);
    let choices = readings
        .filter(|&(id, score)| id != score && can_name(id) && can_name(score))
        .map(|(id, score)| {
            let [ids, scores] = [id, score].map(|place| column_names(table, &[place]));
            Choice::new(format_args!(
                "the ids are in {ids} and the scores in {scores}"
            ))
            .with_columns(Argument::Id, table, &[id])
            .with_columns(Argument::Score, table, &[score])
        });
    let score = match scorer {
        Scorer::System => "Pred_Score",
        Scorer::People => "Score",
    };
    let problem =
        format!("cannot tell the ids and the scores; head their columns PairID and {score}");
    ask(table, problem, &choices.collect_vec())
}

fn of_dataset(input: &Input) -> Result<ScoresById, ReadError> {
    let dataset = dataset_of(input)?;
    dataset.require_scores()?;
    let rows = dataset.ids().into_iter().zip(dataset.rows);
    let rows = rows.map(|(id, row)| IdScore {
        shared_id: Some(row.item.id).filter(|own| !own.is_empty() && *own != id),
        id,
        score: row.score,
        row: row.row,
        lang: row.lang,
    });
    Ok(ScoresById {
        name: dataset.name,
        rows: rows.collect(),
        account: dataset.account,
        other_scores: Vec::new(),
    })
}

fn of_columns(
    input: &Input,
    table: &Table,
    id: usize,
    score: usize,
) -> Result<ScoresById, ReadError> {
    let lang = table.find(&LANGUAGE_NAMES)?;
    let is_guarded = is_from_score(table);
    let (mut rows, mut comments) = (Vec::new(), 0);
    for row in table.rows() {
        let row = row?;
        if row.is_comment() {
            comments += 1;
            continue;
        }
        table.check_width(&row)?;
        let no_id = || row.error("the row has no id; fill it in, or remove the row");
        let id = row.filled(id).ok_or_else(no_id)?;
        rows.push(IdScore {
            id: if is_guarded { unguard(id) } else { id }.to_owned(),
            shared_id: None,
            score: table.decimal(&row, score)?,
            row: row.number(),
            lang: lang
                .and_then(|column| row.filled(column))
                .map(str::to_owned),
        });
    }
    let [ids, scores] = [id, score].map(|place| column_names(table, &[place]));
    let taken = format!(
        "{}, ids from {ids}, scores from {scores}",
        count(rows.len(), "row")
    );
    Ok(ScoresById {
        name: input.name().to_owned(),
        account: account(input, table, taken, comments),
        rows,
        other_scores: Vec::new(),
    })
}
