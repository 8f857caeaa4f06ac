//! Scores as CSV: `item,score,best,worst,shown`.

use std::io::{self, Write};

use relata_tuples::counting::Counts;

use super::brought::BroughtColumns;
use super::details::{DETAIL_COLUMNS, detail_cells};
use crate::domain::{Item, Origins};
use crate::table::{DOCUMENT_COLUMNS, guard};

const ALWAYS: [&str; 5] = ["item", "score", "best", "worst", "shown"];
const OTHERS: [&str; 6] = ["sentence1", "sentence2", "low", "high", "lang", "dropped"];

/// One item's line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ScoreRow<'a> {
    pub item: &'a Item,
    /// None for an item that was never judged.
    pub score: Option<f64>,
    /// The low and the high end of the model's 95% interval.
    pub interval: Option<[f64; 2]>,
    pub counts: Counts,
    /// Given only where there are several languages.
    pub lang: Option<&'a str>,
    /// Given where the details of each item are wanted.
    pub origins: Option<&'a Origins>,
}

/// Writes the rows in the order given. Pairs add `sentence1,sentence2`, the model `low,high`,
/// languages `lang`, and dropped items `dropped` with the reason. Then come the details, the columns
/// that the items were brought with, and the documents, by which a split of the file keeps articles
/// apart. No text can run as a formula.
pub(crate) fn write_scores(writer: impl Write, rows: &[ScoreRow<'_>]) -> io::Result<()> {
    let any = |has: fn(&ScoreRow<'_>) -> bool| rows.iter().any(has);
    let pairs = any(|row| row.item.text.pair().is_some());
    let intervals = any(|row| row.interval.is_some());
    let langs = any(|row| row.lang.is_some());
    let dropped = any(|row| row.item.dropped.is_some());
    let is_wanted = [pairs, pairs, intervals, intervals, langs, dropped];
    let mut writer = csv::Writer::from_writer(writer);
    let mut write = |always: [&str; 5], others: [&str; 6], last: Vec<&str>| {
        let others = others.into_iter().zip(is_wanted);
        let others = others.filter_map(|(cell, is_wanted)| is_wanted.then_some(cell));
        for cell in always.into_iter().chain(others).chain(last) {
            writer.write_field(&*guard(cell))?;
        }
        writer.write_record(None::<&str>)
    };
    let brought = BroughtColumns::beside_ids(rows.iter().map(|row| row.item));
    let brought_names =
        brought.headers(&[&ALWAYS[..], &OTHERS, &DETAIL_COLUMNS, &DOCUMENT_COLUMNS].concat());
    let has_details = any(|row| row.origins.is_some());
    let details = DETAIL_COLUMNS.into_iter().filter(|_| has_details);
    let has_documents = any(|row| row.item.documents != [None; 2]);
    write(
        ALWAYS,
        OTHERS,
        details
            .chain(brought_names.iter().map(String::as_str))
            .chain(DOCUMENT_COLUMNS.into_iter().filter(|_| has_documents))
            .collect(),
    )?;
    let decimal = |number: f64| format!("{number:.6}");
    for row in rows {
        let score = row.score.map(decimal).unwrap_or_default();
        let [low, high] = (row.interval.map(|ends| ends.map(decimal))).unwrap_or_default();
        let Counts { best, worst, shown } = row.counts;
        let [best, worst, shown] = [best, worst, shown].map(|count| count.to_string());
        let (first, second) = row.item.text.pair().unwrap_or_default();
        let lang = row.lang.unwrap_or_default();
        let dropped = row.item.dropped.as_deref().unwrap_or_default();
        let details = row.origins.map(|origins| detail_cells(row.item, origins));
        let details = details.iter().flatten().map(String::as_str);
        let documents = row.item.document_labels();
        let documents = documents
            .iter()
            .map(String::as_str)
            .filter(|_| has_documents);
        write(
            [&row.item.id, &score, &best, &worst, &shown],
            [first, second, &low, &high, lang, dropped],
            details
                .chain(brought.cells(row.item))
                .chain(documents)
                .collect(),
        )?;
    }
    writer.flush()
}
