//! Takes a document from each row of a table.

use indexmap::IndexSet;

use super::DocumentColumns;
use crate::domain::markup::{count, thousands};
use crate::domain::{Argument, Document, DocumentOrigin};
use crate::table::{
    Choice, Column, Input, ReadError, Table, account, ask, column_names, header_key, likely_table,
    likely_texts, table_naming,
};

/// Evident names of columns, the likeliest first.
const TEXT: [&str; 10] = [
    "text",
    "body",
    "content",
    "article",
    "sentence",
    "sentences",
    "lead",
    "comment",
    "docstring",
    "tweet",
];
const HEADLINE: [&str; 2] = ["headline", "title"];
const LINK: [&str; 3] = ["url", "link", "uri"];

/// Reads tables in turn, and remembers what it assumed.
pub(super) struct Reader<'a> {
    columns: &'a DocumentColumns,
    notes: IndexSet<String>,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(columns: &'a DocumentColumns) -> Self {
        Self {
            columns,
            notes: IndexSet::new(),
        }
    }

    /// Adds the table's documents, and says what it took for what.
    pub(crate) fn read(
        &mut self,
        input: &Input,
        documents: &mut Vec<Document>,
    ) -> Result<String, ReadError> {
        let columns = self.columns;
        let is_known = |cells: &[&str]| cells.iter().any(|cell| TEXT.contains(&&*header_key(cell)));
        let table = match table_naming(input, columns.given())? {
            Some(table) => table,
            None => input
                .table(is_known)?
                .map_or_else(|| likely_table(input), Ok)?,
        };
        let named = |column: &Option<Column>, argument| match column {
            None => Ok(None),
            Some(column) => match column.find(&table)? {
                None => Err(self.ask(&table, &column.is_absent(), argument)),
                found => Ok(found),
            },
        };
        let text = named(&columns.text, Argument::Column)?;
        let Some(text) = text.map_or_else(|| table.find(&TEXT), |text| Ok(Some(text)))? else {
            if table
                .column("sentence1")
                .and(table.column("sentence2"))
                .is_some()
            {
                return Err(input.error(format!(
                    "these are pairs already, which `relata add {}` takes as they are; to pair the \
                     sentences of one column afresh, name it with {}",
                    Argument::Items,
                    Argument::Column
                )));
            }
            let problem = match table.headers().len() {
                1 => "a file without columns needs a name that ends in .txt",
                _ => "no column is known to hold the text",
            };
            return Err(self.ask(&table, problem, Argument::Column));
        };
        let headline = named(&columns.headline, Argument::Headline)?;
        let group = named(&columns.group, Argument::Group)?;
        let link = first_of(&table, &LINK);
        self.note_unread_headline(&table, text);

        let (before, mut empty_rows) = (documents.len(), 0);
        for row in table.rows() {
            let row = row?;
            table.check_width(&row)?;
            let filled = |column: Option<usize>| row.filled(column?).map(str::to_owned);
            let document = Document {
                origin: DocumentOrigin {
                    name: format!("{}:{}", table.name(), row.number()),
                    link: filled(link),
                },
                headline: filled(headline),
                text: filled(Some(text)).unwrap_or_default(),
                group: filled(group),
            };
            if document.text.is_empty() && document.headline.is_none() {
                empty_rows += 1;
            } else {
                documents.push(document);
            }
        }
        let mut taken = count(documents.len() - before, "row");
        for (what, column) in [
            ("text", Some(text)),
            ("headlines", headline),
            ("groups", group),
        ] {
            if let Some(column) = column {
                taken += &format!(", {what} from {}", column_names(&table, &[column]));
            }
        }
        if empty_rows > 0 {
            taken += &format!("; rows without text: {}", thousands(empty_rows));
        }
        Ok(account(input, &table, taken, 0))
    }

    /// Offers for `argument` the columns of text that no other has named.
    fn ask(&self, table: &Table, problem: &str, argument: Argument) -> ReadError {
        const MOST_CHOICES: usize = 3;
        if self.columns.are_fixed {
            return ask(
                table,
                "no column is known to hold the text; head it \"text\"",
                &[],
            );
        }
        let named = [
            &self.columns.text,
            &self.columns.headline,
            &self.columns.group,
        ];
        let taken = named.map(|column| column.as_ref()?.find(table).ok()?);
        let mut places = likely_texts(table).unwrap_or_default();
        places.retain(|&place| !taken.contains(&Some(place)));
        let choices =
            places.iter().take(MOST_CHOICES).map(|&place| {
                Choice::new(format_args!("{} is meant", column_names(table, &[place])))
                    .with_columns(argument, table, &[place])
            });
        let problem = format!("{problem}; name a column with {argument}");
        ask(table, problem, &Vec::from_iter(choices))
    }

    fn note_unread_headline(&mut self, table: &Table, text: usize) {
        let unused = first_of(table, &HEADLINE)
            .filter(|&column| column != text && self.columns.headline.is_none());
        if let Some(column) = unused {
            let name = &table.headers()[column];
            self.notes.insert(format!(
                "the column {name:?} was not read; with {}, headlines and their leads make \
                 related pairs",
                Argument::Headline.set_to(format_args!("{name:?}"))
            ));
        }
    }

    pub(crate) fn notes(self) -> impl Iterator<Item = String> {
        self.notes.into_iter()
    }
}

fn first_of(table: &Table, names: &[&str]) -> Option<usize> {
    names.iter().find_map(|name| table.column(name))
}
