//! The "Question 3 of about 70" above a tuple.

use super::handler::Visit;
use crate::site::error::SiteError;
use crate::site::request::Count;
use crate::study::{Turn, TurnRole};

impl Visit<'_> {
    pub(super) fn count(&mut self, turn: &Turn) -> Result<Count, SiteError> {
        if turn.role == TurnRole::Practice {
            let counts = self.study.answer_counts(self.annotator, Some(&turn.lang))?;
            let left = self.study.practice_left(&turn.lang, self.annotator)?.len();
            return Ok(Count {
                done: counts.practice,
                total: counts.practice + 1 + left as u32,
                is_estimate: false,
            });
        }
        let done = self.done()?;
        let possible = done + self.ahead(turn)?.max(1);
        let quota = self.link.terms.quota;
        let quota = quota.filter(|&quota| quota <= possible || self.handler.opens_rounds);
        Ok(Count {
            done,
            total: quota.unwrap_or(possible),
            is_estimate: quota.is_none(),
        })
    }

    /// The most questions to come, with this one, if nobody else took any. Checks are counted
    /// before they are given, or the total would move on their pages and give them away.
    fn ahead(&mut self, turn: &Turn) -> Result<u32, SiteError> {
        let (study, annotator) = (self.study, self.annotator);
        let counts = study.counts_for_checks(annotator, &turn.lang)?;
        let this = |role| u32::from(turn.role == role);
        let open_tuples = self.handler.open_tuples(study, &turn.lang)?;
        let normal = open_tuples.left_for(annotator) + this(TurnRole::Normal);
        let to_come = |share: f64, given: u32| {
            ((share * f64::from(counts.normal + normal)).ceil() as u32).saturating_sub(given)
        };
        let checks = &study.settings().checks;
        let unused = study.tests_left(&turn.lang, annotator)?.len() as u32 + this(TurnRole::Test);
        let tests = to_come(checks.test_share, counts.tests).min(unused);
        Ok(normal + tests + to_come(checks.repeat_share, counts.repeats))
    }
}
