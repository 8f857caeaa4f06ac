//! Assignments as pages of the site: which one a person has open, and what they answered.

use relata_tuples::{Choice, Tuple};
use strum::{EnumString, IntoStaticStr};

use super::links::Link;
use crate::domain::{Places, Purpose};
use crate::study::columns::{self, Packed};
use crate::study::{Study, StudyError};

/// Why a person is shown a tuple.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum TurnRole {
    Practice,
    Normal,
    Test,
    Repeat,
}

columns::stored_by_name!(TurnRole);

impl From<TurnRole> for Purpose {
    fn from(role: TurnRole) -> Self {
        match role {
            TurnRole::Practice | TurnRole::Normal => Self::Normal,
            TurnRole::Test => Self::Test,
            TurnRole::Repeat => Self::Repeat,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum TurnState {
    Open,
    Answered,
    /// The person skipped it, or reported one of its pairs.
    Skipped,
    /// It went to someone else, or may no longer be shown.
    Passed,
}

columns::stored_by_name!(TurnState);

/// One tuple shown to one person.
#[derive(Clone, Debug)]
pub(crate) struct Turn {
    pub assignment: u32,
    pub tuple: u32,
    pub lang: String,
    pub role: TurnRole,
    pub places: Places,
    /// The rows of the items, in the order shown.
    pub shown: Tuple,
    pub state: TurnState,
    /// The submission on Prolific in which it was answered or skipped.
    pub submission: Option<u32>,
    /// Unix seconds.
    pub shown_at: f64,
    /// None once the assignment has gone out again on a sheet.
    pub held_until: Option<i64>,
}

/// A judgment of a turn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StandingAnswer {
    pub row: u32,
    pub choice: Choice,
    pub seconds: Option<f32>,
}

/// How many turns a person has answered.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct AnswerCounts {
    pub practice: u32,
    pub normal: u32,
    pub tests: u32,
    pub repeats: u32,
}

impl AnswerCounts {
    /// All but practice.
    pub(crate) fn work(self) -> u32 {
        self.normal + self.tests + self.repeats
    }
}

impl Study {
    /// Makes a stored assignment its annotator's open page.
    pub(crate) fn add_turn(
        &self,
        assignment: u32,
        lang: &str,
        role: TurnRole,
        now: f64,
    ) -> Result<(), StudyError> {
        self.execute(
            "INSERT INTO turn (assignment_id, annotator_id, lang, role, shown_at)
             SELECT id, annotator_id, ?, ?, ? FROM assignment WHERE id = ?",
            (lang, role, now, assignment),
        )?;
        Ok(())
    }

    /// The turn of an assignment, if it is this person's.
    pub(crate) fn turn(&self, annotator: u32, assignment: u32) -> Result<Option<Turn>, StudyError> {
        let sql = "SELECT tuple_id, lang, role, places, items, state, shown_at, held_until,
                          submission_id
                   FROM turn JOIN assignment ON assignment.id = assignment_id
                   JOIN tuple ON tuple.id = tuple_id
                   WHERE assignment_id = ? AND turn.annotator_id = ?";
        self.first_row(sql, (assignment, annotator), |row| {
            let (places, Packed(items)): (Places, _) = (row.get(3)?, row.get(4)?);
            Ok(Turn {
                assignment,
                tuple: row.get(0)?,
                lang: row.get(1)?,
                role: row.get(2)?,
                shown: places.show(&items),
                places,
                state: row.get(5)?,
                submission: row.get(8)?,
                shown_at: row.get(6)?,
                held_until: row.get(7)?,
            })
        })
    }

    /// The page that a person has yet to answer.
    pub(crate) fn open_turn(&self, annotator: u32, lang: &str) -> Result<Option<Turn>, StudyError> {
        let sql = "SELECT max(assignment_id) FROM turn
                   WHERE annotator_id = ? AND state = 'open' AND lang = ?";
        let newest: Option<u32> = self.value(sql, (annotator, lang))?;
        newest.map_or(Ok(None), |assignment| self.turn(annotator, assignment))
    }

    /// The page that a person answered or corrected last.
    pub(crate) fn last_answered_turn(
        &self,
        annotator: u32,
        lang: &str,
    ) -> Result<Option<Turn>, StudyError> {
        let sql = "SELECT assignment_id FROM turn JOIN judgment USING (assignment_id)
                   WHERE turn.annotator_id = ? AND state = 'answered' AND lang = ?
                   ORDER BY judgment.id DESC LIMIT 1";
        let last = self.first_row(sql, (annotator, lang), |row| row.get(0))?;
        last.map_or(Ok(None), |assignment| self.turn(annotator, assignment))
    }

    /// The assignments that a person skipped, newest first.
    pub(crate) fn skipped_assignments(
        &self,
        annotator: u32,
        lang: &str,
    ) -> Result<Vec<u32>, StudyError> {
        let sql = "SELECT assignment_id FROM turn
                   WHERE annotator_id = ? AND state = 'skipped' AND lang = ?
                   ORDER BY assignment_id DESC";
        self.rows(sql, (annotator, lang), |row| row.get(0))
    }

    /// The answers that count towards a link's quota: those of its submission on Prolific, or else
    /// all of the person's on the site, in the languages that the link is for.
    pub(crate) fn answers_towards_quota(&self, link: &Link) -> Result<u32, StudyError> {
        match (link.submission, link.annotator) {
            (Some(submission), _) => self.turns_of_submission(submission, TurnState::Answered),
            (None, Some(annotator)) => Ok(self
                .answer_counts(annotator, link.terms.lang.as_deref())?
                .work()),
            (None, None) => Ok(0),
        }
    }

    /// Practice is left out.
    pub(crate) fn turns_of_submission(
        &self,
        submission: u32,
        state: TurnState,
    ) -> Result<u32, StudyError> {
        let sql = "SELECT count(*) FROM turn
                   WHERE submission_id = ? AND state = ? AND role != 'practice'";
        self.value(sql, (submission, state))
    }

    /// A person's answers in one language, or in all.
    pub(crate) fn answer_counts(
        &self,
        annotator: u32,
        lang: Option<&str>,
    ) -> Result<AnswerCounts, StudyError> {
        self.turn_counts(annotator, lang, TurnState::Answered)
    }

    /// As [`Study::answer_counts`], with the checks that were skipped, which are not made up for.
    pub(crate) fn counts_for_checks(
        &self,
        annotator: u32,
        lang: &str,
    ) -> Result<AnswerCounts, StudyError> {
        let mut counts = self.answer_counts(annotator, Some(lang))?;
        let skipped = self.turn_counts(annotator, Some(lang), TurnState::Skipped)?;
        counts.tests += skipped.tests;
        counts.repeats += skipped.repeats;
        Ok(counts)
    }

    fn turn_counts(
        &self,
        annotator: u32,
        lang: Option<&str>,
        state: TurnState,
    ) -> Result<AnswerCounts, StudyError> {
        let sql = "SELECT role, count(*) FROM turn
                   WHERE annotator_id = ?1 AND state = ?3 AND (?2 IS NULL OR lang = ?2)
                   GROUP BY lang, role";
        let mut counts = AnswerCounts::default();
        self.rows(sql, (annotator, lang, state), |row| {
            let count: u32 = row.get(1)?;
            match row.get(0)? {
                TurnRole::Practice => counts.practice += count,
                TurnRole::Normal => counts.normal += count,
                TurnRole::Test => counts.tests += count,
                TurnRole::Repeat => counts.repeats += count,
            }
            Ok(())
        })?;
        Ok(counts)
    }

    /// A person's standing answer to a turn, whether it came by the site or on a sheet.
    pub(crate) fn standing_answer(
        &self,
        annotator: u32,
        turn: &Turn,
    ) -> Result<Option<StandingAnswer>, StudyError> {
        let sql = "SELECT id, best, worst, seconds FROM standing_judgment
                   WHERE assignment_id = ? AND +annotator_id = ? ORDER BY id DESC";
        self.first_row(sql, (turn.assignment, annotator), |row| {
            let choice = columns::choice(row, 1, turn.shown.len())?;
            Ok(StandingAnswer {
                row: row.get(0)?,
                choice: choice.ok_or(rusqlite::Error::InvalidQuery)?,
                seconds: row.get(3)?,
            })
        })
    }

    /// Closes a turn. An unanswered one frees its tuple, unless a sheet holds that now.
    pub(crate) fn close_turn(
        &self,
        turn: &Turn,
        state: TurnState,
        submission: Option<u32>,
    ) -> Result<(), StudyError> {
        self.write(|| {
            let sql = "UPDATE turn SET state = ?, submission_id = ? WHERE assignment_id = ?";
            self.execute(sql, (state, submission, turn.assignment))?;
            match state != TurnState::Answered && turn.held_until.is_some() {
                true => self.release_assignment(turn.assignment),
                false => Ok(()),
            }
        })
    }

    /// Holds an open turn's tuple anew, and starts its clock again.
    pub(crate) fn renew_turn(
        &self,
        turn: &Turn,
        now: f64,
        held_until: i64,
    ) -> Result<(), StudyError> {
        self.write(|| {
            let sql = "UPDATE turn SET shown_at = ? WHERE assignment_id = ?";
            self.execute(sql, (now, turn.assignment))?;
            let sql = "UPDATE assignment SET held_until = ? WHERE id = ?";
            self.execute(sql, (held_until, turn.assignment))?;
            Ok(())
        })
    }
}
