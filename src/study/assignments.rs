//! Tuples handed out, and the batches that they went in.

use super::{Study, StudyError};
use crate::domain::{Channel, Places, Purpose};

/// An assignment to store. Tuple, annotator and batch are rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct NewAssignment {
    pub tuple: u32,
    pub annotator: Option<u32>,
    pub batch: Option<u32>,
    pub places: Places,
    pub channel: Channel,
    pub purpose: Purpose,
    /// Unix seconds after which it no longer holds its tuple, if it is still unanswered.
    pub held_until: Option<i64>,
}

impl NewAssignment {
    /// Whether a platform gives it to as many people as its tuple needs.
    pub(crate) fn is_shared(&self) -> bool {
        self.annotator.is_none() && self.channel.is_platform()
    }

    /// Whether its annotator saw it on the site and chose to pass.
    pub(crate) fn was_skipped(&self) -> bool {
        self.channel == Channel::Site && self.held_until == Some(0)
    }
}

/// An assignment in the study.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Assignment {
    pub row: u32,
    pub given: NewAssignment,
    pub answered: bool,
    /// Whether it keeps others from being given its share of the tuple: it is unanswered, its
    /// time has not run out, and its annotator is not excluded. A shared one holds on once answered.
    pub holds: bool,
}

/// One person's part in one batch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Workload {
    /// None for judgments that bear no name.
    pub annotator: Option<u32>,
    /// The batch's name; for work outside any, `site` or the name of the imported file.
    pub batch: String,
    pub sent: usize,
    /// Standing judgments, which include the two below.
    pub judgments: usize,
    pub halves: usize,
    /// On practice, test questions and repeats.
    pub unscored: usize,
}

impl Study {
    /// Records that a tuple is handed out, and gives the assignment's row.
    pub(crate) fn add_assignment(&self, new: &NewAssignment) -> Result<u32, StudyError> {
        self.insert(
            "INSERT INTO assignment (tuple_id, annotator_id, batch_id, places, channel, purpose, held_until)
             VALUES (?, ?, ?, ?, ?, ?, ?)",
            (new.tuple, new.annotator, new.batch, &new.places, new.channel, new.purpose, new.held_until),
        )
    }

    /// The row and the order of an unanswered assignment like this one, whose export was undone.
    /// Sending that again makes the old sheet and the new count as one.
    pub(crate) fn withdrawn_assignment(
        &self,
        tuple: u32,
        annotator: u32,
        purpose: Purpose,
    ) -> Result<Option<(u32, Places)>, StudyError> {
        let sql = "SELECT id, places FROM assignment
                   WHERE tuple_id = ? AND +annotator_id = ? AND purpose = ? AND withdrawn
                     AND NOT EXISTS (SELECT 1 FROM standing_judgment WHERE assignment_id = assignment.id)";
        Ok(self
            .rows(sql, (tuple, annotator, purpose), |row| row.try_into())?
            .pop())
    }

    /// The row of the newest assignment, which changes whenever anything is handed out.
    pub(crate) fn newest_assignment(&self) -> Result<Option<u32>, StudyError> {
        self.value("SELECT max(id) FROM assignment", [])
    }

    /// A language's assignments, in ascending order of row.
    pub(crate) fn assignments(&self, lang: &str) -> Result<Vec<Assignment>, StudyError> {
        let sql = "SELECT assignment.id, tuple_id, annotator_id, batch_id, places, channel, purpose, held_until,
                          EXISTS (SELECT 1 FROM standing_judgment WHERE assignment_id = assignment.id),
                          coalesce(held_until > unixepoch(), 1)
                          AND coalesce(annotator_id, 0) NOT IN (SELECT annotator_id FROM excluded_in_language WHERE lang = ?1)
                   FROM standing_assignment AS assignment
                   JOIN tuple ON tuple.id = tuple_id JOIN round ON round.id = round_id
                   WHERE lang = ?1 ORDER BY assignment.id";
        self.rows(sql, [lang], |row| {
            let given = NewAssignment {
                tuple: row.get(1)?,
                annotator: row.get(2)?,
                batch: row.get(3)?,
                places: row.get(4)?,
                channel: row.get(5)?,
                purpose: row.get(6)?,
                held_until: row.get(7)?,
            };
            let answered: bool = row.get(8)?;
            Ok(Assignment {
                row: row.get(0)?,
                holds: (!answered || given.is_shared()) && row.get(9)?,
                given,
                answered,
            })
        })
    }

    /// Lets others have an unanswered assignment's tuple. A late answer is still kept.
    pub(crate) fn release_assignment(&self, row: u32) -> Result<(), StudyError> {
        self.execute("UPDATE assignment SET held_until = 0 WHERE id = ?", [row])?;
        Ok(())
    }

    /// Records that an unanswered assignment goes out again, in another batch.
    pub(crate) fn resend_assignment(
        &self,
        row: u32,
        batch: u32,
        channel: Channel,
    ) -> Result<(), StudyError> {
        let sql =
            "UPDATE assignment SET batch_id = ?, channel = ?, held_until = NULL, withdrawn = 0
                   WHERE id = ?";
        self.execute(sql, (batch, channel, row))?;
        Ok(())
    }

    /// Starts a batch named `stem`, or if that is taken `stem-2`, `stem-3` and so on.
    /// Gives its row and its name.
    pub(crate) fn add_batch(&self, stem: &str) -> Result<(u32, String), StudyError> {
        self.write(|| {
            let mut number: u32 =
                self.value("SELECT count(*) FROM batch WHERE stem = ?", [stem])?;
            loop {
                number += 1;
                let name = match number {
                    1 => stem.to_owned(),
                    _ => format!("{stem}-{number}"),
                };
                let sql = "SELECT EXISTS (SELECT 1 FROM batch WHERE name = ?)";
                if !self.value::<bool>(sql, [&name])? {
                    let sql = "INSERT INTO batch (name, stem) VALUES (?, ?)";
                    return Ok((self.insert(sql, (&name, stem))?, name));
                }
            }
        })
    }

    /// What each person was sent and has judged in a language, batch by batch.
    pub(crate) fn workloads(&self, lang: &str) -> Result<Vec<Workload>, StudyError> {
        let sql = "
            SELECT annotator, label, sum(sent), sum(1 - sent), sum(half), sum(unscored) FROM (
                SELECT annotator_id AS annotator, batch.name AS label, batch_id AS batch,
                       1 AS sent, 0 AS half, 0 AS unscored
                FROM standing_assignment JOIN batch ON batch.id = batch_id
                JOIN tuple ON tuple.id = tuple_id JOIN round ON round.id = round_id
                WHERE lang = ?1 AND annotator_id IS NOT NULL
                UNION ALL
                SELECT judgment.annotator_id, coalesce(batch.name, channel, import.file, 'site'),
                       batch_id, 0, best IS NULL OR worst IS NULL,
                       round.kind = 'practice' OR coalesce(purpose, 'normal') != 'normal'
                FROM standing_judgment AS judgment
                JOIN tuple ON tuple.id = judgment.tuple_id JOIN round ON round.id = round_id
                LEFT JOIN assignment ON assignment.id = assignment_id
                LEFT JOIN batch ON batch.id = batch_id
                LEFT JOIN import ON import.id = import_id
                WHERE lang = ?1
            )
            GROUP BY annotator, batch, label
            ORDER BY annotator NULLS LAST, batch NULLS LAST, label";
        self.rows(sql, [lang], |row| {
            Ok(Workload {
                annotator: row.get(0)?,
                batch: row.get(1)?,
                sent: row.get(2)?,
                judgments: row.get(3)?,
                halves: row.get(4)?,
                unscored: row.get(5)?,
            })
        })
    }
}
