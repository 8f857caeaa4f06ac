//! The one place where judgments become scores.

use std::cmp::Reverse;

use relata_tuples::counting::{self, Counts};
use relata_tuples::design::Extent;
use relata_tuples::model::{self, Fit};
use relata_tuples::{Groups, ItemId, Judgments};
use strum::{Display, EnumString, VariantNames};

use super::file::ScoreRow;
use crate::domain::{Evidence, Item, RoundKind};

/// How choices become scores.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Method {
    /// (best − worst) / shown.
    #[default]
    Counting,
    /// The counting score to expect against the whole field, by a best-worst logit.
    Model,
    /// The model, with each annotator's answers weighed by the care that they show.
    Weighted,
}

impl Method {
    /// The method of the last release. Failing that it is counting, unless that would mislead or
    /// the study was planned for the model.
    pub(crate) fn fit_for(evidence: &Evidence) -> Self {
        match Self::released(evidence) {
            Some(model @ (Self::Model | Self::Weighted)) => model,
            None if evidence.is_planned_for_model => Self::model_for(evidence),
            _ if evidence.needs_model() => Self::model_for(evidence),
            _ => Self::Counting,
        }
    }

    pub(crate) fn released(evidence: &Evidence) -> Option<Self> {
        evidence.released_by.as_ref()?.parse().ok()
    }

    /// The model that relata picks by itself: weighted, where there are people to weigh.
    pub(crate) fn model_for(evidence: &Evidence) -> Self {
        let nobody = || model::weighed_annotators(&evidence.scored()).is_empty();
        match evidence.keeps_equal_weights || nobody() {
            true => Self::Model,
            false => Self::Weighted,
        }
    }

    /// How a sentence names it, after "scored by".
    pub(crate) fn phrase(self) -> &'static str {
        match self {
            Self::Counting => "counting",
            Self::Model => "the model",
            Self::Weighted => "the weighted model",
        }
    }
}

/// The range of the scores.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Scale {
    /// 0 to 1.
    #[default]
    Unit,
    /// −1 to 1.
    Signed,
}

impl Scale {
    fn place(self, signed: f64) -> f64 {
        match self {
            Self::Unit => (signed + 1.0) / 2.0,
            Self::Signed => signed,
        }
    }
}

/// How judgments are scored.
#[derive(Clone, Copy, Debug, Default)]
pub struct ScoreOptions {
    /// None leaves the choice to the data.
    pub method: Option<Method>,
    /// The range of the scores.
    pub scale: Scale,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ItemScore {
    /// None for an item that was never judged.
    pub score: Option<f64>,
    /// The low and the high end of the model's 95% interval.
    pub interval: Option<[f64; 2]>,
    pub best: u32,
    pub worst: u32,
    pub shown: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Scores {
    pub method: Method,
    pub scale: Scale,
    /// One for each of the evidence's items, in the same order.
    pub items: Vec<ItemScore>,
    /// How many judgments counted.
    pub judgments: usize,
    pub notes: Vec<ScoreNote>,
}

/// A reason to read the scores with care.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub(crate) enum ScoreNote {
    #[strum(to_string = "{items} item(s) have no judgment yet, and so no score")]
    Unjudged { items: usize },
    #[strum(
        to_string = "some items joined late and mostly met each other; counting ranks them \
        against those, so their scores compare less well with the earlier items' than by the model"
    )]
    JoinedLate,
    #[strum(
        to_string = "some tuples were chosen by earlier answers; counting draws such scores \
        towards the middle, which the model does not"
    )]
    Adaptive,
    #[strum(
        to_string = "the judgments are unbalanced: items were shown {shown} times, and {items} \
        of them under half or over twice the usual {median}; a score from few showings is less sure"
    )]
    Unbalanced {
        items: usize,
        median: u32,
        shown: Extent,
    },
    #[strum(
        to_string = "the items fall into {groups} groups that never met; scores compare only \
        within a group"
    )]
    Disconnected { groups: usize },
    #[strum(
        to_string = "the model did not converge, so its scores and intervals are rough; more \
        judgments that link the items usually mend this"
    )]
    NotConverged,
}

/// Scores the judgments that count: no practice, test questions or excluded annotators.
pub(crate) fn score(evidence: &Evidence, options: &ScoreOptions) -> Scores {
    let judgments = evidence.scored();
    let mut counts = counting::count(&judgments);
    counts.resize(evidence.items.len(), Counts::default());
    let method = options.method.unwrap_or_else(|| Method::fit_for(evidence));
    let mut notes = notes(evidence, &judgments, &counts, method);
    let counted = |counts: &Counts| ItemScore {
        score: counts.signed().map(|signed| options.scale.place(signed)),
        interval: None,
        best: counts.best,
        worst: counts.worst,
        shown: counts.shown,
    };
    let mut items: Vec<ItemScore> = counts.iter().map(counted).collect();
    if method != Method::Counting {
        let fit = fit_model(evidence, &judgments, method);
        notes.extend((!fit.converged).then_some(ScoreNote::NotConverged));
        for (item, score) in items.iter_mut().zip(fit.scores()) {
            let place = |signed| options.scale.place(signed);
            item.score = score.map(|score| place(score.mean));
            item.interval = score.map(|score| [score.low, score.high].map(place));
        }
    }
    Scores {
        method,
        scale: options.scale,
        items,
        judgments: judgments.len(),
        notes,
    }
}

/// Fits the model to `scored`, which are the evidence's judgments that count.
pub(crate) fn fit_model(evidence: &Evidence, scored: &Judgments, method: Method) -> Fit {
    let mut is_early = vec![false; scored.item_count()];
    for (index, judgment) in evidence.judgments.iter().enumerate() {
        let kind = evidence.contexts[index].round_kind;
        if matches!(kind, RoundKind::Balanced | RoundKind::Imported) && evidence.counts(index) {
            for &item in judgment.items {
                is_early[item as usize] = true;
            }
        }
    }
    // Items are late only by comparison with others that are not.
    let has_early = is_early.contains(&true);
    let late: Vec<ItemId> = (0..is_early.len() as ItemId)
        .filter(|&item| has_early && !is_early[item as usize])
        .collect();
    match method {
        Method::Weighted => model::fit_weighted(scored, &late),
        Method::Model | Method::Counting => model::fit(scored, &late),
    }
}

/// The weight that the weighted model gives each of the evidence's annotators. Someone who is
/// excluded or has answered too little has none of their own.
pub(crate) fn annotator_weights(evidence: &Evidence) -> Vec<Option<f64>> {
    let scored = evidence.scored();
    let mut weights = vec![None; evidence.annotators.len()];
    if !model::weighed_annotators(&scored).is_empty() {
        for (annotator, care) in fit_model(evidence, &scored, Method::Weighted).cares {
            weights[annotator as usize] = Some(care);
        }
    }
    weights
}

impl Scores {
    /// The rows to print: highest first, equal scores by id, unjudged items last.
    pub(crate) fn ranked<'a>(&self, items: &'a [Item], lang: Option<&'a str>) -> Vec<ScoreRow<'a>> {
        let row = |(item, scored): (&'a Item, &ItemScore)| ScoreRow {
            item,
            score: scored.score,
            interval: scored.interval,
            counts: Counts {
                best: scored.best,
                worst: scored.worst,
                shown: scored.shown,
            },
            lang,
            origins: None,
        };
        let as_printed = |row: &ScoreRow<'_>| row.score.map(|score| (score * 1e6).round() as i64);
        let mut rows: Vec<_> = items.iter().zip(&self.items).map(row).collect();
        rows.sort_by_cached_key(|row| (Reverse(as_printed(row)), &row.item.id));
        rows
    }
}

fn notes(
    evidence: &Evidence,
    judgments: &Judgments,
    counts: &[Counts],
    method: Method,
) -> Vec<ScoreNote> {
    let is_waiting =
        |(item, counts): &(&Item, &Counts)| counts.shown == 0 && item.dropped.is_none();
    let unjudged = evidence.items.iter().zip(counts).filter(is_waiting).count();
    let groups = group_count(judgments, counts);
    let is_counted = |kind| method == Method::Counting && evidence.has_round(kind);
    let notes = [
        (unjudged > 0).then_some(ScoreNote::Unjudged { items: unjudged }),
        is_counted(RoundKind::Linking).then_some(ScoreNote::JoinedLate),
        is_counted(RoundKind::Adaptive).then_some(ScoreNote::Adaptive),
        // The model's intervals already say how sure each score is.
        imbalance(counts).filter(|_| method == Method::Counting),
        (groups > 1).then_some(ScoreNote::Disconnected { groups }),
    ];
    notes.into_iter().flatten().collect()
}

fn group_count(judgments: &Judgments, counts: &[Counts]) -> usize {
    let mut groups = Groups::new(counts.len());
    for tuple in 0..judgments.tuple_count() as u32 {
        groups.join_all(judgments.tuple(tuple));
    }
    let judged = (0..).zip(counts).filter(|(_, counts)| counts.shown > 0);
    groups.count_among(judged.map(|(item, _)| item))
}

fn imbalance(counts: &[Counts]) -> Option<ScoreNote> {
    let mut shown: Vec<u32> = counts
        .iter()
        .map(|counts| counts.shown)
        .filter(|&n| n > 0)
        .collect();
    shown.sort_unstable();
    let median = *shown.get(shown.len() / 2)?;
    let items = shown
        .iter()
        .filter(|&&n| 2 * n < median || n > 2 * median)
        .count();
    let shown = Extent::of(shown.into_iter());
    (items > 0).then_some(ScoreNote::Unbalanced {
        items,
        median,
        shown,
    })
}
