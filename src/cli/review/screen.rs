//! A review as text: the findings first, then short lists.

use crate::domain::markup::{self, Table, figure, first_few};
use crate::review::{
    AnnotatorReview, Disputed, Flag, Listed, ReliabilityFigures, Review, agreement_footnote,
};
use console::{style, truncate_str};
use itertools::Itertools;
use relata_tuples::annotators::{Half, Proportion};

use super::findings::{fault_title, findings, named, noun};
use crate::cli::terminal::{and_more, count, percent, printable, table, thousands};

/// A team of this size is shown whole, however short the lists are.
const TEAM: usize = 16;
/// As many names as fill a line.
const NAMES: usize = 6;
/// Columns for a sentence that is there to be read, and for an item that is only to be known.
const TO_READ: usize = 280;
const TO_KNOW: usize = 84;

/// `length` bounds the lists that the review holds whole.
pub(crate) fn render(review: &Review, length: usize) -> String {
    let mut blocks = vec![summary(review)];
    let mut section = |title: &str, lines: Vec<String>| {
        if !lines.is_empty() {
            let body = printable(&lines.join("\n"));
            blocks.push(format!("{}\n{body}", style(title).bold()));
        }
    };
    section("Annotators", annotators(review, length.max(TEAM)));
    section("Reliability", reliability(review));
    let audit = review.audit.tables(noun(review)).into_iter();
    let audit = Itertools::intersperse(audit.map(explained), String::new());
    section("Audit", audit.collect());
    for faults in review.faults.chunk_by(|a, b| a.kind == b.kind) {
        let lines = faults.iter().map(|fault| entry(&fault.item, &fault.detail));
        section(fault_title(faults[0].kind), shortened(lines, length));
    }
    let comments = review.comments.iter().map(|comment| {
        let who = comment.annotator.as_deref().unwrap_or("(unnamed)");
        let lines = format!(
            "  {who}: {}\n    {}",
            markup::one_line(&comment.text),
            comment.about
        );
        lines.trim_end().to_owned()
    });
    section(
        "Annotators' comments",
        shortened(comments, length.max(TEAM)),
    );
    let disputed = review.disputed_tuples.iter().map(disputed);
    section("Tuples with most disagreement", disputed.collect());
    let read = &review.read_through;
    for (title, items) in [
        ("Scores far from the estimate", &review.far_from_estimate),
        ("Top scores", &read.top),
        ("Middle scores", &read.middle),
        ("Bottom scores", &read.bottom),
    ] {
        section(title, items.iter().map(scored).collect());
    }
    let dropped = review.dropped.iter();
    let dropped = dropped.map(|item| format!("  {}  {}", item.id, item.reason));
    section("Dropped", shortened(dropped, length));
    let standing = review.still_standing.iter().map(|one| format!("  {one}"));
    section("Dropped, but in other pairs", shortened(standing, length));
    section("Likely names of people", likely_names(review, length));
    blocks.join("\n\n")
}

fn explained((meaning, cells): (String, Table)) -> String {
    let rows = [cells.header].into_iter().chain(cells.rows).collect_vec();
    format!("  {meaning}\n{}", table(&rows))
}

fn likely_names(review: &Review, length: usize) -> Vec<String> {
    if review.likely_names.is_empty() {
        return Vec::new();
    }
    let names = review.likely_names.iter().map(|found| &found.name);
    vec![
        format!("  {}", first_few(names, length.max(NAMES))),
        "  --names FILE writes them all to a sheet for a speaker.".to_owned(),
    ]
}

fn summary(review: &Review) -> String {
    let counts = [(review.items, noun(review)), (review.judgments, "judgment")];
    let counts = counts.iter().filter(|(number, _)| *number > 0);
    let counts = counts.map(|&(number, noun)| count(number, noun));
    let counts = counts.chain(review.team.phrase()).join(", ");
    let lang = review.lang.as_ref().map(|code| format!("{code}: "));
    let mut lines = vec![style(lang.unwrap_or_default() + &counts).bold().to_string()];

    let found = findings(review);
    let alert = style("!").yellow().bold();
    lines.extend((found.iter()).map(|finding| format!("  {alert} {}", printable(finding))));
    if found.is_empty() {
        let verdict = match review.annotators.iter().any(|who| who.kept && who.flagged) {
            true => "Nothing is flagged but the people whom you keep.",
            false => "Nothing is flagged.",
        };
        lines.push(format!("  {}", style(verdict).green()));
    }
    if review.judgments > 0 && review.annotators.is_empty() {
        lines.push("  The judgments name no annotators, so none could be checked.".to_owned());
    }
    lines.join("\n")
}

fn shortened(lines: impl ExactSizeIterator<Item = String>, length: usize) -> Vec<String> {
    let more = more(lines.len(), length);
    lines.take(length).chain(more).collect()
}

fn more(total: usize, shown: usize) -> Option<String> {
    and_more(total, shown).map(|rest| format!("  {rest}; --list-all shows them"))
}

const COLUMNS: [&str; 10] = [
    "name",
    "judgments",
    "agreement",
    "95% interval",
    "weight",
    "favourite place",
    "seconds",
    "repeats",
    "tests",
    "flags",
];

fn annotator_row(name: String, who: &AnnotatorReview) -> [Option<String>; 10] {
    let tally = |Proportion { hits, of }| format!("{hits}/{of}");
    let excluded = who.excluded.as_ref().map(|why| format!("excluded: {why}"));
    let flags = || {
        let kept = if who.kept { "kept: " } else { "" };
        who.flagged
            .then(|| kept.to_owned() + &who.flags.iter().map(Flag::summary).join("; "))
    };
    [
        Some(name),
        Some(thousands(who.judgments)),
        who.agreement
            .map(|found| percent(found.share) + who.agreement_mark()),
        (who.agreement).map(|found| format!("{:.0}–{}", 100.0 * found.low, percent(found.high))),
        who.weight.map(|weight| format!("{weight:.2}")),
        who.place.map(|habit| {
            let side = if habit.side == Half::Best {
                "best"
            } else {
                "worst"
            };
            format!("{} as {side}, {}", habit.place, percent(habit.share))
        }),
        who.seconds.map(|seconds| format!("{seconds:.1}")),
        who.repeats.map(tally),
        who.tests.map(tally),
        excluded.or_else(flags),
    ]
}

/// The flagged come first, then the rest from the lowest agreement up. Empty columns are left out.
fn annotators(review: &Review, length: usize) -> Vec<String> {
    if review.annotators.is_empty() {
        return Vec::new();
    }
    let agreement = |who: &AnnotatorReview| who.agreement.map_or(1.0, |found| found.share);
    let people = named(review).sorted_by(|(_, a), (_, b)| {
        (b.flagged.cmp(&a.flagged)).then(agreement(a).total_cmp(&agreement(b)))
    });
    let rows = people
        .take(length)
        .map(|(name, who)| annotator_row(name, who));
    let rows: Vec<_> = rows.collect();
    let used: Vec<usize> = (0..COLUMNS.len())
        .filter(|&column| rows.iter().any(|row| row[column].is_some()))
        .collect();
    let mut cells = vec![used.iter().map(|&at| COLUMNS[at].to_owned()).collect()];
    for row in &rows {
        let cell = |&at: &usize| row[at].clone().unwrap_or_default();
        cells.push(used.iter().map(cell).collect());
    }
    let mut lines = vec![table(&cells)];
    lines.extend(more(review.annotators.len(), length));
    lines.push("  Agreement is with scores made without that person; chance gives 50%.".to_owned());
    lines.extend(agreement_footnote(&review.annotators).map(|note| format!("  {note}")));
    if review.annotators.iter().any(|who| who.weight.is_some()) {
        lines.push(
            "  Weight is for --method weighted: 1 is usual, and 0 counts for nothing.".to_owned(),
        );
    }
    lines
}

fn reliability(review: &Review) -> Vec<String> {
    let row = |name: &str, figures: ReliabilityFigures| {
        let (halves, tuples) = (figure(figures.split_half), figure(figures.tuple_split));
        let cells = [
            name.to_owned(),
            thousands(figures.judgments),
            halves,
            tuples,
        ];
        (cells
            .into_iter()
            .chain(figures.model.map(|found| figure(Some(found)))))
        .collect()
    };
    let Some(now) = review.reliability else {
        return Vec::new();
    };
    let header = ["", "judgments", "split-half", "by tuple"].into_iter();
    let header = header.chain(now.model.map(|_| "by the model"));
    let mut rows = vec![header.map(String::from).collect(), row("as it stands", now)];
    let without = review.reliability_without_flagged;
    rows.extend(without.map(|figures| row("without the flagged", figures)));
    vec![table(&rows)]
}

fn cut(text: &str, columns: usize) -> String {
    let flat = printable(&text.split_whitespace().join(" "));
    truncate_str(&flat, columns, "…").into_owned()
}

/// A single text that is its own id needs no second line.
fn is_own_id(item: &Listed) -> bool {
    item.text == [item.id.as_str()]
}

/// An item on one line, cut short.
pub(crate) fn one_line(item: &Listed) -> String {
    if is_own_id(item) {
        return cut(&item.id, TO_KNOW);
    }
    let columns = (TO_KNOW - item.id.len().min(20)) / item.text.len().max(1) - 2;
    let text = item.text.iter().map(|text| cut(text, columns)).join(" | ");
    format!("{}  {text}", item.id)
}

fn entry(item: &Listed, remark: &str) -> String {
    let mut lines = vec![format!("  {}  {remark}", cut(&item.id, TO_READ))];
    if !is_own_id(item) {
        lines.extend((item.text.iter()).map(|text| format!("      {}", cut(text, TO_READ))));
    }
    lines.join("\n")
}

fn scored(item: &Listed) -> String {
    let score = format!("{:.2}", item.score.unwrap_or_default());
    match item.estimate {
        Some(estimate) => entry(item, &format!("{score}, estimated {estimate:.2}")),
        None => entry(item, &score),
    }
}

fn disputed(tuple: &Disputed) -> String {
    let mut items = tuple.items.iter().map(|voted| {
        let (best, worst, item) = (voted.best, voted.worst, one_line(&voted.item));
        format!("  {best:>4} {worst:>5}  {item}")
    });
    let judgments = count(tuple.judgments as usize, "judgment");
    format!("  best worst  of {judgments}\n{}", items.join("\n"))
}
