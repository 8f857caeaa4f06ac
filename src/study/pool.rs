//! The one pool that sheets and the site draw on: each tuple, with what it has and what it lacks.

use foldhash::{HashMap, HashSet};
use itertools::Itertools;
use smallvec::SmallVec;

use super::{Assignment, Round, StoredTuple, Study, StudyError};
use crate::domain::{Channel, Purpose, RoundKind};

/// A tuple with its state of judging.
#[derive(Clone, Debug)]
pub(crate) struct PooledTuple {
    pub tuple: StoredTuple,
    pub kind: RoundKind,
    /// As its round says, or 0 if it holds a dropped item.
    pub wanted: u32,
    /// Whether it is short of judgments, but goes to nobody as it holds a dropped item.
    pub is_withheld: bool,
    /// Standing judgments of normal assignments, or of none, by people who are not excluded.
    pub judgments: u32,
    /// The rows of everyone known to have judged it, for any purpose.
    pub judged_by: SmallVec<[u32; 4]>,
    /// The rows of those who reported one of its items.
    pub reported_by: Vec<u32>,
    pub assignments: Vec<Assignment>,
}

impl PooledTuple {
    /// Whether its judgments go into the scores.
    pub(crate) fn is_scored(&self) -> bool {
        self.kind != RoundKind::Practice
    }

    /// The judgments that it has or still wants.
    pub(crate) fn asked(&self) -> usize {
        self.wanted.max(self.judgments) as usize
    }

    /// Whether everyone is to judge it first, for practice.
    pub(crate) fn is_practice(&self) -> bool {
        self.kind == RoundKind::Practice && self.wanted > 0 && !self.is_test_question()
    }

    /// Whether its answer is known, so that it can be mixed into anyone's work as a test.
    pub(crate) fn is_test_question(&self) -> bool {
        self.tuple.known_answer.is_some()
    }

    /// How many more judgments it wants.
    pub(crate) fn lacking(&self) -> usize {
        self.wanted.saturating_sub(self.judgments) as usize
    }

    /// The normal assignments from which an answer is still expected.
    pub(crate) fn awaited(&self) -> impl Iterator<Item = &Assignment> + Clone {
        self.assignments
            .iter()
            .filter(|out| out.holds && out.given.purpose == Purpose::Normal)
    }

    /// How many of the judgments that it lacks are on annotators' screens.
    pub(crate) fn awaited_on_site(&self) -> usize {
        let on_site = (self.awaited()).filter(|out| out.given.channel == Channel::Site);
        on_site.count().min(self.lacking())
    }

    /// How many of the judgments that it lacks are with nobody. The site asks the same of a single
    /// tuple in SQL (`site::supply`).
    pub(crate) fn unclaimed(&self) -> usize {
        self.lacking_beside(self.awaited())
    }

    /// How many judgments it lacks once these assignments are answered.
    pub(crate) fn lacking_beside<'a>(&self, kept: impl Iterator<Item = &'a Assignment>) -> usize {
        kept.fold(self.lacking(), |lacking, out| match out.given.is_shared() {
            true => 0,
            false => lacking.saturating_sub(1),
        })
    }

    /// Whether this annotator has neither judged it nor reported one of its items.
    pub(crate) fn may_ask(&self, annotator: u32) -> bool {
        !self.judged_by.contains(&annotator) && !self.reported_by.contains(&annotator)
    }

    /// Whether this annotator may be asked it, and has not been given it.
    pub(crate) fn is_new_to(&self, annotator: u32) -> bool {
        let mut given = self.assignments.iter().map(|out| out.given.annotator);
        self.may_ask(annotator) && !given.any(|row| row == Some(annotator))
    }
}

impl Study {
    /// All of a language's tuples in ascending order of row, which is the order to hand them out.
    pub(crate) fn pool(&self, lang: &str) -> Result<Vec<PooledTuple>, StudyError> {
        self.snapshot(|| {
            let rounds: HashMap<u32, Round> = self
                .rounds(lang)?
                .into_iter()
                .map(|round| (round.row, round))
                .collect();
            let pooled = |tuple: StoredTuple| PooledTuple {
                kind: rounds[&tuple.round].kind,
                wanted: rounds[&tuple.round].wanted,
                is_withheld: false,
                tuple,
                judgments: 0,
                judged_by: SmallVec::new(),
                reported_by: Vec::new(),
                assignments: Vec::new(),
            };
            let mut pool: Vec<PooledTuple> = self.tuples(lang)?.into_iter().map(pooled).collect();

            for assignment in self.assignments(lang)? {
                if let Some(pooled) = find(&mut pool, assignment.given.tuple) {
                    pooled.assignments.push(assignment);
                }
            }
            let sql = "SELECT judgment.tuple_id, judgment.annotator_id,
                              coalesce(purpose, 'normal') = 'normal'
                              AND coalesce(judgment.annotator_id, 0)
                                  NOT IN (SELECT annotator_id FROM excluded_in_language WHERE lang = ?1)
                       FROM standing_judgment AS judgment
                       LEFT JOIN assignment ON assignment.id = assignment_id";
            self.rows(sql, [lang], |row| {
                if let Some(pooled) = find(&mut pool, row.get(0)?) {
                    pooled.judged_by.extend(row.get::<_, Option<u32>>(1)?);
                    pooled.judgments += row.get::<_, u32>(2)?;
                }
                Ok(())
            })?;
            let sql = "SELECT item_id, annotator_id FROM pair_report";
            let reports: Vec<(u32, u32)> = self.rows(sql, [], |row| row.try_into())?;
            let reporters = reports.into_iter().into_group_map();
            for pooled in &mut pool {
                let people = pooled.tuple.items.iter().filter_map(|item| reporters.get(item));
                pooled.reported_by.extend(people.flatten());
            }
            let sql = "SELECT id FROM item WHERE lang = ? AND dropped IS NOT NULL";
            let dropped = self.rows(sql, [lang], |row| row.get(0))?;
            withhold(&mut pool, &dropped.into_iter().collect());
            Ok(pool)
        })
    }
}

/// A dropped item may offend or name someone, so nobody is shown it again. A test question goes
/// on: its items may be kept for it alone, and `drop` withdraws the others.
fn withhold(pool: &mut [PooledTuple], dropped: &HashSet<u32>) {
    for pooled in pool.iter_mut().filter(|pooled| !pooled.is_test_question()) {
        if pooled.tuple.items.iter().any(|item| dropped.contains(item)) {
            (pooled.is_withheld, pooled.wanted) = (pooled.lacking() > 0, 0);
        }
    }
}

fn find(pool: &mut [PooledTuple], row: u32) -> Option<&mut PooledTuple> {
    let index = pool
        .binary_search_by_key(&row, |pooled| pooled.tuple.row)
        .ok()?;
    Some(&mut pool[index])
}
