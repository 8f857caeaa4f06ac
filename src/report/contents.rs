//! What the report shows: plain figures and tables.

use relata_tuples::forecast::Figures;
use serde::Serialize;

use super::forecast::ReliabilityForecast;
use crate::domain::ScoredItem;
use crate::domain::markup::{NO_FIGURE, Table, figure, latex, markdown, rounded, thousands};
use crate::review::Audit;

/// Everything that the report shows.
#[derive(Clone, Debug)]
pub(crate) struct Report {
    pub title: Option<String>,
    pub languages: Vec<LanguageReport>,
}

/// What reading the judgments cost, in all languages together.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct ReadingLosses {
    pub rows_set_aside: usize,
    /// Only of files: a study matches each spelling to an item that it has.
    pub spellings_merged: usize,
}

/// One language's part. Serialised, it is what `report --json` prints.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct LanguageReport {
    /// Unknown for files that do not name it.
    pub lang: Option<String>,
    pub name: String,
    /// The BCP 47 tag; empty if unknown.
    #[serde(skip)]
    pub tag: String,
    /// `pair` or `item`.
    #[serde(skip)]
    pub noun: &'static str,
    /// Those that have a score and are not dropped.
    #[serde(rename = "items", serialize_with = "length")]
    pub scored: Vec<ScoredItem>,
    pub tuples: usize,
    pub judgments: usize,
    pub judgments_per_tuple: f64,
    /// How many known people gave judgments that count.
    pub annotator_count: usize,
    /// Judgments that count and bear no name.
    pub unnamed_judgments: usize,
    #[serde(flatten)]
    pub losses: ReadingLosses,
    /// `counting` or `model`.
    pub method: String,
    pub reliability: Figures,
    /// Given where the model scores.
    pub model_reliability: Option<f64>,
    /// These are in neither half, nor in the forecast.
    pub adaptive_judgments: usize,
    /// The same without the flagged annotators, if there are any.
    pub without_flagged: Option<Figures>,
    /// Train, dev and test of the last split.
    pub split: Option<[usize; 3]>,
    pub forecast: Option<ReliabilityForecast>,
    pub annotators: Table,
    #[serde(skip)]
    pub agreement_footnote: Option<&'static str>,
    pub sources: Table,
    pub audit: Audit,
    pub baselines: Table,
    /// Reasons to read the figures with care.
    pub notes: Vec<String>,
    pub methods: String,
}

fn length<S: serde::Serializer>(items: &[ScoredItem], to: S) -> Result<S::Ok, S::Error> {
    items.len().serialize(to)
}

impl Report {
    /// What the table's asterisks mean, if it has any.
    pub(crate) fn footnote(&self) -> Option<&'static str> {
        let is_marked = self.languages.iter().any(|one| one.adaptive_judgments > 0);
        is_marked.then_some("* Of the balanced rounds alone: adaptive judgments cannot be halved.")
    }

    /// The table and its footnote in Markdown.
    pub(crate) fn markdown_table(&self) -> String {
        let footnote = self
            .footnote()
            .map(|text| format!("\n\n{}", markdown(text)));
        self.table().to_markdown() + &footnote.unwrap_or_default()
    }

    /// The table and its footnote in LaTeX.
    pub(crate) fn latex_table(&self) -> String {
        let footnote = self.footnote().map(|text| format!("\n\n{}", latex(text)));
        self.table().to_latex() + &footnote.unwrap_or_default()
    }

    /// The table by language, as a paper would print it.
    pub(crate) fn table(&self) -> Table {
        let known = |number: usize| match number {
            0 => NO_FIGURE.to_owned(),
            _ => thousands(number),
        };
        let row = |language: &LanguageReport| {
            let mark = if language.adaptive_judgments > 0 {
                "*"
            } else {
                ""
            };
            let halved = |found: Option<f64>| figure(found) + found.map_or("", |_| mark);
            let figures = [
                language.name.clone(),
                thousands(language.scored.len()),
                thousands(language.tuples),
                rounded(language.judgments_per_tuple),
                match (language.annotator_count, language.unnamed_judgments) {
                    (named @ 1.., 1..) => thousands(named) + "+",
                    (named, _) => known(named),
                },
                halved(language.reliability.split_half),
                halved(language.reliability.tuple_split),
                figure(language.model_reliability),
            ];
            let sizes = language.split.unwrap_or_default().map(known);
            figures.into_iter().chain(sizes).collect()
        };
        let is_pairs = self.languages.iter().all(|one| one.noun == "pair");
        let header = [
            "Language",
            if is_pairs { "Pairs" } else { "Items" },
            "Tuples",
            "Judgments per tuple",
            "Annotators",
            "Split-half",
            "By tuple",
            "Model",
            "Train",
            "Dev",
            "Test",
        ];
        Table::new(header, self.languages.iter().map(row)).without_empty_columns()
    }
}
