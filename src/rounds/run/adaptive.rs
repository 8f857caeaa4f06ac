//! Adding a round that is chosen by the answers so far.

use foldhash::{HashMap, HashSet};
use relata_tuples::design::DesignOptions;
use relata_tuples::{ItemId, Tuple, adaptive};

use super::balanced::{AddedRound, CurrentRounds, RoundsAdded, add_rounds, store};
use crate::domain::{Progress, RoundKind};
use crate::rounds::{ADAPTIVE_FACTOR, OPENING_FACTOR, TupleOptions, TuplesError};
use crate::scoring::{Method, fit_model};
use crate::study::{Study, StudyError};

/// Adds an adaptive round, or a balanced one while there are no answers to go by. Either way each
/// tuple is to be judged once. The settings' factor and judgments a tuple do not apply.
pub(crate) fn add_adaptive_round(
    study: &Study,
    lang: &str,
    options: &TupleOptions,
    progress: &dyn Progress,
) -> Result<RoundsAdded, TuplesError> {
    add_limited_round(study, lang, options, &RoundLimits::default(), progress)
}

/// What an adaptive round must keep to.
#[derive(Debug, Default)]
pub(crate) struct RoundLimits {
    /// Holds even if some new items then go unshown.
    pub most_tuples: Option<usize>,
    /// Rows of items.
    pub left_out: HashSet<u32>,
}

/// As [`add_adaptive_round`]. The limits do not bear on the balanced round that comes first.
pub(crate) fn add_limited_round(
    study: &Study,
    lang: &str,
    options: &TupleOptions,
    limits: &RoundLimits,
    progress: &dyn Progress,
) -> Result<RoundsAdded, TuplesError> {
    let per_tuple = options.per_tuple.unwrap_or(1);
    progress.start("Loading judgments", None);
    let (current, evidence) = study.snapshot(|| {
        Ok::<_, StudyError>((
            CurrentRounds::load(study, lang, false)?,
            study.evidence(lang)?,
        ))
    })?;
    let judgments = evidence.scored();
    if judgments.is_empty() || current.items.is_empty() {
        let opening = TupleOptions {
            factor: options.factor.or(Some(OPENING_FACTOR)),
            per_tuple: Some(per_tuple),
            ..*options
        };
        return add_rounds(study, lang, &opening, progress);
    }

    progress.start("Fitting the model", None);
    let fit = fit_model(&evidence, &judgments, Method::model_for(&evidence));

    progress.start("Choosing tuples", None);
    let options = DesignOptions {
        factor: options.factor.unwrap_or(ADAPTIVE_FACTOR),
        ..options.design(study.settings())
    };
    // The evidence numbers items by their order, and the study by their rows.
    let numbers: HashMap<u32, ItemId> = current.all_items.iter().copied().zip(0..).collect();
    let shown = (current.items.iter()).filter(|row| !limits.left_out.contains(row));
    let items: Vec<ItemId> = shown.map(|row| numbers[row]).collect();
    let earlier: Vec<Tuple> = (current.kept())
        .map(|tuple| tuple.items.iter().map(|row| numbers[row]).collect())
        .collect();
    let mut design = adaptive::round(&items, &earlier, &judgments, &fit, &options)?;
    (design.tuples).truncate(limits.most_tuples.unwrap_or(usize::MAX));
    for item in design.tuples.iter_mut().flatten() {
        *item = current.all_items[*item as usize];
    }

    progress.start("Storing tuples", None);
    let rounds = vec![AddedRound {
        kind: RoundKind::Adaptive,
        items: items.len(),
        is_further: true,
        options,
        per_tuple,
        design,
    }];
    Ok(RoundsAdded {
        items: items.len(),
        removed: study.write(|| store(study, lang, &Default::default(), &rounds))?,
        handed_out: current.handed_out,
        rounds,
    })
}
