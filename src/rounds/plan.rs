//! What a study would cost by each recipe, before any of it is spent.

use itertools::Itertools;
use rayon::prelude::*;
use relata_tuples::simulate::recipes::Recipe;
use serde::Serialize;

use super::{ADAPTIVE_FACTOR, OPENING_FACTOR};
use crate::domain::{Evidence, Progress};
use crate::scoring::{Method, fit_model};
use crate::study::PlanEvent;

/// Adaptive rounds mean waiting for answers between rounds, which a smaller saving than this
/// share of the judgments does not repay.
const WORTHWHILE_SAVING: f64 = 0.1;

/// With fewer judgments than this, or than one for each item, a pilot says little of the spread.
pub(crate) const FEWEST_PILOT_JUDGMENTS: usize = 50;

/// The annotators' quality where no pilot tells it...
pub(crate) const USUAL_SPREAD: f64 = 1.5;

/// ...and their time for one judgment.
pub(crate) const USUAL_SECONDS: f64 = 30.0;

/// Smaller rounds gain next to nothing, and each means waiting for answers.
const MOST_ROUNDS: f64 = 4.0;

/// The study to be costed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct PlanOptions {
    pub pairs: usize,
    /// The annotators' quality, as the model's spread.
    pub spread: f64,
    /// The Spearman correlation with the true order that is wanted.
    pub accuracy: f64,
    /// For one judgment.
    pub seconds: f64,
    /// For one hour, in any currency.
    pub pay: Option<f64>,
    pub seed: u64,
    /// Whether the opening round is judged twice in the recipes that judge a tuple once.
    pub split_half: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct CostPlan {
    #[serde(flatten)]
    pub options: PlanOptions,
    pub recipes: Vec<RecipeCost>,
    /// None where no recipe reaches the accuracy.
    pub recommended: Option<Recipe>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct RecipeCost {
    pub recipe: Recipe,
    /// None where the recipe does not reach the accuracy.
    pub cost: Option<Cost>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Cost {
    pub judgments_per_pair: f64,
    /// Tuples for each pair, over all rounds.
    pub factor: f64,
    pub judgments: usize,
    pub hours: f64,
    pub money: Option<f64>,
}

/// What judgments already made say of the annotators.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pilot {
    pub spread: f64,
    pub judgments: usize,
    /// The median time for a judgment, where times were kept.
    pub seconds: Option<f64>,
}

impl Pilot {
    /// None if the judgments are too few to tell.
    pub(crate) fn of(evidence: &Evidence) -> Option<Self> {
        let judgments = evidence.scored();
        let fit = fit_model(evidence, &judgments, Method::Model);
        let judged = fit.values.iter().flatten().count();
        let times = evidence.contexts.iter().filter_map(|of| of.seconds);
        let times = times.sorted_by(f32::total_cmp).collect_vec();
        (judgments.len() >= FEWEST_PILOT_JUDGMENTS.max(judged)).then(|| Self {
            spread: fit.spread,
            judgments: judgments.len(),
            seconds: times.get(times.len() / 2).copied().map(f64::from),
        })
    }
}

pub(crate) fn plan(options: &PlanOptions, progress: &dyn Progress) -> CostPlan {
    progress.start("Simulating each recipe", Some(Recipe::ALL.len() as u64));
    let costed = |&recipe: &Recipe| {
        let cost = if options.split_half {
            Recipe::cost_with_split_half
        } else {
            Recipe::cost
        };
        let per_pair = cost(recipe, options.spread, options.accuracy, options.seed);
        progress.advance(1);
        RecipeCost {
            recipe,
            cost: per_pair.map(|per_pair| Cost::new(recipe, per_pair, options)),
        }
    };
    let mut plan = CostPlan {
        options: *options,
        recipes: Recipe::ALL.par_iter().map(costed).collect(),
        recommended: None,
    };
    plan.recommended = plan.cheapest();
    plan
}

impl CostPlan {
    pub(crate) fn cost_of(&self, recipe: Recipe) -> Option<Cost> {
        self.recipes.iter().find(|of| of.recipe == recipe)?.cost
    }

    /// The recommendation as a study stores it.
    pub(crate) fn to_follow(&self) -> Option<PlanEvent> {
        let recipe = self.recommended?;
        Some(PlanEvent {
            recipe,
            judgments_per_pair: self.cost_of(recipe)?.judgments_per_pair,
        })
    }

    fn cheapest(&self) -> Option<Recipe> {
        let burden = |recipe: Recipe| {
            let per_pair = self.cost_of(recipe)?.judgments_per_pair;
            Some(match recipe {
                Recipe::Adaptive => (recipe, per_pair / (1.0 - WORTHWHILE_SAVING)),
                _ => (recipe, per_pair),
            })
        };
        let reachable = Recipe::ALL.into_iter().filter_map(burden);
        Some(reachable.min_by(|a, b| a.1.total_cmp(&b.1))?.0)
    }
}

impl Cost {
    /// For the adaptive recipe: how many rounds follow the opening one, and the factor of each.
    pub(crate) fn adaptive_rounds(&self) -> (usize, f64) {
        adaptive_rounds(self.factor - OPENING_FACTOR)
    }

    fn new(recipe: Recipe, per_pair: f64, options: &PlanOptions) -> Self {
        // Rounded up to a factor that can be typed.
        let tenths = (10.0 * per_pair / recipe.per_tuple() as f64).ceil() as usize;
        let judgments = (tenths * options.pairs).div_ceil(10) * recipe.per_tuple();
        let second_judgments = match options.split_half {
            true => (recipe.opening_per_tuple() - recipe.per_tuple()) as f64 * OPENING_FACTOR,
            false => 0.0,
        };
        let hours = judgments as f64 * options.seconds / 3600.0;
        Self {
            judgments_per_pair: (tenths * recipe.per_tuple()) as f64 / 10.0,
            factor: (tenths as f64 - 10.0 * second_judgments) / 10.0,
            judgments,
            hours,
            money: options.pay.map(|pay| pay * hours),
        }
    }
}

/// How many adaptive rounds spend `rest` judgments for each item, and the factor of each.
pub(super) fn adaptive_rounds(rest: f64) -> (usize, f64) {
    let rounds = (rest / ADAPTIVE_FACTOR).ceil().clamp(1.0, MOST_ROUNDS);
    (rounds as usize, rest / rounds)
}
