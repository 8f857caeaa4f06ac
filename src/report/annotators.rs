//! The report's table of annotators.

use itertools::Itertools;
use relata_tuples::annotators::{Half, PlaceHabit, Proportion};

use crate::domain::markup::{NO_FIGURE, Table, thousands};
use crate::review::AnnotatorReview;

pub(crate) fn table(reviews: &[AnnotatorReview]) -> Table {
    let header = [
        "Annotator",
        "Judgments",
        "Agreement",
        "Weight",
        "Usual place",
        "Seconds",
        "Repeats",
        "Tests",
        "Remarks",
    ];
    // By id, as the order in which people first answered would give their pseudonyms away.
    let reviews = reviews.iter().sorted_by_key(|review| &review.id);
    Table::new(header, reviews.map(row)).without_empty_columns()
}

fn row(review: &AnnotatorReview) -> Vec<String> {
    let percent = |share: f64| format!("{:.0}", 100.0 * share);
    let tally = |tally: &Proportion| format!("{}/{}", tally.hits, tally.of);
    let excluded = review.excluded.iter().map(|reason| match reason.as_str() {
        "" => "excluded".to_owned(),
        reason => format!("excluded ({reason})"),
    });
    let flags = review.flags.iter().map(ToString::to_string);
    let kept = review.kept.then(|| "kept".to_owned());
    let remarks = excluded.chain(kept).chain(flags).join("; ");
    let cells = [
        Some(review.id.clone()),
        Some(thousands(review.judgments)),
        review.agreement.as_ref().map(|found| {
            let [share, low, high] = [found.share, found.low, found.high].map(percent);
            format!("{share}%{} ({low}–{high})", review.agreement_mark())
        }),
        review.weight.map(|weight| format!("{weight:.2}")),
        review.place.map(|PlaceHabit { side, place, share }| {
            let side = if side == Half::Best { "best" } else { "worst" };
            format!("{place} as {side}, {}%", percent(share))
        }),
        review.seconds.map(|seconds| format!("{seconds:.1}")),
        review.repeats.as_ref().map(tally),
        review.tests.as_ref().map(tally),
        (!remarks.is_empty()).then_some(remarks),
    ];
    cells
        .map(|cell| cell.unwrap_or_else(|| NO_FIGURE.to_owned()))
        .into()
}
