//! Laying items out in tuples: those of a file, or those of a study. It also works out
//! beforehand what a study would cost.

mod file;
mod list;
mod plan;
mod run;

use relata_tuples::design::{DesignError, DesignOptions};

pub(crate) use file::round_from_file;
pub(crate) use list::{TupleList, UnprintableItem};
pub(crate) use plan::{
    CostPlan, FEWEST_PILOT_JUDGMENTS, Pilot, PlanOptions, RecipeCost, USUAL_SECONDS, USUAL_SPREAD,
    plan,
};
pub(crate) use run::{
    MOST_PRACTICE, PlanProgress, RoundLimits, RoundsAdded, add_adaptive_round, add_limited_round,
    add_planned_rounds, add_practice, add_rounds, sorted,
};

use crate::study::{Settings, StudyError};
use crate::table::ReadError;

/// Judgments wanted for each tuple, unless an option or a setting says otherwise.
pub(crate) const DEFAULT_PER_TUPLE: u32 = 4;

/// Tuples for each item in the balanced round that opens an adaptive study...
pub(crate) const OPENING_FACTOR: f64 = 1.0;

/// ...and in each adaptive round, unless a factor is given.
pub(crate) const ADAPTIVE_FACTOR: f64 = 0.5;

/// What is `None` comes from the study's settings, or else from the defaults.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TupleOptions {
    pub size: Option<usize>,
    /// In a study with no new items, this also asks for a further round.
    pub factor: Option<f64>,
    pub seed: Option<u64>,
    pub per_tuple: Option<u32>,
    /// Redo the tuples that have not been handed out.
    pub replace: bool,
}

impl TupleOptions {
    fn design(&self, settings: &Settings) -> DesignOptions {
        let default = DesignOptions::default();
        DesignOptions {
            size: self.size.or(settings.tuples.size).unwrap_or(default.size),
            factor: self
                .factor
                .or(settings.tuples.factor)
                .unwrap_or(default.factor),
            seed: settings.seed_or(self.seed),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum TuplesError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Store(#[from] StudyError),
    #[error(transparent)]
    Design(#[from] DesignError),
    #[error(
        "{file}:{row}: {item} repeats the item of row {first_row} ({repeats} repeated in all); \
         list each item once"
    )]
    RepeatedItem {
        file: String,
        row: u64,
        first_row: u64,
        item: String,
        repeats: usize,
    },
    #[error("{file}:{row}: the id {id} is also on row {first_row}; give each pair its own id")]
    RepeatedId {
        file: String,
        row: u64,
        first_row: u64,
        id: String,
    },
    #[error(
        "{file}:{row}: {item} holds a tab or a line break, which would shift the columns; \
         put a space in its place, or use a study and `relata export csv`"
    )]
    Unprintable {
        file: String,
        row: u64,
        item: String,
    },
    #[error(
        "{file} holds several languages ({langs}), which a tuple must not mix; make a file for each"
    )]
    SeveralLanguages { file: String, langs: String },
    #[error("per_tuple is 0 in relata.toml; a tuple needs at least 1 judgment")]
    NoJudgmentsWanted,
    #[error("the plan's next round is chosen by the last one's answers, and none has come in yet")]
    AnswersAwaited,
}
