//! Finding the layout of one file of judgments.

use foldhash::HashSet;
use itertools::Itertools;
use strum::IntoEnumIterator;

use crate::answers::{
    Answer, AnswerFile, AnswerOptions, page_notes, read_general_layout, read_own_sheet,
    without_senders,
};
use crate::domain::person_key;
use crate::platforms::Platform;
use crate::table::{Input, ReadError};

/// Reads a file, or gives none if it is in no known layout. One without a usable row is an error.
pub(crate) fn recognise(
    input: &Input,
    options: &AnswerOptions,
) -> Result<Option<AnswerFile>, ReadError> {
    let pasted = without_senders(input)?;
    let input = pasted.as_ref().unwrap_or(input);
    // Platforms go before the general layouts, as their exports may also fit one.
    let found = (read_own_sheet(input, options).transpose())
        .or_else(|| Platform::iter().find_map(|platform| platform.read(input, options).transpose()))
        .or_else(|| read_general_layout(input, options).transpose());
    let Some(mut file) = found.transpose()? else {
        return Ok(None);
    };
    if file
        .answers()
        .next()
        .is_some_and(|answer| answer.assignment.is_some())
    {
        file.page_notes = page_notes(input)?;
    }
    file.saved_at = input.saved_at().cloned().or(file.saved_at);
    set_aside_hidden_drafts(&mut file, &input.hidden_sheets());
    finish(file, options).map(Some)
}

/// What a person can see on opening their workbook is what they meant to send.
fn set_aside_hidden_drafts(file: &mut AnswerFile, hidden: &[&str]) {
    if hidden.is_empty() {
        return;
    }
    let question = |answer: &Answer| {
        let items = answer.items.iter().copied().sorted();
        let items = answer.assignment.is_none().then(|| items.collect_vec());
        (answer.annotator.map(person_key), answer.assignment, items)
    };
    let is_hidden = |answer: &Answer| hidden.contains(&answer.sheet);
    let visible = file.answers().filter(|answer| !is_hidden(answer));
    let visible: HashSet<_> = visible.map(|answer| question(&answer)).collect();
    file.set_aside_where(
        "the row is on a hidden tab, and the answer on a visible tab counts in its place",
        |_, answer| is_hidden(answer) && visible.contains(&question(answer)),
    );
}

/// Whether the file has the columns of some layout, be its rows usable or not.
pub(crate) fn is_in_a_layout(input: &Input) -> bool {
    !matches!(recognise(input, &AnswerOptions::default()), Ok(None))
}

/// Refuses a file without a usable row, and adds the user's name for its source.
pub(crate) fn finish(
    mut file: AnswerFile,
    options: &AnswerOptions,
) -> Result<AnswerFile, ReadError> {
    file.summary.check_usable()?;
    if let Some(source) = &options.source {
        file.source = format!("{} {source}", file.source).trim().to_owned();
    }
    Ok(file)
}

/// The error for a file in no known layout.
pub(crate) fn refusal(input: &Input, options: &AnswerOptions) -> ReadError {
    let headers = input.likely_headers().unwrap_or_default();
    let headers: Vec<&str> = headers.iter().map(String::as_str).collect();
    input.unrecognised(options.columns.why_unrecognised(&headers))
}
