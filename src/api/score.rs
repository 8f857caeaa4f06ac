//! Judgments to scores.

use std::io::{self, Write};

use relata_tuples::counting::Counts;

use super::options::named;
use super::{Error, Judgments};
use crate::domain::{Argument, Evidence, Item};
use crate::language::UNDETERMINED;
use crate::scoring::{self, Method, ScoreOptions, ScoreRow};

/// The scores of one language.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scores {
    /// The language's code, where it is known.
    pub lang: Option<String>,
    /// How the choices became scores.
    pub method: Method,
    /// Highest first, and items that nobody judged last. A study's dropped items are left out.
    pub rows: Vec<Score>,
    /// Reasons to read the scores with care.
    pub notes: Vec<String>,
}

/// An item with its score.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Score {
    /// What was scored.
    pub item: Item,
    /// None for an item that nobody judged.
    pub score: Option<f64>,
    /// The ends of the model's 95% interval.
    pub interval: Option<[f64; 2]>,
    /// How often it was chosen as best.
    pub best: u32,
    /// How often it was chosen as worst.
    pub worst: u32,
    /// How often it was shown.
    pub shown: u32,
}

impl ScoreOptions {
    /// The method and the scale that have these names on the command line.
    pub fn named(method: Option<&str>, scale: Option<&str>) -> Result<Self, Error> {
        Ok(Self {
            method: named(Argument::Method, method)?,
            scale: named(Argument::Scale, scale)?.unwrap_or_default(),
        })
    }
}

/// Scores each language, as `relata score` does.
pub fn score(judgments: &Judgments, options: &ScoreOptions) -> Vec<Scores> {
    let owned = |row: ScoreRow<'_>| Score {
        item: row.item.clone(),
        score: row.score,
        interval: row.interval,
        best: row.counts.best,
        worst: row.counts.worst,
        shown: row.counts.shown,
    };
    let of_language = |(place, evidence): (usize, &Evidence)| {
        let scores = scoring::score(evidence, options);
        let ranked = scores.ranked(&evidence.items, None).into_iter();
        let kept = ranked.filter(|row| row.item.dropped.is_none());
        let mut rows: Vec<Score> = kept.map(owned).collect();
        if let Some((edits, language)) = judgments.edits.get(place) {
            edits.apply_with_ids(rows.iter_mut().map(|row| &mut row.item), language);
        }
        Scores {
            lang: evidence.lang.clone(),
            method: scores.method,
            rows,
            notes: scores.notes.iter().map(ToString::to_string).collect(),
        }
    };
    judgments
        .languages
        .iter()
        .enumerate()
        .map(of_language)
        .collect()
}

/// Writes the CSV table that `relata score` prints.
pub fn write_scores(output: impl Write, languages: &[Scores]) -> io::Result<()> {
    let mut rows = Vec::new();
    for scores in languages {
        let lang = scores.lang.as_deref().unwrap_or(UNDETERMINED);
        rows.extend(scores.rows.iter().map(|row| ScoreRow {
            item: &row.item,
            score: row.score,
            interval: row.interval,
            counts: Counts {
                best: row.best,
                worst: row.worst,
                shown: row.shown,
            },
            lang: (languages.len() > 1).then_some(lang),
            origins: None,
        }));
    }
    scoring::write_scores(output, &rows)
}
