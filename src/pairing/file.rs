//! The table of pairs that `pair` prints.

use std::io::{self, Write};

use crate::domain::Item;
use crate::table::{DOCUMENT_COLUMNS, PAIRS_HEADER};

/// Writes the table with the sentences verbatim. Where documents are known, two more columns name
/// them, so that a split of the file can keep them apart.
pub(crate) fn write_pairs(output: impl Write, items: &[Item]) -> io::Result<()> {
    let mut table = csv::Writer::from_writer(output);
    let has_documents = items.iter().any(|item| item.documents != [None; 2]);
    let documents = DOCUMENT_COLUMNS.into_iter().filter(|_| has_documents);
    table.write_record(PAIRS_HEADER.split(',').chain(documents))?;
    for item in items {
        let Some((first, second)) = item.text.pair() else {
            continue;
        };
        let band = item.band.map_or("", Into::into);
        let heuristic = item.heuristic.as_deref().unwrap_or_default();
        let estimate = item
            .estimate
            .map(|value| format!("{value:.4}"))
            .unwrap_or_default();
        let labels = item.document_labels();
        let labels = labels.iter().map(String::as_str).filter(|_| has_documents);
        let cells = [&item.id, first, second, band, heuristic, &estimate];
        table.write_record(cells.into_iter().chain(labels))?;
    }
    table.flush()
}
