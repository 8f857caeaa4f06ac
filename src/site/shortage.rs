//! Why the site has nothing to hand out in a language, and what would help.

use crate::domain::markup::count;
use crate::study::PooledTuple;

/// Someone who has begun on the site, and whose link still works.
#[derive(Clone, Debug)]
pub(super) struct Present {
    pub annotator: u32,
    pub is_done: bool,
    /// Rows of items, in ascending order.
    pub reported: Vec<u32>,
}

impl Present {
    pub(super) fn has_reported_from(&self, pooled: &PooledTuple) -> bool {
        pooled.reported_by.contains(&self.annotator)
    }

    fn can_take(&self, pooled: &PooledTuple) -> bool {
        !self.is_done && pooled.is_new_to(self.annotator)
    }
}

/// Whether the site adds tuples by itself.
#[derive(Clone, Debug)]
pub(super) enum Rounds {
    ByHand,
    Opening,
    /// With the reason and its remedy.
    Stopped(String),
}

/// The judgments that are neither made nor wanted yet.
pub(super) fn room_in_budget(budget: Option<usize>, pool: &[PooledTuple]) -> usize {
    let room = |budget: usize| budget.saturating_sub(pool.iter().map(PooledTuple::asked).sum());
    budget.map_or(usize::MAX, room)
}

/// The cause and its remedy, unless someone can be given a tuple. `pool` holds the scored tuples.
pub(super) fn explain(pool: &[PooledTuple], people: &[Present], rounds: &Rounds) -> Option<String> {
    let open: Vec<&PooledTuple> = pool.iter().filter(|one| one.unclaimed() > 0).collect();
    let can_be_taken = |pooled: &&PooledTuple| people.iter().any(|who| who.can_take(pooled));
    if !open.is_empty() && (people.is_empty() || open.iter().any(can_be_taken)) {
        return None;
    }
    let cause = match open.is_empty() {
        true => awaited(pool),
        false => Some(needs_people(&open, people)),
    };
    match (cause, rounds) {
        (Some(cause), Rounds::Stopped(reason)) => {
            Some(format!("{cause}. No further round opens, as {reason}"))
        }
        (Some(cause), _) => Some(cause),
        (None, Rounds::Stopped(reason)) => Some(reason.clone()),
        (None, Rounds::Opening) => None,
        (None, Rounds::ByHand) if pool.is_empty() => {
            Some("there are no tuples yet; `relata tuples` adds them".to_owned())
        }
        (None, Rounds::ByHand) => {
            Some("every tuple has its judgments; `relata tuples` can add a round".to_owned())
        }
    }
}

fn needs_people(open: &[&PooledTuple], people: &[Present]) -> String {
    let unclaimed = || open.iter().map(|pooled| pooled.unclaimed());
    let is_reported =
        |pooled: &&PooledTuple| people.iter().any(|who| who.has_reported_from(pooled));
    format!(
        "{} cannot come from the {} so far, who answered, skipped or reported those tuples, or \
         met their quota; bring in {}{}",
        count(unclaimed().sum(), "open judgment"),
        count(people.len(), "annotator"),
        match unclaimed().max().unwrap_or(1) {
            1 => "one more person".to_owned(),
            more => format!("{more} more people"),
        },
        match open.iter().any(is_reported) {
            true => ", or take out the reported pairs with `relata drop`",
            false => "",
        }
    )
}

fn awaited(pool: &[PooledTuple]) -> Option<String> {
    let lacking: usize = pool.iter().map(PooledTuple::lacking).sum();
    let on_screens: usize = pool.iter().map(PooledTuple::awaited_on_site).sum();
    match lacking - on_screens {
        _ if lacking == 0 => None,
        0 => Some(format!(
            "all that is still wanted ({}) is on annotators' screens; what they leave unanswered \
             returns to the pool",
            count(lacking, "judgment")
        )),
        exported => Some(format!(
            "`relata export` handed out what is still wanted ({}); import the answers, or free \
             those tuples with `relata recall`",
            count(exported, "judgment")
        )),
    }
}
