//! Joins predictions to gold scores by id, and scores them.

use foldhash::HashMap;
use indexmap::IndexMap;
use itertools::Itertools;
use serde::Serialize;

use super::comparison::{Bootstrap, Correlations, Difference, RecallLevel, recall_levels};
use crate::domain::markup::and_more;
use crate::domain::{Argument, Progress};
use crate::language::canonical;
use crate::table::Data;
use crate::table::{
    IdScore, ReadError, ReadOptions, Scorer, ScoresById, open_together, quote, scores_by_id,
};

const FEWEST_PAIRS: usize = 2;

#[derive(Clone, Debug)]
pub(crate) struct EvaluateOptions {
    /// Leaves out the pairs that lack a prediction, in place of refusing.
    pub partial: bool,
    /// Leaves out the rows that name another language.
    pub lang: Option<String>,
    pub recall: bool,
    /// If not given, the middle of the gold scores' range.
    pub related_from: Option<f64>,
    pub bootstrap: Bootstrap,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum EvaluateError {
    #[error(transparent)]
    Read(#[from] ReadError),
    /// A line for each kind of mismatch.
    #[error("{}", .0.join("\n"))]
    Mismatch(Vec<String>),
    #[error("{0} has too few scored pairs with a prediction; a correlation needs {FEWEST_PAIRS}")]
    TooFew(String),
    #[error(
        "no gold score reaches {0}; give a lower {related_from}",
        related_from = Argument::RelatedFrom
    )]
    NothingRelated(f64),
    #[error(
        "{file} holds {found}; scores do not compare across languages, so give {lang} one of these",
        lang = Argument::Lang
    )]
    Languages { file: String, found: String },
}

/// How one system did.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct System {
    pub file: String,
    #[serde(flatten)]
    pub correlations: Correlations,
    /// The gold file's ids that have no prediction.
    pub missing: Vec<String>,
    /// Ids that the gold file lacks.
    pub extra: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub recall: Vec<RecallLevel>,
}

/// The first system less the second.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Comparison {
    pub other: System,
    pub spearman: Option<Difference>,
    pub pearson: Option<Difference>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Evaluation {
    #[serde(flatten)]
    pub system: System,
    pub pairs: usize,
    /// The gold file's ids that have no score.
    pub unscored: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub related_from: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comparison: Option<Comparison>,
    pub bootstrap: Bootstrap,
}

/// Reads the files, and scores them as [`evaluate`] does.
pub(crate) fn evaluate_files(
    predictions: &Data,
    rival: Option<&Data>,
    gold: &Data,
    reading: &ReadOptions,
    options: &EvaluateOptions,
    progress: &dyn Progress,
) -> Result<Evaluation, EvaluateError> {
    let given = [predictions, gold].into_iter().chain(rival).cloned();
    let inputs = open_together(&given.collect_vec(), reading)?;
    let read = |input, scorer| {
        let file = scores_by_id(input, scorer)?;
        progress.note(&file.account);
        in_one_language(file, scorer, options.lang.as_deref())
    };
    let mut predictions = read(&inputs[0], Scorer::System)?;
    let mut rival = (inputs.get(2).map(|input| read(input, Scorer::System))).transpose()?;
    let gold = read(&inputs[1], Scorer::People)?;
    for system in [&mut predictions].into_iter().chain(&mut rival) {
        tell_shared_ids_apart(system, &gold)?;
        refuse_gold_as_predictions(system, &gold)?;
    }
    evaluate(predictions, rival, gold, options)
}

/// A copy of the gold file with a column added would otherwise get a perfect figure.
fn refuse_gold_as_predictions(system: &ScoresById, gold: &ScoresById) -> Result<(), ReadError> {
    let mut others = system.other_scores.iter();
    let Some(added) = others.find(|name| !gold.other_scores.contains(name)) else {
        return Ok(());
    };
    let people: HashMap<_, _> = gold.rows.iter().map(|row| (&row.id, row.score)).collect();
    // The copy may have been rounded to two decimals.
    let is_copied = |row: &IdScore| {
        let both = row.score.zip(people.get(&row.id).copied().flatten());
        both.map(|(copy, gold)| (copy - gold).abs() < 0.006)
    };
    if system.rows.iter().filter_map(is_copied).all_equal_value() == Ok(true) {
        let problem = format!(
            "its scores are the gold scores themselves; if the predictions are in {added}, head \
             that column Pred_Score"
        );
        return Err(ReadError::in_file(&system.name, problem));
    }
    Ok(())
}

/// Where the gold file gives one id to several pairs, predictions under these ids go by their order.
fn tell_shared_ids_apart(system: &mut ScoresById, gold: &ScoresById) -> Result<(), ReadError> {
    let Some(shared) = gold.rows.iter().find(|row| row.shared_id.is_some()) else {
        return Ok(());
    };
    let ids = system.rows.iter().map(|row| &row.id);
    if ids.clone().all_unique() {
        return Ok(());
    }
    if !ids.eq(gold
        .rows
        .iter()
        .map(|row| row.shared_id.as_ref().unwrap_or(&row.id)))
    {
        let problem = format!(
            "{} gives one id to several pairs; put the predictions in its order, or name them as \
             `relata baseline` does, which calls the pair on its row {} {}",
            gold.name,
            shared.row,
            quote(&shared.id)
        );
        return Err(ReadError::in_file(&system.name, problem));
    }
    for (row, gold) in system.rows.iter_mut().zip(&gold.rows) {
        row.id.clone_from(&gold.id);
    }
    Ok(())
}

/// Scores a system, and any `rival`, on the same pairs, in the order of their ids.
fn evaluate(
    predictions: ScoresById,
    rival: Option<ScoresById>,
    gold: ScoresById,
    options: &EvaluateOptions,
) -> Result<Evaluation, EvaluateError> {
    let systems = [predictions].into_iter().chain(rival);
    let systems = systems.map(ScoreIndex::new).collect_vec();
    let gold = ScoreIndex::new(gold);
    check_ids(&systems, &gold, options.partial)?;
    let is_everywhere = |id: &&str| systems.iter().all(|system| system.of(id).is_some());
    let ids = gold
        .scored_ids()
        .filter(is_everywhere)
        .sorted()
        .collect_vec();
    if ids.len() < FEWEST_PAIRS {
        return Err(EvaluateError::TooFew(gold.name));
    }
    let column = |file: &ScoreIndex| ids.iter().filter_map(|id| file.of(id)).collect_vec();
    let human = column(&gold);
    let related_from = related_from(&human, options)?;
    let mut results = systems.iter().map(|system| {
        let predicted = column(system);
        let scored = options.bootstrap.score(&predicted, &human);
        let recall = related_from.map(|from| recall_levels(&predicted, &human, from));
        let result = System {
            file: system.name.clone(),
            correlations: scored.correlations(),
            missing: system.missing(&gold),
            extra: system.extra(&gold),
            recall: recall.unwrap_or_default(),
        };
        (result, scored)
    });
    let (system, first) = results.next().expect("there is always a first system");
    let unscored = gold.by_id.keys().filter(|id| gold.of(id).is_none());
    Ok(Evaluation {
        system,
        pairs: ids.len(),
        unscored: unscored.cloned().collect(),
        related_from,
        comparison: results.next().map(|(other, second)| Comparison {
            other,
            spearman: first.spearman.less(&second.spearman),
            pearson: first.pearson.less(&second.pearson),
        }),
        bootstrap: options.bootstrap,
    })
}

/// People's scores are relative within a language, so a correlation over several would mislead.
fn in_one_language(
    mut file: ScoresById,
    scorer: Scorer,
    lang: Option<&str>,
) -> Result<ScoresById, EvaluateError> {
    let names = file.rows.iter().filter_map(|row| row.lang.clone()).unique();
    let codes: IndexMap<String, String> =
        names.map(|name| (name.clone(), canonical(&name))).collect();
    let is_settled = match lang.map(canonical) {
        Some(wanted) => {
            file.rows
                .retain(|row| row.lang.as_ref().is_none_or(|name| codes[name] == wanted));
            !file.rows.is_empty()
        }
        None => scorer == Scorer::System || codes.values().all_equal(),
    };
    match is_settled {
        true => Ok(file),
        false => Err(EvaluateError::Languages {
            file: file.name,
            found: codes.keys().join(", "),
        }),
    }
}

fn related_from(gold: &[f64], options: &EvaluateOptions) -> Result<Option<f64>, EvaluateError> {
    let range = gold.iter().minmax().into_option();
    let Some((lowest, &highest)) = range.filter(|_| options.recall) else {
        return Ok(None);
    };
    match options.related_from.unwrap_or(lowest.midpoint(highest)) {
        from if from <= highest => Ok(Some(from)),
        from => Err(EvaluateError::NothingRelated(from)),
    }
}

/// Extra ids change no figure, so they are listed only beside a fault that they may explain.
fn check_ids(
    systems: &[ScoreIndex],
    gold: &ScoreIndex,
    partial: bool,
) -> Result<(), EvaluateError> {
    let mut faults = Vec::new();
    for file in systems.iter().chain([gold]) {
        let repeated = file.by_id.iter().filter(|(_, rows)| rows.len() > 1);
        let place = |(id, rows): (&String, &Vec<IdScore>)| {
            let rows = rows.iter().take(5).map(|row| row.row).join(", ");
            format!("{} (rows {rows})", quote(id))
        };
        let repeated = repeated.map(place).collect_vec();
        if !repeated.is_empty() {
            let (name, list) = (&file.name, first_ten(&repeated, String::clone));
            faults.push(format!(
                "{name}: repeated ids: {list}; keep one row of each"
            ));
        }
    }
    for system in systems {
        let (name, missing, extra) = (&system.name, system.missing(gold), system.extra(gold));
        if !missing.is_empty() && !partial {
            faults.push(format!(
                "{name}: missing a prediction for {} of the {} pairs in {}: {}; add them, or \
                 score the rest with {}",
                missing.len(),
                gold.scored_ids().count(),
                gold.name,
                list_ids(&missing),
                Argument::Partial
            ));
        }
        if !extra.is_empty() && !faults.is_empty() {
            let list = list_ids(&extra);
            faults.push(format!("{name}: extra ids, not in {}: {list}", gold.name));
        }
    }
    match faults[..] {
        [] => Ok(()),
        _ => Err(EvaluateError::Mismatch(faults)),
    }
}

/// The first ten ids, and how many more there are.
pub(crate) fn list_ids(ids: &[String]) -> String {
    first_ten(ids, |id| quote(id))
}

fn first_ten(all: &[String], show: impl Fn(&String) -> String) -> String {
    const SHOWN: usize = 10;
    let rest = and_more(all.len(), SHOWN);
    all.iter().take(SHOWN).map(show).chain(rest).join(", ")
}

/// One file's rows by id.
struct ScoreIndex {
    name: String,
    by_id: IndexMap<String, Vec<IdScore>>,
}

impl ScoreIndex {
    fn new(ScoresById { name, rows, .. }: ScoresById) -> Self {
        let mut by_id: IndexMap<_, Vec<_>> = IndexMap::new();
        for row in rows {
            by_id.entry(row.id.clone()).or_default().push(row);
        }
        Self { name, by_id }
    }

    fn of(&self, id: &str) -> Option<f64> {
        self.by_id.get(id)?[0].score
    }

    fn scored_ids(&self) -> impl Iterator<Item = &str> {
        let ids = self.by_id.keys().map(String::as_str);
        ids.filter(|id| self.of(id).is_some())
    }

    fn missing(&self, gold: &Self) -> Vec<String> {
        let missing = gold.scored_ids().filter(|id| self.of(id).is_none());
        missing.map(str::to_owned).collect()
    }

    fn extra(&self, gold: &Self) -> Vec<String> {
        let extra = self.by_id.keys().filter(|&id| !gold.by_id.contains_key(id));
        extra.cloned().collect()
    }
}
