//! What each way of running a study must spend to reach an accuracy, found by running it.
//!
//! Accuracy is Spearman's correlation between the scores and the true values. The cost for each
//! item hardly depends on how many items there are, so one size of study stands for all.

use serde::{Deserialize, Serialize};

use super::{Behaviour, true_values};
use crate::correlation::spearman;
use crate::design::{self, DesignOptions, RoundItems};
use crate::model::{self, Fit};
use crate::random::generator;
use crate::{ItemId, Judgments, Tuple, adaptive, counting};

/// Enough that another seed moves a cost by only a few percent.
const ITEMS: usize = 3000;

/// The most judgments for each item that are tried.
pub const MOST_JUDGMENTS: f64 = 32.0;

/// The judgments for each item at which accuracy is measured.
const BUDGETS: [f64; 13] = [
    1.0,
    1.5,
    2.0,
    2.5,
    3.0,
    4.0,
    5.0,
    6.0,
    8.0,
    12.0,
    16.0,
    24.0,
    MOST_JUDGMENTS,
];

/// A way to collect judgments on tuples of four and to score them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Recipe {
    /// Balanced tuples, each judged four times, scored by counting.
    Standard,
    /// The same judgments, scored by the model.
    StandardWithModel,
    /// Balanced tuples, each judged once, scored by the model.
    JudgedOnce,
    /// One balanced round and then adaptive ones, each tuple judged once, scored by the model.
    Adaptive,
}

impl Recipe {
    /// From the usual way to the most sparing.
    pub const ALL: [Self; 4] = [
        Self::Standard,
        Self::StandardWithModel,
        Self::JudgedOnce,
        Self::Adaptive,
    ];

    /// How often each tuple is judged.
    pub fn per_tuple(self) -> usize {
        match self {
            Self::Standard | Self::StandardWithModel => 4,
            Self::JudgedOnce | Self::Adaptive => 1,
        }
    }

    /// How often each tuple of the first round is judged where a split-half reliability is wanted.
    pub fn opening_per_tuple(self) -> usize {
        self.per_tuple().max(2)
    }

    /// The judgments for each item with which simulated honest annotators reach `accuracy`, where
    /// the true values have this `spread`. Never less than one tuple for each item takes, and None
    /// if [`MOST_JUDGMENTS`] are not enough.
    pub fn cost(self, spread: f64, accuracy: f64, seed: u64) -> Option<f64> {
        Study::new(self, self.per_tuple(), spread, seed).cost(accuracy)
    }

    /// As [`Recipe::cost`], with the first tuple for each item judged [`Recipe::opening_per_tuple`] times.
    pub fn cost_with_split_half(self, spread: f64, accuracy: f64, seed: u64) -> Option<f64> {
        Study::new(self, self.opening_per_tuple(), spread, seed).cost(accuracy)
    }
}

/// The budget for `accuracy`, between two budgets with what they reached. The ratio of signal to
/// noise, ρ²/(1 − ρ²), grows about in line with the budget.
fn between(short: (f64, f64), enough: (f64, f64), accuracy: f64) -> f64 {
    let signal = |rho: f64| rho * rho.abs() / (1.0 - rho * rho);
    let part = (signal(accuracy) - signal(short.1)) / (signal(enough.1) - signal(short.1));
    short.0 + part * (enough.0 - short.0)
}

struct Study {
    recipe: Recipe,
    /// How often each tuple of the first round is judged.
    opening_per_tuple: usize,
    seed: u64,
    values: Vec<f64>,
    tuples: Vec<Tuple>,
    judgments: Judgments,
    fit: Option<Fit>,
}

impl Study {
    fn new(recipe: Recipe, opening_per_tuple: usize, spread: f64, seed: u64) -> Self {
        let mut values = true_values(ITEMS, 1.0, &mut generator(seed, u64::MAX));
        // The cost is sensitive to the spread, which a sample has only roughly.
        let drawn = (values.iter().map(|value| value * value).sum::<f64>() / ITEMS as f64).sqrt();
        values.iter_mut().for_each(|value| *value *= spread / drawn);
        Self {
            recipe,
            opening_per_tuple,
            seed,
            values,
            tuples: Vec::new(),
            judgments: Judgments::new(ITEMS),
            fit: None,
        }
    }

    fn cost(mut self, accuracy: f64) -> Option<f64> {
        let mut last = None;
        for budget in BUDGETS {
            if budget < self.opening_per_tuple as f64 {
                continue;
            }
            let reached = self.spend_up_to(budget);
            if reached >= accuracy {
                return Some(
                    last.map_or(budget, |last| between(last, (budget, reached), accuracy)),
                );
            }
            last = Some((budget, reached));
        }
        None
    }

    /// Has one more round judged, and gives the accuracy after it.
    fn spend_up_to(&mut self, budget: f64) -> f64 {
        let per_tuple = match self.tuples.is_empty() {
            true => self.opening_per_tuple,
            false => self.recipe.per_tuple(),
        };
        let spent = self.judgments.len() as f64 / ITEMS as f64;
        let round = self.next_round((budget - spent) / per_tuple as f64);
        let mut generator = generator(self.seed, u64::MAX - 1 - self.tuples.len() as u64);
        for tuple in &round {
            for _ in 0..per_tuple {
                let choice = Behaviour::HONEST.judge(tuple, &self.values, &mut generator);
                self.judgments.push(tuple, choice, None);
            }
        }
        self.tuples.extend(round);
        self.fit = (self.recipe != Recipe::Standard).then(|| model::fit(&self.judgments, &[]));
        spearman(&self.scores(), &self.values).unwrap_or(0.0)
    }

    fn next_round(&self, factor: f64) -> Vec<Tuple> {
        let items: Vec<ItemId> = (0..ITEMS as ItemId).collect();
        let options = DesignOptions {
            factor,
            seed: self.seed,
            ..DesignOptions::default()
        };
        let earlier = &self.tuples;
        let round = match (self.recipe, &self.fit) {
            (Recipe::Adaptive, Some(fit)) => {
                adaptive::round(&items, earlier, &self.judgments, fit, &options)
            }
            _ => design::round(
                RoundItems {
                    items: &items,
                    anchors: &[],
                    earlier,
                },
                &options,
            ),
        };
        round.expect("so many items make tuples enough").tuples
    }

    fn scores(&self) -> Vec<f64> {
        match &self.fit {
            Some(fit) => fit
                .scores()
                .iter()
                .flatten()
                .map(|score| score.mean)
                .collect(),
            None => (counting::count(&self.judgments).iter())
                .filter_map(|counts| counts.signed())
                .collect(),
        }
    }
}
