//! Opening adaptive rounds while the site runs, and saying why none opens.

use std::sync::Arc;
use std::time::{Duration, Instant};

use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use super::supply::{people_present, scored_pool, shortage};
use crate::domain::{Argument, Progress, Silent};
use crate::rounds::{
    ADAPTIVE_FACTOR, OPENING_FACTOR, PlanProgress, RoundLimits, TupleOptions, TuplesError,
    add_limited_round, add_rounds,
};
use crate::scoring::model_reliability;
use crate::site::error::SiteError;
use crate::site::request::Outlook;
use crate::site::shortage::{Present, room_in_budget};
use crate::study::{Goal, PooledTuple, Study};

/// How much may be open or on sheets when the next round opens, as a part of the newest round.
const STRAGGLERS: f64 = 0.1;
/// How much of the newest round may be on screens, and again how much passed over.
const UNANSWERED: f64 = 0.5;
/// After this, the people whose screens hold up a round are taken to have left.
const LONGEST_WAIT: Duration = Duration::from_secs(60);
/// So many people's reports keep a pair out of new rounds.
const REPORTS: usize = 2;

/// Is asked whenever someone runs out of tuples. It has connections of its own.
pub(crate) struct RoundOpener {
    study: Study,
    /// All that this handle writes is a step in the log, so it writes only rounds.
    for_rounds: Study,
    goal: Option<Goal>,
    log: Arc<dyn Progress + Send>,
    /// Each language's last outlook, which holds until someone else changes the study.
    outlooks: HashMap<String, (i64, Outlook)>,
    /// Since when each language's next round has waited for the tuples on screens.
    waiting_since: HashMap<String, Instant>,
    /// The last note on each language, without its figures, so that it is given once.
    notes: HashMap<String, String>,
}

impl RoundOpener {
    /// Without a goal it opens no round. An empty one leaves the budget to each language's plan.
    pub(crate) fn new(
        [study, for_rounds]: [Study; 2],
        goal: Option<Goal>,
        log: Arc<dyn Progress + Send>,
    ) -> Self {
        Self {
            study,
            for_rounds,
            goal,
            log,
            outlooks: HashMap::default(),
            waiting_since: HashMap::default(),
            notes: HashMap::default(),
        }
    }

    /// Opens a round in the first language if one is due. If none is near, the person will be
    /// offered the other languages, so those get theirs.
    pub(crate) fn outlook(&mut self, langs: &[String]) -> Result<Outlook, SiteError> {
        let outlook = self.open_if_due(&langs[0])?;
        if outlook != Outlook::Soon {
            self.explain(&langs[0])?;
            for other in &langs[1..] {
                self.open_if_due(other)?;
            }
        }
        Ok(outlook)
    }

    fn explain(&mut self, lang: &str) -> Result<(), SiteError> {
        let cause = shortage(&self.study, lang)?;
        let cause = cause.unwrap_or_else(|| "the open tuples need other people".to_owned());
        let gist = cause.replace(|c: char| c.is_ascii_digit(), "");
        if self.notes.insert(lang.to_owned(), gist.clone()) != Some(gist) {
            (self.log).note(&format!("{lang}: someone got no tuple, as {cause}"));
        }
        Ok(())
    }

    fn open_if_due(&mut self, lang: &str) -> Result<Outlook, SiteError> {
        let Some(goal) = self.goal else {
            return Ok(Outlook::NoRound);
        };
        let changes = self.study.outside_changes()?;
        if let Some(&(_, outlook)) = self.outlooks.get(lang).filter(|last| last.0 == changes)
            && !self.has_waited_enough(lang)
        {
            return Ok(outlook);
        }
        let decision = self.decide(lang, goal)?;
        let reason = decision.as_ref().err().map(String::as_str);
        self.study.set_rounds_stopped(lang, reason)?;
        let outlook = decision.unwrap_or(Outlook::NoRound);
        self.outlooks.insert(lang.to_owned(), (changes, outlook));
        Ok(outlook)
    }

    fn has_waited_enough(&self, lang: &str) -> bool {
        (self.waiting_since.get(lang)).is_some_and(|since| since.elapsed() > LONGEST_WAIT)
    }

    /// The outlook, or what other than the budget has ended the rounds.
    fn decide(&mut self, lang: &str, goal: Goal) -> Result<Result<Outlook, String>, SiteError> {
        let rounds = self.study.rounds(lang)?.len();
        let plan = PlanProgress::load(&self.study, lang)?.filter(PlanProgress::is_adaptive);
        let budget = goal.budget_or(plan.map(|plan| plan.budget));
        if budget.is_none() && goal.reliability.is_none() {
            return Ok(Err("its rounds are made by `relata tuples`".to_owned()));
        }
        let pool = scored_pool(&self.study, lang)?;
        let people = people_present(&self.study, lang)?;
        let tally = Tally::of(&pool, &people);
        let room = room_in_budget(budget, &pool);
        if room == 0 {
            return Ok(Ok(Outlook::NoRound));
        }
        let exceeds = |judgments: usize, part: f64| judgments as f64 > part * tally.newest as f64;
        if exceeds(tally.on_sheets, STRAGGLERS) {
            return Ok(Ok(Outlook::AfterSheets));
        }
        if exceeds(tally.on_sheets + tally.open, STRAGGLERS)
            || exceeds(tally.passed_over_in_newest, UNANSWERED)
        {
            return Ok(Ok(Outlook::AfterOpenTuples));
        }
        if let Some(target) = goal.reliability
            && model_reliability(&self.study.evidence(lang)?)
                .is_some_and(|reached| reached >= target)
        {
            let remedy = format!(
                "for more, serve with a higher {}",
                Argument::TargetReliability
            );
            return Ok(Err(format!("the target reliability is reached; {remedy}")));
        }
        if tally.on_screens > 0 && tally.judgments == 0 {
            return Ok(Ok(Outlook::Soon));
        }
        if exceeds(tally.on_screens, UNANSWERED) && !self.has_waited_enough(lang) {
            (self.waiting_since.entry(lang.to_owned())).or_insert_with(Instant::now);
            return Ok(Ok(Outlook::Soon));
        }
        self.waiting_since.remove(lang);
        let limits = RoundLimits {
            most_tuples: Some(room),
            left_out: shunned_items(&pool, &people),
        };
        let opening = plan.filter(PlanProgress::needs_opening);
        let factor = if pool.is_empty() || opening.is_some() {
            OPENING_FACTOR
        } else {
            ADAPTIVE_FACTOR
        };
        let items = self.study.items(lang)?.len().max(1);
        let _lock = self.for_rounds.lock("serve", || {})?;
        if self.study.rounds(lang)?.len() != rounds {
            // Another command has added one, so the room in the budget is no longer known.
            return Ok(Ok(Outlook::Soon));
        }
        let per_tuple = opening.map_or(1, |so_far| so_far.plan.recipe.opening_per_tuple());
        let factor = factor.min(room as f64 / (items * per_tuple) as f64);
        self.open(lang, factor, per_tuple as u32, &limits)
    }

    fn open(
        &mut self,
        lang: &str,
        factor: f64,
        per_tuple: u32,
        limits: &RoundLimits,
    ) -> Result<Result<Outlook, String>, SiteError> {
        let options = TupleOptions {
            factor: Some(factor),
            per_tuple: Some(per_tuple),
            ..TupleOptions::default()
        };
        // Only balanced rounds can be halved, so no other is judged twice.
        let added = match per_tuple {
            1 => add_limited_round(&self.for_rounds, lang, &options, limits, &Silent),
            _ => add_rounds(&self.for_rounds, lang, &options, &Silent),
        };
        let added = match added {
            Err(TuplesError::Design(cause)) => return Ok(Err(cause.to_string())),
            other => other?,
        };
        let sizes = added.rounds.iter().map(|round| round.design.tuples.len());
        Ok(match sizes.sum::<usize>() {
            0 => Err("there are no items; `relata add` brings some".to_owned()),
            tuples => {
                (self.log).note(&format!("{lang}: opened a round of {tuples} tuples"));
                self.notes.remove(lang);
                Ok(Outlook::Soon)
            }
        })
    }
}

/// Where a language's judgments stand.
#[derive(Debug, Default)]
struct Tally {
    judgments: usize,
    /// What the newest round wants in all.
    newest: usize,
    on_screens: usize,
    on_sheets: usize,
    /// With nobody, and not passed over.
    open: usize,
    passed_over_in_newest: usize,
}

impl Tally {
    fn of(pool: &[PooledTuple], people: &[Present]) -> Self {
        let newest = pool.last().map(|pooled| pooled.tuple.round);
        let mut tally = Self::default();
        for pooled in pool {
            let is_newest = usize::from(Some(pooled.tuple.round) == newest);
            let (unclaimed, on_screens) = (pooled.unclaimed(), pooled.awaited_on_site());
            tally.judgments += pooled.judgments as usize;
            tally.newest += is_newest * pooled.wanted as usize;
            tally.on_screens += on_screens;
            tally.on_sheets += (pooled.lacking() - unclaimed).saturating_sub(on_screens);
            match is_passed_over(pooled, people) {
                true => tally.passed_over_in_newest += is_newest * unclaimed,
                false => tally.open += unclaimed,
            }
        }
        tally
    }
}

/// Whether a tuple lacks judgments after being skipped or reported, so that they may never come.
fn is_passed_over(pooled: &PooledTuple, people: &[Present]) -> bool {
    pooled.unclaimed() > 0
        && (pooled.assignments.iter().any(|out| out.given.was_skipped())
            || people.iter().any(|who| who.has_reported_from(pooled)))
}

/// Items that people reported, or have only ever passed over. The model knows least about these,
/// and would spend round after round on them.
fn shunned_items(pool: &[PooledTuple], people: &[Present]) -> HashSet<u32> {
    let items_of = |is_wanted: &dyn Fn(&PooledTuple) -> bool| -> HashSet<u32> {
        let tuples = pool.iter().filter(|pooled| is_wanted(pooled));
        tuples.flat_map(|one| one.tuple.items.clone()).collect()
    };
    let judged = items_of(&|pooled| pooled.judgments > 0);
    let mut shunned = items_of(&|pooled| is_passed_over(pooled, people));
    shunned.retain(|item| !judged.contains(item));
    let reports = people.iter().flat_map(|who| who.reported.iter().dedup());
    let enough = REPORTS.min(people.len());
    let reported = reports.counts().into_iter();
    shunned.extend(reported.filter_map(|(&item, people)| (people >= enough).then_some(item)));
    shunned
}
