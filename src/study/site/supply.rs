//! The pool as the site asks about it: one tuple at a time.

use itertools::Itertools;
use relata_tuples::Tuple;
use rusqlite::Row;
use strum::IntoEnumIterator;

use crate::domain::Channel;
use crate::study::columns::Packed;
use crate::study::{Study, StudyError};

/// [`crate::study::PooledTuple::lacking`] for a `tuple` of a `round`, but perhaps below 0.
const LACKING: &str = "wanted -
    (SELECT count(*) FROM standing_judgment AS judgment
     LEFT JOIN assignment ON assignment.id = assignment_id
     WHERE judgment.tuple_id = tuple.id AND coalesce(purpose, 'normal') = 'normal'
       AND coalesce(judgment.annotator_id, 0) NOT IN (SELECT annotator_id FROM excluded_in_language WHERE lang = ?1))";

/// After [`LACKING`], whether [`crate::study::PooledTuple::unclaimed`] is above 0, leaving aside
/// dropped items, on which only the whole pool can decide.
fn is_more_than_awaited() -> String {
    let platforms = Channel::iter().filter(|channel| channel.is_platform());
    let platforms = platforms.map(|channel| format!("'{channel}'")).join(", ");
    format!(
        ">
    (SELECT count(*) FROM assignment
     WHERE tuple_id = tuple.id AND purpose = 'normal' AND coalesce(held_until > unixepoch(), 1)
       AND coalesce(annotator_id, 0) NOT IN (SELECT annotator_id FROM excluded_in_language WHERE lang = ?1)
       AND NOT EXISTS (SELECT 1 FROM standing_judgment WHERE assignment_id = assignment.id))
    AND NOT EXISTS (SELECT 1 FROM assignment
                    WHERE tuple_id = tuple.id AND +annotator_id IS NULL AND purpose = 'normal'
                      AND channel IN ({platforms})
                      AND coalesce(held_until > unixepoch(), 1))"
    )
}

/// Whether annotator `?2` has neither been given `tuple` nor judged it. The `+` keeps SQLite on
/// the tuple's few assignments, and off the annotator's many.
const IS_NEW: &str = "
    NOT EXISTS (SELECT 1 FROM assignment WHERE tuple_id = tuple.id AND +annotator_id = ?2 AND NOT withdrawn)
    AND NOT EXISTS (SELECT 1 FROM standing_judgment WHERE tuple_id = tuple.id AND +annotator_id = ?2)";

/// A tuple that might be handed out.
#[derive(Clone, Debug)]
pub(crate) struct OfferedTuple {
    pub row: u32,
    pub items: Tuple,
}

fn candidate(row: &Row<'_>) -> rusqlite::Result<OfferedTuple> {
    Ok(OfferedTuple {
        row: row.get(0)?,
        items: row.get::<_, Packed>(1)?.0,
    })
}

impl Study {
    pub(crate) fn has_tuples(&self, lang: &str) -> Result<bool, StudyError> {
        let sql = "SELECT EXISTS (SELECT 1 FROM round CROSS JOIN tuple ON round_id = round.id
                                  WHERE lang = ? AND NOT round.withdrawn)";
        self.value(sql, [lang])
    }

    pub(crate) fn has_items(&self, lang: &str) -> Result<bool, StudyError> {
        let sql = "SELECT EXISTS (SELECT 1 FROM item WHERE lang = ? AND dropped IS NULL)";
        self.value(sql, [lang])
    }

    /// A language's first tuple that is no test question and has no dropped item.
    pub(crate) fn sample_tuple(&self, lang: &str) -> Result<Option<OfferedTuple>, StudyError> {
        let sql = "SELECT tuple.id, items FROM round CROSS JOIN tuple ON round_id = round.id
                   WHERE lang = ? AND NOT round.withdrawn
                     AND known_best IS NULL AND known_worst IS NULL LIMIT 100";
        let dropped = self.dropped_item_rows()?;
        let mut tuples = self.rows(sql, [lang], candidate)?.into_iter();
        Ok(tuples.find(|tuple| !tuple.items.iter().any(|item| dropped.contains(item))))
    }

    /// The rows of every language's dropped items, in ascending order.
    pub(crate) fn dropped_item_rows(&self) -> Result<Vec<u32>, StudyError> {
        let sql =
            "SELECT id FROM item INDEXED BY dropped_item WHERE dropped IS NOT NULL ORDER BY id";
        self.rows(sql, [], |row| row.get(0))
    }

    /// The tuple in `row` if it wants a judgment that is with nobody, and whether it is new to a
    /// person.
    pub(crate) fn tuple_with_room(
        &self,
        lang: &str,
        annotator: u32,
        row: u32,
    ) -> Result<Option<(OfferedTuple, bool)>, StudyError> {
        let sql = format!(
            "SELECT tuple.id, items, {IS_NEW} FROM tuple JOIN round ON round.id = round_id
             WHERE tuple.id = ?3 AND lang = ?1 AND kind != 'practice'
               AND {LACKING} {}",
            is_more_than_awaited()
        );
        self.first_row(&sql, (lang, annotator, row), |row| {
            Ok((candidate(row)?, row.get(2)?))
        })
    }

    /// The tuples of the holds that ran out between two times, in Unix seconds.
    pub(crate) fn tuples_abandoned(&self, from: i64, to: i64) -> Result<Vec<u32>, StudyError> {
        let sql = "SELECT tuple_id FROM assignment WHERE held_until BETWEEN ? AND ?
                   AND NOT EXISTS (SELECT 1 FROM judgment WHERE assignment_id = assignment.id)";
        self.rows(sql, (from, to), |row| row.get(0))
    }

    /// The practice tuples that a person has not had, in order.
    pub(crate) fn practice_left(
        &self,
        lang: &str,
        annotator: u32,
    ) -> Result<Vec<OfferedTuple>, StudyError> {
        let sql = format!(
            "SELECT tuple.id, items FROM round CROSS JOIN tuple ON round_id = round.id
             WHERE lang = ?1 AND kind = 'practice' AND wanted > 0
               AND known_best IS NULL AND known_worst IS NULL AND {IS_NEW} ORDER BY tuple.id"
        );
        self.rows(&sql, (lang, annotator), candidate)
    }

    pub(crate) fn is_test_question(&self, tuple: u32) -> Result<bool, StudyError> {
        let sql = "SELECT coalesce(known_best, known_worst) NOT NULL FROM tuple WHERE id = ?";
        self.value(sql, [tuple])
    }

    /// The test questions that a person has not had, in order. One that still wants judgments is
    /// left out, so that it stays open to this person as work.
    pub(crate) fn tests_left(
        &self,
        lang: &str,
        annotator: u32,
    ) -> Result<Vec<OfferedTuple>, StudyError> {
        let sql = format!(
            "SELECT tuple.id, items FROM round
             CROSS JOIN tuple INDEXED BY tuple_with_known_answer ON round_id = round.id
             WHERE lang = ?1 AND (known_best IS NOT NULL OR known_worst IS NOT NULL)
               AND (kind = 'practice' OR {LACKING} <= 0) AND {IS_NEW} ORDER BY tuple.id"
        );
        self.rows(&sql, (lang, annotator), candidate)
    }

    /// The `limit` earliest tuples that a person answered on the site and was given only once.
    pub(crate) fn repeatable(
        &self,
        lang: &str,
        annotator: u32,
        limit: u32,
    ) -> Result<Vec<OfferedTuple>, StudyError> {
        let sql = "SELECT tuple.id, items FROM turn
             JOIN assignment ON assignment.id = assignment_id JOIN tuple ON tuple.id = tuple_id
             WHERE lang = ?1 AND turn.annotator_id = ?2 AND state = 'answered' AND role = 'normal'
               AND NOT EXISTS (SELECT 1 FROM assignment AS again WHERE again.tuple_id = tuple.id
                               AND +again.annotator_id = ?2 AND again.purpose = 'repeat')
             ORDER BY assignment_id LIMIT ?3";
        self.rows(sql, (lang, annotator, limit), candidate)
    }

    /// How often a tuple has been handed out.
    pub(crate) fn times_given(&self, tuple: u32) -> Result<usize, StudyError> {
        self.value(
            "SELECT count(*) FROM assignment WHERE tuple_id = ?",
            [tuple],
        )
    }

    pub(crate) fn is_excluded(&self, annotator: u32, lang: &str) -> Result<bool, StudyError> {
        let sql = "SELECT EXISTS (SELECT 1 FROM excluded_in_language WHERE annotator_id = ? AND lang = ?)";
        self.value(sql, (annotator, lang))
    }
}
