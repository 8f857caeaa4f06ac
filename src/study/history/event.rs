//! What steps did to a language, and with which settings.
//!
//! Events are stored as JSON, so a field that is added later needs a default. A setting whose type
//! belongs to a feature is held as the text that the type prints and parses.

use std::collections::BTreeMap;

use relata_tuples::simulate::recipes::Recipe;
use serde::{Deserialize, Serialize};

use crate::domain::RoundKind;
use crate::measures::MeasureKind;
use crate::study::{Study, StudyError};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", content = "settings", rename_all = "kebab-case")]
pub(crate) enum Event {
    AddText(AddedTextEvent),
    AddItems(AddedItemsEvent),
    Pair(PairingEvent),
    Curate(CurationEvent),
    Plan(PlanEvent),
    Tuples(RoundEvent),
    Practice(PracticeEvent),
    Split(SplitEvent),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct AddedTextEvent {
    pub source: String,
    /// Sentences before the cleaning.
    pub found: usize,
    pub sentences: usize,
    pub min_words: usize,
    pub max_words: usize,
    pub masked: bool,
    /// It took the place of all that the source gave before.
    #[serde(default)]
    pub replaces: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct AddedItemsEvent {
    pub source: String,
    pub items: usize,
    pub masked: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PairingEvent {
    pub pairs: usize,
    /// Earlier pairs that gave way to these.
    pub replaced: usize,
    pub seed: u64,
    pub measure: MeasureKind,
    pub model: Option<String>,
    pub levels: Option<String>,
    pub sample: Option<usize>,
    pub edges: BandEdges,
    /// By the heuristic's name.
    pub shares: BTreeMap<String, f64>,
    pub shared_words: Option<String>,
}

/// The estimate at which each band starts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct BandEdges {
    pub high: f64,
    pub medium: f64,
    pub low: f64,
}

/// Pairs changed by the sheets from before the judging.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct CurationEvent {
    pub dropped: usize,
    pub corrected: usize,
    pub paraphrases: usize,
}

/// The recipe that later rounds follow.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PlanEvent {
    pub recipe: Recipe,
    pub judgments_per_pair: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RoundEvent {
    pub kind: RoundKind,
    pub size: usize,
    pub factor: f64,
    pub seed: u64,
    pub per_tuple: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PracticeEvent {
    pub count: usize,
    pub size: usize,
    pub seed: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SplitEvent {
    /// The language's code in the release.
    pub code: Option<String>,
    pub ratios: String,
    pub group: String,
    /// The grouping, if the user chose it.
    pub group_given: Option<String>,
    /// Items of dev and test with a near-copy of a sentence in an earlier set.
    #[serde(default)]
    pub with_near_copy: usize,
    /// Items of dev and test with a document in common with an earlier set.
    #[serde(default)]
    pub with_shared_document: usize,
    pub drop_bridges: bool,
    pub seed: u64,
    pub method: Option<String>,
    /// Of train, dev and test.
    pub sizes: [usize; 3],
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RecordedEvent {
    pub step: u32,
    pub event: Event,
    /// The version of relata that ran the step.
    pub version: String,
}

impl Study {
    /// Adds an event to the step under way. The caller holds the study's lock.
    pub(crate) fn record(&self, lang: &str, event: &Event) -> Result<(), StudyError> {
        let json = serde_json::to_string(event).expect("events have only text for keys");
        let sql = "INSERT INTO event (step_id, lang, kind, settings)
                   SELECT id, ?1, ?2 ->> 'kind', ?2 -> 'settings' FROM temp.current_step";
        self.write(|| self.execute(sql, (lang, json)).map(drop))
    }

    /// A language's events, oldest first. Those of undone steps are gone.
    pub(crate) fn events(&self, lang: &str) -> Result<Vec<RecordedEvent>, StudyError> {
        let sql = "SELECT step_id, json_object('kind', kind, 'settings', json(settings)), version
                   FROM event JOIN step ON step.id = step_id WHERE lang = ? ORDER BY event.id";
        self.rows(sql, [lang], |row| {
            let event = serde_json::from_str(row.get_ref(1)?.as_str()?);
            Ok(RecordedEvent {
                step: row.get(0)?,
                event: event.map_err(rusqlite::types::FromSqlError::other)?,
                version: row.get(2)?,
            })
        })
    }

    /// The plan that was saved last for a language.
    pub(crate) fn plan(&self, lang: &str) -> Result<Option<PlanEvent>, StudyError> {
        let mut newest_first = self.events(lang)?.into_iter().rev();
        Ok(newest_first.find_map(|recorded| match recorded.event {
            Event::Plan(plan) => Some(plan),
            _ => None,
        }))
    }

    /// The method of a language's last split. Counting holds only until a round is added, which may
    /// be too thin for it.
    pub(in crate::study) fn released_by(&self, lang: &str) -> Result<Option<String>, StudyError> {
        let events = self.events(lang)?.into_iter();
        Ok(events.fold(None, |method, recorded| match recorded.event {
            Event::Split(split) => split.method,
            Event::Tuples(_) => method.filter(|method| method != "counting"),
            _ => method,
        }))
    }

    /// The pairings of a language, oldest first, without those whose pairs were all replaced.
    pub(crate) fn pairings(&self, lang: &str) -> Result<Vec<PairingEvent>, StudyError> {
        // Steps of format 1 have no journal, so their counts must tell.
        let lost_its_pairs = "
            SELECT count(*) > 0 AND count(item.id) = 0
            FROM added_rows LEFT JOIN item ON item.id BETWEEN first_key AND last_key AND +lang = ?
            WHERE step_id = ? AND table_name = 'item'";
        let (mut pairings, mut pairs) = (Vec::new(), 0_usize);
        for RecordedEvent { step, event, .. } in self.events(lang)? {
            let Event::Pair(pairing) = event else {
                continue;
            };
            if pairing.replaced >= pairs {
                pairings.clear();
            }
            pairs = pairs.saturating_sub(pairing.replaced) + pairing.pairs;
            if pairing.pairs > 0 && !self.value::<bool>(lost_its_pairs, (lang, step))? {
                pairings.push(pairing);
            }
        }
        Ok(pairings)
    }
}
