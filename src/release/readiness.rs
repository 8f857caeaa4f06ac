//! Whether a study is ready to release.

use itertools::Itertools;

use super::error::ReleaseError;
use crate::domain::markup::and_more;
use crate::domain::{Evidence, Item};
use crate::review::{review_annotators, unique_names};
use crate::scoring::Scores;

/// How many flagged people a refusal names.
const MOST_NAMED: usize = 10;

/// Refuses while someone whose answers are no better than chance is neither excluded nor kept.
pub(super) fn check_annotators(code: &str, evidence: &Evidence) -> Result<(), ReleaseError> {
    let reviews = review_annotators(evidence);
    let names = unique_names(reviews.iter().map(|who| (&*who.source, &*who.id)));
    let lines = std::iter::zip(names, &reviews)
        .filter(|(_, who)| who.spoils_scores())
        .map(|(name, who)| format!("{name} {}", who.flags.iter().join(", and ")))
        .collect_vec();
    if lines.is_empty() {
        return Ok(());
    }
    let rest = and_more(lines.len(), MOST_NAMED);
    Err(ReleaseError::Flagged {
        code: code.to_owned(),
        people: lines.into_iter().take(MOST_NAMED).chain(rest).join("\n  "),
    })
}

/// Refuses while an item that is not dropped has no judgment, or under half of those planned.
/// With `partial` it gives instead the number of such items that have a score.
pub(super) fn check(
    code: &str,
    items: &[Item],
    scores: &Scores,
    planned: &[u32],
    partial: bool,
) -> Result<usize, ReleaseError> {
    if scores.judgments == 0 {
        return Err(ReleaseError::Unjudged(code.to_owned()));
    }
    let shown = |index: usize| scores.items[index].shown;
    let wanted = || (0..items.len()).filter(|&index| items[index].dropped.is_none());
    let short: Vec<usize> = wanted()
        .filter(|&index| shown(index) < planned[index].div_ceil(2).max(1))
        .collect();
    match short.iter().copied().min_by_key(|&index| shown(index)) {
        Some(worst) if !partial => Err(ReleaseError::Unfinished {
            code: code.to_owned(),
            short: short.len(),
            items: wanted().count(),
            example: match planned[worst] {
                0 => format!("{} has none, and is in no round yet", items[worst].id),
                due => format!("{} has {} of {due}", items[worst].id, shown(worst)),
            },
        }),
        _ => Ok(short.iter().filter(|&&index| shown(index) > 0).count()),
    }
}

/// Refuses while under half of a plan's judgments are in.
pub(super) fn check_plan(code: &str, judgments: usize, budget: usize) -> Result<(), ReleaseError> {
    if 2 * judgments < budget {
        let code = code.to_owned();
        return Err(ReleaseError::PlanUnfinished {
            code,
            judgments,
            budget,
        });
    }
    Ok(())
}
