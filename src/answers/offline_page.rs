//! What is particular to the answers that an offline page saves. Its columns are
//!
//! ```text
//! assignment,annotator,round_kind,best,worst,seconds,saved_at,reported,consent,agreed_at
//! ```
//!
//! `reported` holds places with reasons, as in `2=broken 4=offensive`. The first row has the digest
//! of the consent text and the time of agreeing. Older pages end at `seconds`.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;

use crate::domain::AssignmentId;
use crate::study::ReportReason;
use crate::table::{Input, ReadError, ReadOptions, Row, header_key, unguard};

const HEADER: &str = "assignment,annotator,round_kind,best,worst,seconds";

/// What a row tells besides its answer.
#[derive(Clone, Debug)]
pub(crate) struct PageNote {
    pub assignment: AssignmentId,
    /// Empty where the page has no name.
    pub annotator: String,
    /// The text's digest, and the time in ISO 8601.
    pub consent: Option<(String, String)>,
    /// With places from 0.
    pub reports: Vec<(usize, ReportReason)>,
}

/// The text as the page gave it, if a messenger has put `[date] Name:` before its messages.
pub(crate) fn without_senders(input: &Input) -> Result<Option<Input>, ReadError> {
    static SENDER: LazyLock<Regex> = LazyLock::new(|| {
        let row = r#"r[0-9a-z]+-[0-9]+,""#;
        Regex::new(&format!(r"(?m)^.*?:[\s\p{{Cf}}&&[^\r\n]]+({HEADER}|{row})"))
            .expect("the pattern is valid")
    });
    let Some(text) = input.text().ok().filter(|text| text.contains(HEADER)) else {
        return Ok(None);
    };
    match SENDER.replace_all(text, "$1") {
        Cow::Borrowed(_) => Ok(None),
        Cow::Owned(text) => {
            Input::from_bytes(input.name(), text.into_bytes(), &ReadOptions::default()).map(Some)
        }
    }
}

/// None, unless the file is an offline page's.
pub(crate) fn page_notes(input: &Input) -> Result<Vec<PageNote>, ReadError> {
    const NAMES: [&str; 5] = [
        "assignment",
        "annotator",
        "reported",
        "consent",
        "agreed_at",
    ];
    let is_header = |cells: &[&str]| {
        let has = |name: &str| cells.iter().any(|cell| header_key(cell) == name);
        has("assignment") && (has("reported") || has("consent"))
    };
    let Some(table) = input.table(is_header)? else {
        return Ok(Vec::new());
    };
    let columns = NAMES.map(|name| table.column(name));
    let note = |row: Row| {
        let [assignment, annotator, reported, consent, agreed_at] =
            columns.map(|column| column.map_or("", |column| row.cell(column).trim()));
        let note = PageNote {
            assignment: AssignmentId::parse(assignment)?,
            annotator: unguard(annotator).to_owned(),
            consent: (!consent.is_empty()).then(|| (consent.to_owned(), agreed_at.to_owned())),
            reports: reported.split_whitespace().filter_map(report).collect(),
        };
        (note.consent.is_some() || !note.reports.is_empty()).then_some(note)
    };
    Ok(table.rows().flatten().filter_map(note).collect())
}

fn report(text: &str) -> Option<(usize, ReportReason)> {
    let (place, reason) = text.split_once('=')?;
    let place = place.parse::<usize>().ok()?.checked_sub(1)?;
    Some((place, reason.parse().ok()?))
}
