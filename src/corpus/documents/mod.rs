//! Reads raw text as documents: a text file is one, and so is each row of a table.

mod folder;
mod layouts;
mod rows;

use std::borrow::Cow;
use std::path::Path;

use crate::domain::markup::and_more;
use crate::domain::{Argument, Document, DocumentOrigin, Progress};
use crate::table::study_files::is_study_file;
use crate::table::{Column, Data, ReadError, ReadOptions, Shape, lines, shape};

/// The columns to take from a table.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct DocumentColumns {
    /// If not given, a column with an evident name such as `text`.
    pub text: Option<Column>,
    pub headline: Option<Column>,
    pub group: Option<Column>,
    /// The step has no arguments by which the user could name columns.
    pub are_fixed: bool,
}

impl DocumentColumns {
    fn given(&self) -> impl Iterator<Item = &Column> {
        self.text.iter().chain(&self.headline).chain(&self.group)
    }
}

/// The documents of all the files, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Documents {
    pub documents: Vec<Document>,
    /// What was assumed or left out, a line each.
    pub notes: Vec<String>,
}

/// How many files get a line that says how they were read.
const MOST_ACCOUNTS: usize = 5;
const TABLE_ENDINGS: [&str; 6] = ["csv", "tsv", "tab", "jsonl", "ndjson", "json"];

/// Reads files, folders of them, and `-` for standard input.
pub(crate) fn read_documents(
    given: &[Data],
    columns: &DocumentColumns,
    options: &ReadOptions,
    progress: &dyn Progress,
) -> Result<Documents, ReadError> {
    let mut read = Documents::default();
    let mut files = Vec::new();
    for data in given {
        let Some(path) = data.path() else {
            files.push((Cow::Borrowed(data), true));
            continue;
        };
        if path.is_dir() {
            let found = folder::text_files(path, options, &mut read.notes)?;
            files.extend(
                found
                    .into_iter()
                    .map(|file| (Cow::Owned(file.into()), false)),
            );
        } else if is_study_file(path) {
            let problem = "this is one of a study's own files, not text to pair; leave it out";
            return Err(ReadError::in_file(path.display(), problem));
        } else if folder::is_formatted(path) {
            let problem = "this is not plain text; save it as a .txt file or a table";
            return Err(ReadError::in_file(path.display(), problem));
        } else {
            files.push((Cow::Borrowed(data), true));
        }
    }

    progress.start("Reading", Some(files.len() as u64));
    let names_columns = columns.given().next().is_some();
    let mut tables = rows::Reader::new(columns);
    let (mut any_table, mut accounts) = (false, Vec::new());
    for (data, is_named) in &files {
        let (input, path) = (data.open(options)?, data.name());
        // Text files may stand beside the tables that the columns are meant for.
        let must_be_table =
            names_columns && *is_named && (files.len() == 1 || !has_ending(path, &["txt", "md"]));
        let is_table = must_be_table || input.is_json() || input.is_workbook();
        if !is_table && let Some((documents, taken)) = layouts::read(input.name(), input.text()?)? {
            accounts.push(format!("{}: read {taken}", input.name()));
            read.documents.extend(documents);
        } else if is_table
            || has_ending(path, &TABLE_ENDINGS)
            || opens_like_table(input.text()?)
            || shape(&input)? == Shape::Table
        {
            any_table = true;
            accounts.push(tables.read(&input, &mut read.documents)?);
        } else {
            read.documents.push(Document {
                origin: DocumentOrigin {
                    name: input.name().to_owned(),
                    link: None,
                },
                text: input.text()?.to_owned(),
                ..Document::default()
            });
        }
        progress.advance(1);
    }
    if names_columns && !any_table {
        read.notes.push(format!(
            "no file is a table, so {}, {} and {} had no effect",
            Argument::Column,
            Argument::Headline,
            Argument::Group
        ));
    }
    let more =
        and_more(accounts.len(), MOST_ACCOUNTS).map(|more| format!("{more} files of this kind"));
    accounts.truncate(MOST_ACCOUNTS);
    read.notes
        .extend(accounts.into_iter().chain(more).chain(tables.notes()));
    for document in &mut read.documents {
        tidy(&mut document.text);
        document.headline.iter_mut().for_each(tidy);
    }
    Ok(read)
}

/// Tweets and text from the web write `&` as `&amp;`, and so on. Pasted text holds byte order
/// marks, which nobody sees and many programs garble.
fn tidy(text: &mut String) {
    if let Cow::Owned(decoded) = html_escape::decode_html_entities(text.as_str()) {
        *text = decoded;
    }
    if text.contains('\u{feff}') {
        *text = text.replace('\u{feff}', "");
    }
}

fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|found| {
        endings
            .iter()
            .any(|ending| found.eq_ignore_ascii_case(ending))
    })
}

/// For standard input and tables saved as `.txt`: a row of short labels above another row.
fn opens_like_table(text: &str) -> bool {
    let mut lines = lines(text)
        .map(|(_, line)| line.trim())
        .filter(|line| !line.is_empty());
    let Some(first) = lines.next() else {
        return false;
    };
    let second = lines.next().unwrap_or_default();
    let is_label = |cell: &str| {
        cell.split(' ').count() <= 3
            && !cell.starts_with(' ')
            && !cell.chars().all(char::is_numeric)
            && cell
                .chars()
                .all(|c| c.is_alphanumeric() || " _-\"".contains(c))
    };
    ['\t', ',', ';'].into_iter().any(|separator| {
        first.contains(separator)
            && second.contains(separator)
            && first
                .split(separator)
                .enumerate()
                .all(|(at, cell)| is_label(cell) || at == 0 && cell.is_empty())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_is_told_from_prose_by_its_first_lines() {
        for table in ["id\tstory\n1\tIt rained.", ",\"body text\"\n0,It rained."] {
            assert!(opens_like_table(table), "{table}");
        }
        for prose in [
            "Lagos, Monday\nIt rained, hard.",
            "1,000 dead\nOr 2,000.",
            "\tOne\n\tTwo",
            "",
        ] {
            assert!(!opens_like_table(prose), "{prose}");
        }
    }
}
