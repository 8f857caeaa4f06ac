//! Storing one batch as assignments.

use std::sync::Arc;

use foldhash::HashMap;
use itertools::Itertools;

use crate::domain::{Annotator, Batch, Channel, Item, Purpose, QuestionCode, RoundKind, Task};
use crate::handout::allocation::PlannedTask;
use crate::study::{NewAssignment, PooledTuple, Study, StudyError};

pub(super) struct Recorder<'a> {
    pub study: &'a Study,
    pub lang: &'a str,
    pub pool: &'a [PooledTuple],
    pub items: &'a HashMap<u32, Arc<Item>>,
    /// Of the items' texts.
    pub digests: HashMap<u32, u64>,
    pub channel: Channel,
}

impl Recorder<'_> {
    pub(crate) fn record(
        &self,
        stem: &str,
        name: Option<&str>,
        tasks: &[PlannedTask],
    ) -> Result<Batch, StudyError> {
        let study = self.study;
        let annotator = name
            .map(|name| study.annotator_row(Annotator::OWN_SOURCE, name))
            .transpose()?;
        let (batch, batch_name) = study.add_batch(stem)?;
        // A check bears the kind of the tuples around it, so that nothing gives it away.
        let kinds = tasks.iter().filter(|task| task.purpose != Purpose::Test);
        let mut kinds = kinds.map(|task| self.pool[task.tuple].kind);
        let mut kind_around = kinds
            .find(|&kind| kind != RoundKind::Practice)
            .unwrap_or(RoundKind::Balanced);
        let record = |task: &PlannedTask| {
            let pooled = &self.pool[task.tuple];
            if task.purpose == Purpose::Normal && !pooled.is_practice() {
                kind_around = pooled.kind;
            }
            let mut earlier = task.resent.map(|row| (row, task.places.clone()));
            if let Some(annotator) = annotator.filter(|_| earlier.is_none()) {
                earlier = study.withdrawn_assignment(pooled.tuple.row, annotator, task.purpose)?;
            }
            let (resent, places) = earlier.unzip();
            let row = match resent {
                Some(row) => study
                    .resend_assignment(row, batch, self.channel)
                    .map(|()| row)?,
                None => study.add_assignment(&NewAssignment {
                    tuple: pooled.tuple.row,
                    annotator,
                    batch: Some(batch),
                    places: task.places.clone(),
                    channel: self.channel,
                    purpose: task.purpose,
                    held_until: None,
                })?,
            };
            let shown = places
                .as_ref()
                .unwrap_or(&task.places)
                .show(&pooled.tuple.items);
            let digests = shown.iter().map(|item| self.digests[item]).collect_vec();
            let question = QuestionCode::new(&digests, task.purpose, !pooled.is_scored());
            Ok(Task {
                assignment: match resent {
                    Some(_) => study.assignment_id(row)?,
                    None => study.issue_id(row, question)?,
                },
                round_kind: match task.purpose {
                    Purpose::Normal => pooled.kind,
                    Purpose::Test | Purpose::Repeat => kind_around,
                },
                items: shown
                    .iter()
                    .map(|item| Arc::clone(&self.items[item]))
                    .collect(),
            })
        };
        Ok(Batch {
            name: batch_name,
            lang: self.lang.to_owned(),
            annotator: name.map(String::from),
            tasks: tasks
                .iter()
                .map(record)
                .collect::<Result<_, StudyError>>()?,
        })
    }
}
