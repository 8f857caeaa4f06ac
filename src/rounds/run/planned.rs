//! The rounds of a study that follows a saved plan.

use foldhash::HashSet;
use itertools::Itertools;
use relata_tuples::simulate::recipes::Recipe;

use super::adaptive::add_adaptive_round;
use super::balanced::{RoundsAdded, add_rounds};
use crate::domain::Progress;
use crate::rounds::plan::adaptive_rounds;
use crate::rounds::{OPENING_FACTOR, TupleOptions, TuplesError};
use crate::study::{PlanEvent, PooledTuple, StoredItem, Study, StudyError};

/// With less than this left for each item, a plan is spent: rounds are rounded to whole tuples.
const LEAST_REMAINDER: f64 = 0.05;

/// How far a language has come with its plan.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub(crate) struct PlanProgress {
    #[serde(flatten)]
    pub plan: PlanEvent,
    /// The judgments that the plan allows for the present items.
    pub budget: usize,
    /// Those that its rounds have asked for so far.
    pub asked: usize,
    #[serde(skip)]
    items: usize,
    /// The items in a tuple that is judged more than once.
    #[serde(skip)]
    halvable: usize,
}

impl PlanProgress {
    /// None if the language has no plan.
    pub(crate) fn load(study: &Study, lang: &str) -> Result<Option<Self>, StudyError> {
        study.snapshot(|| match study.plan(lang)? {
            Some(plan) => Ok(Some(Self::new(
                plan,
                &study.items(lang)?,
                &study.pool(lang)?,
            ))),
            None => Ok(None),
        })
    }

    pub(crate) fn new(plan: PlanEvent, items: &[StoredItem], pool: &[PooledTuple]) -> Self {
        let items = items.iter().filter(|of| of.item.dropped.is_none()).count();
        let scored = || pool.iter().filter(|pooled| pooled.is_scored());
        let repeated = scored().filter(|pooled| pooled.asked() > 1);
        Self {
            plan,
            budget: (plan.judgments_per_pair * items as f64).round() as usize,
            asked: scored().map(PooledTuple::asked).sum(),
            items,
            halvable: repeated
                .flat_map(|pooled| &pooled.tuple.items)
                .unique()
                .count(),
        }
    }

    /// Whether the next round is the one that is judged twice, for a split-half figure to publish.
    /// A pilot stands in for it only if it has half the items.
    pub(crate) fn needs_opening(&self) -> bool {
        self.plan.recipe.per_tuple() == 1
            && 2 * self.halvable < self.items
            && self.remainder().is_some()
    }

    /// The judgments of the rounds that are still to come.
    pub(crate) fn unasked(&self) -> usize {
        self.remainder().map_or(0, |_| self.budget - self.asked)
    }

    /// Whether its rounds ask for clearly more than it allows.
    pub(crate) fn is_exceeded(&self) -> bool {
        self.asked > self.budget + self.budget / 10 + 4
    }

    /// Whether its later rounds wait for answers, so that the site should open them.
    pub(crate) fn is_adaptive(&self) -> bool {
        self.plan.recipe == Recipe::Adaptive
    }

    /// The judgments for each item that no round has asked for yet, if that makes a round.
    pub(crate) fn remainder(&self) -> Option<f64> {
        let left = self.budget.saturating_sub(self.asked) as f64 / self.items.max(1) as f64;
        (left >= LEAST_REMAINDER && left * self.items as f64 >= 4.0).then_some(left)
    }
}

/// Adds the rounds that the plan calls for now. `options` gives all but their length.
pub(crate) fn add_planned_rounds(
    study: &Study,
    lang: &str,
    so_far: &PlanProgress,
    options: &TupleOptions,
    progress: &dyn Progress,
) -> Result<RoundsAdded, TuplesError> {
    let PlanEvent {
        recipe,
        judgments_per_pair,
    } = so_far.plan;
    let round = |factor: Option<f64>, per_tuple: usize, replace: bool| TupleOptions {
        factor,
        per_tuple: Some(per_tuple as u32),
        replace,
        ..*options
    };
    let (per_tuple, replace) = (recipe.per_tuple(), options.replace);
    let opening_cost = recipe.opening_per_tuple() as f64 * OPENING_FACTOR;
    let open = |most_judgments: f64| {
        let factor = OPENING_FACTOR * (most_judgments / opening_cost).min(1.0);
        let opening = round(Some(factor), recipe.opening_per_tuple(), replace);
        add_rounds(study, lang, &opening, progress)
    };
    let pool = study.pool(lang)?;
    let scored = || pool.iter().filter(|pooled| pooled.is_scored());
    let is_fresh = match replace {
        true => study.unused_tuples(lang)?.len() >= scored().count(),
        false => scored().next().is_none(),
    };
    if is_fresh && per_tuple == 1 {
        let mut added = open(opening_cost)?;
        let rest = judgments_per_pair - opening_cost;
        if recipe == Recipe::JudgedOnce && rest >= LEAST_REMAINDER {
            let further = add_rounds(study, lang, &round(Some(rest), 1, false), progress)?;
            added.rounds.extend(further.rounds);
        }
        return Ok(added);
    }

    let shown: HashSet<u32> = (scored().flat_map(|of| &of.tuple.items)).copied().collect();
    let items = study.items(lang)?;
    let has_new_items =
        (items.iter()).any(|of| of.item.dropped.is_none() && !shown.contains(&of.row));
    let left = so_far.remainder().filter(|_| !replace);
    let is_adaptive = recipe == Recipe::Adaptive && !replace;
    if has_new_items && (is_adaptive || left.is_some() && so_far.needs_opening()) {
        return open(opening_cost);
    }
    if let Some(left) = left.filter(|_| so_far.needs_opening()) {
        return open(left);
    }
    if let Some(left) = left.filter(|_| is_adaptive) {
        let newest = scored().map(|pooled| pooled.tuple.round).max();
        let mut tuples = scored().filter(|pooled| Some(pooled.tuple.round) == newest);
        if tuples.all(|pooled| pooled.judgments == 0) {
            return Err(TuplesError::AnswersAwaited);
        }
        let (_, usual) = adaptive_rounds(judgments_per_pair - opening_cost);
        let factor = if left < 1.5 * usual { left } else { usual };
        return add_adaptive_round(study, lang, &round(Some(factor), 1, false), progress);
    }
    let judgments = match is_fresh || has_new_items {
        true => Some(judgments_per_pair),
        false => left,
    };
    let factor = judgments.map(|judgments| judgments / per_tuple as f64);
    add_rounds(study, lang, &round(factor, per_tuple, replace), progress)
}
