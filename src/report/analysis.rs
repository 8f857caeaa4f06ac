//! What is known of how one language's scores came about. The report and the card both tell it.

use super::history::History;
use super::pseudonyms::hide_names;
use crate::domain::{Evidence, Progress, ScoredItem};
use crate::language::Language;
use crate::review::EditedItems;
use crate::scoring::{
    Method, ModelReliability, ReliabilityReport, ScoreOptions, Scores, Trials, reliability, score,
};

/// How to score the judgments and measure their reliability.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct AnalysisOptions {
    pub trials: Trials,
    /// None leaves the choice to the data.
    pub method: Option<Method>,
    /// Keep the annotators' names, in place of pseudonyms.
    pub name_annotators: bool,
}

/// One language's judgments, with their scores and reliability.
#[derive(Clone, Debug)]
pub(crate) struct Analysis {
    /// With the text as it is released.
    pub evidence: Evidence,
    pub edited: EditedItems,
    pub history: History,
    pub scores: Scores,
    pub reliability: ReliabilityReport,
}

impl Analysis {
    /// Names go first, so that nothing computed from the evidence can hold one.
    pub(crate) fn new(
        mut evidence: Evidence,
        language: &Language,
        history: History,
        options: &AnalysisOptions,
        progress: &dyn Progress,
    ) -> Self {
        if !options.name_annotators {
            hide_names(&mut evidence);
        }
        let edited = history.edits.apply(&mut evidence.items, language);
        progress.start("Scoring", None);
        let scoring = ScoreOptions {
            method: options.method,
            ..ScoreOptions::default()
        };
        let scores = score(&evidence, &scoring);
        let mut reliability = reliability(&evidence, &options.trials, progress);
        if scores.method != Method::fit_for(&evidence) {
            reliability.model = ModelReliability::of(&evidence, scores.method);
        }
        Self {
            scores,
            reliability,
            evidence,
            edited,
            history,
        }
    }

    /// The items that have a score and are not dropped.
    pub(crate) fn scored_items(&self) -> Vec<ScoredItem> {
        std::iter::zip(&self.evidence.items, &self.scores.items)
            .filter(|(item, _)| item.dropped.is_none())
            .filter_map(|(item, scored)| {
                let (item, score) = (item.clone(), scored.score?);
                Some(ScoredItem { item, score })
            })
            .collect()
    }

    /// What the items are called.
    pub(crate) fn noun(&self) -> &'static str {
        let mut items = self.evidence.items.iter();
        match items.any(|item| item.text.pair().is_some()) {
            true => "pair",
            false => "item",
        }
    }

    pub(crate) fn judgments_per_tuple(&self) -> f64 {
        self.reliability.judgments as f64 / self.reliability.tuples.max(1) as f64
    }
}
