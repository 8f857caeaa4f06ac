//! The page for someone who gets no further tuple, and who is shown a completion code.

use super::handler::Visit;
use crate::site::error::SiteError;
use crate::site::request::{End, Notice, Outcome, Outlook, Page, Stop};
use crate::study::{Ending, TurnState};

impl Visit<'_> {
    /// For someone whose work is complete, or who is excluded in this language.
    pub(super) fn end_for_good(&mut self, notice: Option<Notice>) -> Result<Outcome, SiteError> {
        let stop = match self.link.submission {
            Some(_) => self.end_submission(self.is_complete()?)?,
            None if self.is_complete()? => Stop::Finished(None),
            None => self.other_languages()?.unwrap_or(Stop::Finished(None)),
        };
        self.end(stop, notice)
    }

    /// For someone who could go on, but has no tuple to go on with.
    pub(super) fn out_of_tuples(&mut self, notice: Option<Notice>) -> Result<Outcome, SiteError> {
        let Some(outlook) = self.outlook else {
            let own = std::iter::once(self.lang.to_owned());
            let langs = own.chain(self.other_langs.clone()).collect();
            return Ok(Outcome::OutOfTuples(langs, notice));
        };
        let stop = self.why_stop(outlook)?;
        self.end(stop, notice)
    }

    fn why_stop(&mut self, outlook: Outlook) -> Result<Stop, SiteError> {
        let (study, annotator) = (self.study, self.annotator);
        let open_tuples = self.handler.open_tuples(study, self.lang)?;
        // The open tuples that held a round back may all have been taken since.
        if outlook == Outlook::Soon
            || outlook == Outlook::AfterOpenTuples && !open_tuples.has_any(study, annotator)?
        {
            return Ok(Stop::Waiting);
        }
        // All that is left for this person holds a pair that they reported.
        let barred = open_tuples.left_for(annotator);

        if let Some(stop) = self.other_languages()? {
            return Ok(stop);
        }
        let done = self.done()?;
        Ok(match self.link.submission {
            // Work has not run out for someone who passed over most of it.
            Some(submission) => {
                let skipped = study.turns_of_submission(submission, TurnState::Skipped)?;
                // Reporting skips the tuple, so with no skip the reports are an earlier submission's.
                let passed_over = if skipped == 0 { 0 } else { skipped + barred };
                self.end_submission(done > passed_over)?
            }
            None if done > 0 && outlook == Outlook::NoRound => {
                study.set_ending(self.link, Some(Ending::RanOut))?;
                Stop::Finished(None)
            }
            None => Stop::NothingNow,
        })
    }

    /// The offer of the other languages that have work for the person, if any has.
    fn other_languages(&mut self) -> Result<Option<Stop>, SiteError> {
        let mut with_work = Vec::new();
        for lang in self.other_langs.clone() {
            if !self.study.is_excluded(self.annotator, &lang)? && self.next_normal(&lang)?.is_some()
            {
                with_work.push(lang);
            }
        }
        if with_work.is_empty() {
            return Ok(None);
        }
        Ok(Some(Stop::OtherLanguages {
            languages: self.handler.page_languages(self.study, &with_work)?,
            may_finish: self.link.submission.is_some(),
        }))
    }

    fn end_submission(&self, is_earned: bool) -> Result<Stop, SiteError> {
        let terms = self.link.terms.clone();
        let (ending, stop) = match is_earned {
            true => (Ending::Completed, Stop::Finished(terms.completion_code)),
            false => (Ending::TurnedAway, Stop::TurnedAway(terms.second_code)),
        };
        self.study.set_ending(self.link, Some(ending))?;
        Ok(stop)
    }

    fn end(&mut self, stop: Stop, notice: Option<Notice>) -> Result<Outcome, SiteError> {
        let has_code = matches!(stop, Stop::Finished(Some(_)));
        let end = End {
            texts: self.handler.texts(self.study, self.lang)?,
            stop,
            answered: self.done()?,
            can_go_back: self.can_go_back()?,
            has_skipped: !has_code && self.last_skipped()?.is_some(),
        };
        Ok(Outcome::Show(Page::End(end), notice))
    }
}
