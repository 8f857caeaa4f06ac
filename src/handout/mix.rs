//! Mixing practice, test questions and repeats into one person's tuples. Nothing is stored here.

use foldhash::{HashMap, HashSet};
use itertools::Itertools;
use rand::RngExt;
use rand::seq::SliceRandom;
use relata_tuples::random::{Generator, generator};

use super::allocation::{Person, PlannedTask};
use crate::domain::{Places, Purpose};
use crate::study::{Assignment, CheckSettings, PooledTuple};

/// Keeps these draws apart from the allocator's.
const STREAM: u64 = 1 << 40;

pub(crate) struct Mixer<'a> {
    pool: &'a [PooledTuple],
    settings: &'a CheckSettings,
    generator: Generator,
}

impl<'a> Mixer<'a> {
    pub(crate) fn new(pool: &'a [PooledTuple], settings: &'a CheckSettings, seed: u64) -> Self {
        let handed_out: usize = pool.iter().map(|pooled| pooled.assignments.len()).sum();
        Self {
            pool,
            settings,
            generator: generator(seed, STREAM + handed_out as u64),
        }
    }

    /// The practice tuples that a person has yet to judge. All see them alike, so that a team can
    /// talk about them.
    pub(crate) fn practice(&self, person: Person) -> Vec<PlannedTask> {
        let is_due = |pooled: &PooledTuple| {
            pooled.is_practice() && person.is_none_or(|row| pooled.may_ask(row))
        };
        let due = (0..self.pool.len()).filter(|&tuple| is_due(&self.pool[tuple]));
        due.map(|tuple| match self.unanswered(tuple, person).next() {
            Some(earlier) => PlannedTask::again(tuple, earlier),
            None => {
                let places = Places::unchanged(self.pool[tuple].tuple.items.len());
                PlannedTask::new(tuple, places, Purpose::Normal)
            }
        })
        .collect()
    }

    /// `queue` with test questions spread through it, and repeats well after their first showing.
    pub(crate) fn with_checks(
        &mut self,
        person: Person,
        queue: Vec<PlannedTask>,
    ) -> Vec<PlannedTask> {
        let fresh = queue.iter().filter(|task| task.resent.is_none()).count();
        let mut checks = self.tests(person, &queue, share_of(fresh, self.settings.test_share));
        checks.extend(self.repeats(&queue, share_of(fresh, self.settings.repeat_share)));
        if fresh < queue.len() {
            checks.extend(self.sent_before(person));
        }
        checks.shuffle(&mut self.generator);

        let first_showing: HashMap<usize, usize> =
            queue.iter().map(|task| task.tuple).zip(0..).collect();
        let (size, count) = (queue.len(), checks.len());
        let mut placed = Vec::with_capacity(size + count);
        for (nth, check) in checks.into_iter().enumerate() {
            let slots = match first_showing.get(&check.tuple) {
                Some(first) => (first + 1 + size / 4).min(size)..=size,
                None => nth * size / count..=(nth + 1) * size / count,
            };
            let slot = self
                .generator
                .random_range(*slots.start() as u64..=*slots.end() as u64);
            placed.push((slot, check));
        }
        // The sort is stable, so a check stands before the tuple whose slot it drew.
        placed.extend((0..).zip(queue));
        placed.sort_by_key(|(slot, _)| *slot);
        placed.into_iter().map(|(_, task)| task).collect()
    }

    fn tests(&mut self, person: Person, queue: &[PlannedTask], count: usize) -> Vec<PlannedTask> {
        let in_queue: HashSet<usize> = queue.iter().map(|task| task.tuple).collect();
        // A tuple that still wants judgments must stay open to this person.
        let is_usable = |pooled: &PooledTuple| {
            pooled.is_test_question()
                && (!pooled.is_scored() || pooled.lacking() == 0)
                && person.is_none_or(|row| pooled.is_new_to(row))
        };
        let mut tuples = self.pool.iter().positions(is_usable).collect_vec();
        tuples.retain(|tuple| !in_queue.contains(tuple));
        tuples.shuffle(&mut self.generator);
        tuples.truncate(count);
        let test = |tuple: usize| {
            let size = self.pool[tuple].tuple.items.len();
            let nth = self.generator.random_range(0..2 * size as u32);
            PlannedTask::new(tuple, Places::nth(size, nth as usize), Purpose::Test)
        };
        tuples.into_iter().map(test).collect()
    }

    /// Drawn from the early part of the queue, and shown with the items in other places.
    fn repeats(&mut self, queue: &[PlannedTask], count: usize) -> Vec<PlannedTask> {
        let fresh = queue.iter().filter(|task| task.resent.is_none());
        let mut firsts = fresh.collect_vec();
        firsts.truncate(count.max(firsts.len() * 3 / 4));
        firsts.shuffle(&mut self.generator);
        firsts.truncate(count);
        let repeat = |first: &PlannedTask| {
            let mut turned = first.places.as_bytes().to_vec();
            let by = self.generator.random_range(1..turned.len() as u32);
            turned.rotate_left(by as usize);
            let places = Places::from_bytes(&turned).expect("turning keeps every place");
            PlannedTask::new(first.tuple, places, Purpose::Repeat)
        };
        firsts.into_iter().map(repeat).collect()
    }

    /// The checks on a person's earlier sheets that are still unanswered.
    fn sent_before(&self, person: Person) -> Vec<PlannedTask> {
        let is_asked = |pooled: &PooledTuple| pooled.wanted > 0 || pooled.is_test_question();
        let tuples = self.pool.iter().positions(is_asked);
        let checks = tuples.flat_map(|tuple| {
            self.unanswered(tuple, person)
                .filter(|out| out.given.purpose != Purpose::Normal && out.given.batch.is_some())
                .map(move |out| PlannedTask::again(tuple, out))
        });
        checks.collect()
    }

    fn unanswered(
        &self,
        tuple: usize,
        person: Person,
    ) -> impl Iterator<Item = &'a Assignment> + use<'a> {
        let assignments = self.pool[tuple].assignments.iter();
        assignments
            .filter(move |out| person.is_some() && out.given.annotator == person && !out.answered)
    }
}

/// Rounded up, so that even a short sheet has a check; a rounding error is not a further one.
fn share_of(tuples: usize, share: f64) -> usize {
    (tuples as f64 * share - 1e-9).ceil() as usize
}
