//! The counts of one language's items, tuples and judgments, and the step that they call for.

use std::collections::BTreeMap;

use foldhash::HashSet;
use itertools::Itertools;
use serde::Serialize;

use crate::domain::{Band, QUESTION_ONLY, RoundKind, Team};
use crate::rounds::PlanProgress;
use crate::study::{PooledTuple, StoredItem};

/// The state of one language.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Status {
    pub sentences: usize,
    /// Items that are not dropped.
    pub items: usize,
    pub bands: BTreeMap<Band, usize>,
    pub dropped: usize,
    /// Items that are in no tuple yet.
    pub unplaced: usize,
    pub tuples: usize,
    /// Tuples that go to nobody, as they hold a dropped item.
    pub withheld: usize,
    /// Judgments that go into the scores.
    pub judgments: usize,
    /// Judgments that are still wanted.
    pub lacking: usize,
    /// The part of `lacking` that is with annotators.
    pub awaited: usize,
    /// Known people whose judgments go into the scores.
    pub annotators: usize,
    pub rounds: Vec<RoundStatus>,
    /// Why the site has nothing to hand out, and what would help. Only a study with links has this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub site_shortage: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plan: Option<PlanProgress>,
    pub next: NextStep,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct RoundStatus {
    pub kind: RoundKind,
    pub tuples: usize,
    pub per_tuple: u32,
    pub judgments: usize,
    pub lacking: usize,
}

/// The command that moves a language on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum NextStep {
    Add,
    Pair,
    Tuples,
    /// Lay the tuples out afresh: before any went out, items were dropped or a cheaper plan was saved.
    Retuple,
    Export,
    Import,
    Split,
}

/// `is_unused` tells whether no scored tuple has been handed out.
pub(super) fn summarise(
    sentences: usize,
    items: &[StoredItem],
    pool: &[PooledTuple],
    team: Team,
    plan: Option<PlanProgress>,
    is_unused: bool,
) -> Status {
    let (dropped, items): (Vec<_>, Vec<_>) = items
        .iter()
        .filter(|stored| stored.item.dropped.as_deref() != Some(QUESTION_ONLY))
        .partition(|stored| stored.item.dropped.is_some());
    let scored = || pool.iter().filter(|pooled| pooled.is_scored());
    let placed: HashSet<u32> = scored()
        .flat_map(|pooled| pooled.tuple.items.iter().copied())
        .collect();
    let unplaced = items
        .iter()
        .filter(|stored| !placed.contains(&stored.row))
        .count();
    let lacking: usize = scored().map(PooledTuple::lacking).sum();
    let unclaimed: usize = scored().map(PooledTuple::unclaimed).sum();

    let withheld = scored().filter(|pooled| pooled.is_withheld).count();
    let is_off_plan = plan.is_some_and(|plan| plan.is_exceeded());

    let next = match () {
        () if items.is_empty() && sentences == 0 => NextStep::Add,
        () if items.is_empty() => NextStep::Pair,
        () if (withheld > 0 || is_off_plan) && is_unused => NextStep::Retuple,
        () if unplaced > 0 => NextStep::Tuples,
        () if unclaimed > 0 => NextStep::Export,
        () if lacking > 0 => NextStep::Import,
        () if plan.is_some_and(|plan| plan.remainder().is_some()) => NextStep::Tuples,
        () => NextStep::Split,
    };
    Status {
        sentences,
        items: items.len(),
        bands: items
            .iter()
            .filter_map(|stored| stored.item.band)
            .counts()
            .into_iter()
            .collect(),
        dropped: dropped.len(),
        unplaced,
        tuples: scored().count(),
        withheld,
        judgments: scored().map(|pooled| pooled.judgments as usize).sum(),
        lacking,
        awaited: lacking - unclaimed,
        annotators: team.named,
        rounds: rounds(pool),
        site_shortage: None,
        plan,
        next,
    }
}

fn rounds(pool: &[PooledTuple]) -> Vec<RoundStatus> {
    let mut rounds: BTreeMap<u32, RoundStatus> = BTreeMap::new();
    for pooled in pool {
        let round = rounds.entry(pooled.tuple.round).or_insert(RoundStatus {
            kind: pooled.kind,
            tuples: 0,
            per_tuple: pooled.wanted,
            judgments: 0,
            lacking: 0,
        });
        round.tuples += 1;
        round.per_tuple = round.per_tuple.max(pooled.wanted);
        round.judgments += pooled.judgments as usize;
        if pooled.is_scored() {
            round.lacking += pooled.lacking();
        }
    }
    rounds.into_values().collect()
}
