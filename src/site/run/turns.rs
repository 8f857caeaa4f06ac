//! Which tuple a person gets: practice first, then the pool's, with tests and repeats mixed in.

use rand::RngExt;
use rand::seq::IndexedRandom;
use relata_tuples::random::{Generator, generator};

use super::handler::Visit;
use crate::domain::{Channel, Places};
use crate::site::error::SiteError;
use crate::study::{NewAssignment, OfferedTuple, Turn, TurnRole, TurnState};

/// The answers that must lie between a tuple and its repeat, or it would test memory.
const REPEAT_GAP: u32 = 3;
/// A repeat is drawn from this many of the earliest tuples.
const REPEAT_CHOICE: u32 = 10;

impl Visit<'_> {
    /// The person's open turn, or else a new one.
    pub(super) fn current_turn(&mut self) -> Result<Option<Turn>, SiteError> {
        if let Some(turn) = self.study.open_turn(self.annotator, self.lang)? {
            if self.may_show_again(&turn)? && self.keep_hold(&turn)? {
                return Ok(Some(turn));
            }
            self.give_up(&turn, TurnState::Passed)?;
        }
        match self.choose()? {
            Some((role, candidate)) => self.give(role, &candidate),
            None => Ok(None),
        }
    }

    /// Closes a turn, if it is open, and lets others have its tuple.
    pub(super) fn give_up(&mut self, turn: &Turn, state: TurnState) -> Result<(), SiteError> {
        if turn.state == TurnState::Open {
            self.study.close_turn(turn, state, self.link.submission)?;
            let open_tuples = self.handler.open_tuples(self.study, &turn.lang)?;
            open_tuples.put_back(turn.tuple);
        }
        Ok(())
    }

    /// The newest turn that the person skipped and may still answer.
    pub(super) fn last_skipped(&mut self) -> Result<Option<Turn>, SiteError> {
        for assignment in self.study.skipped_assignments(self.annotator, self.lang)? {
            if let Some(turn) = self.study.turn(self.annotator, assignment)?
                && self.may_take_back(&turn)?
            {
                return Ok(Some(turn));
            }
        }
        Ok(None)
    }

    pub(super) fn may_take_back(&mut self, skipped: &Turn) -> Result<bool, SiteError> {
        Ok(self.is_by_this_link(skipped)
            && self.is_still_wanted(skipped)?
            && self.may_show_again(skipped)?
            && !self.is_over()?)
    }

    fn may_show_again(&mut self, turn: &Turn) -> Result<bool, SiteError> {
        Ok(self.suits()?(&turn.shown) && self.may_show(turn.role, turn.tuple)?)
    }

    fn is_still_wanted(&self, turn: &Turn) -> Result<bool, SiteError> {
        Ok(turn.role != TurnRole::Normal
            || (self
                .study
                .tuple_with_room(&turn.lang, self.annotator, turn.tuple)?)
            .is_some())
    }

    /// A pair may have been dropped since the person first got its tuple.
    fn may_show(&mut self, role: TurnRole, tuple: u32) -> Result<bool, SiteError> {
        if role == TurnRole::Test {
            return Ok(self.study.is_test_question(tuple)?);
        }
        let open_tuples = self.handler.open_tuples(self.study, self.lang)?;
        Ok(!open_tuples.withholds(self.study, tuple, self.now as i64)?)
    }

    /// Whether an open turn is still wanted. One that ran out is held again if its tuple has room.
    fn keep_hold(&self, turn: &Turn) -> Result<bool, SiteError> {
        let Some(held_until) = turn.held_until else {
            return Ok(false);
        };
        if held_until as f64 > self.now {
            return Ok(true);
        }
        let is_wanted = self.is_still_wanted(turn)?;
        if is_wanted {
            self.study.renew_turn(turn, self.now, self.hold_ends())?;
        }
        Ok(is_wanted)
    }

    fn choose(&mut self) -> Result<Option<(TurnRole, OfferedTuple)>, SiteError> {
        let (study, lang, annotator) = (self.study, self.lang, self.annotator);
        let suits = self.suits()?;
        let open_tuples = self.handler.open_tuples(study, lang)?;
        if let Some(practice) =
            open_tuples.find_practice(study, annotator, self.now as i64, &suits)?
        {
            return Ok(Some((TurnRole::Practice, practice)));
        }
        // Looked for on a check's page too, so that the count of what is left moves alike on all.
        let Some(normal) = self.next_normal(lang)? else {
            return Ok(None);
        };
        let counts = study.counts_for_checks(annotator, lang)?;
        let checks = &study.settings().checks;
        for (role, share, given) in [
            (TurnRole::Test, checks.test_share, counts.tests),
            (TurnRole::Repeat, checks.repeat_share, counts.repeats),
        ] {
            // Each check falls at a random point of its stretch of work, so it cannot be foreseen.
            let mut generator = self.generator(role, given);
            if share * f64::from(counts.normal) <= f64::from(given) + generator.random::<f64>() {
                continue;
            }
            let mut candidates = match role {
                TurnRole::Test => study.tests_left(lang, annotator)?,
                _ => {
                    let old_enough = counts.normal.saturating_sub(given + REPEAT_GAP);
                    study.repeatable(lang, annotator, old_enough.min(REPEAT_CHOICE))?
                }
            };
            candidates.retain(|candidate| suits(&candidate.items));
            if let Some(check) = candidates.choose(&mut generator)
                && self.may_show(role, check.row)?
            {
                return Ok(Some((role, check.clone())));
            }
        }
        Ok(Some((TurnRole::Normal, normal)))
    }

    pub(super) fn next_normal(&mut self, lang: &str) -> Result<Option<OfferedTuple>, SiteError> {
        let suits = self.suits()?;
        let open_tuples = self.handler.open_tuples(self.study, lang)?;
        Ok(open_tuples.find(self.study, self.annotator, self.now as i64, suits)?)
    }

    /// Nobody is shown a pair again after reporting it.
    fn suits(&self) -> Result<impl Fn(&[u32]) -> bool + use<>, SiteError> {
        let reported = self.study.reported_by(self.annotator)?;
        Ok(move |items: &[u32]| (items.iter()).all(|item| reported.binary_search(item).is_err()))
    }

    /// A stream of its own for each of a person's checks.
    fn generator(&self, role: TurnRole, given: u32) -> Generator {
        let stream = u64::from(self.annotator) << 32 | u64::from(given) << 2 | role as u64;
        generator(self.study.settings().seed_or(None), stream)
    }

    fn give(
        &mut self,
        role: TurnRole,
        candidate: &OfferedTuple,
    ) -> Result<Option<Turn>, SiteError> {
        let study = self.study;
        let assignment = study.add_assignment(&NewAssignment {
            tuple: candidate.row,
            annotator: Some(self.annotator),
            batch: None,
            places: Places::nth(candidate.items.len(), study.times_given(candidate.row)?),
            channel: Channel::Site,
            purpose: role.into(),
            held_until: Some(self.hold_ends()),
        })?;
        study.add_turn(assignment, self.lang, role, self.now)?;
        self.handler
            .open_tuples(study, self.lang)?
            .note_given(self.annotator, candidate.row);
        Ok(study.turn(self.annotator, assignment)?)
    }
}
