//! Deciding who gets which tuple. Nothing is stored here.

use foldhash::HashSet;
use rand::seq::SliceRandom;
use relata_tuples::random::{Generator, generator};

use crate::domain::{Channel, Places, Purpose};
use crate::study::{Assignment, PooledTuple};

/// Someone to give work to: their row if the study knows them.
pub(crate) type Person = Option<u32>;

/// One tuple for one person.
#[derive(Clone, Debug)]
pub(crate) struct PlannedTask {
    /// An index into the pool.
    pub tuple: usize,
    pub places: Places,
    /// The unanswered assignment that this sends again.
    pub resent: Option<u32>,
    pub purpose: Purpose,
}

impl PlannedTask {
    pub(crate) fn new(tuple: usize, places: Places, purpose: Purpose) -> Self {
        Self {
            tuple,
            places,
            resent: None,
            purpose,
        }
    }

    pub(crate) fn again(tuple: usize, earlier: &Assignment) -> Self {
        Self {
            resent: Some(earlier.row),
            ..Self::new(tuple, earlier.given.places.clone(), earlier.given.purpose)
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Allocation {
    pub people: Vec<Person>,
    /// Each person's tuples, in the order to judge them.
    pub queues: Vec<Vec<PlannedTask>>,
    /// Unanswered assignments of other people whose share was allocated anew.
    pub taken_over: Vec<Assignment>,
    /// Judgments that are still with nobody, for want of people who have not seen the tuple.
    pub left_open: usize,
}

impl Allocation {
    pub(crate) fn size(&self) -> usize {
        self.queues.iter().map(Vec::len).sum()
    }
}

/// Allocates what is with nobody. Only when there is none of that for these people does it allocate
/// what others were sent and have not answered, which is how a drop-out's share moves on.
pub(crate) fn allocate(pool: &[PooledTuple], people: &[Person], seed: u64) -> Allocation {
    let unclaimed = Allocator::new(pool, people, seed).allocate(false);
    if unclaimed
        .queues
        .iter()
        .flatten()
        .any(|task| task.resent.is_none())
    {
        unclaimed
    } else {
        Allocator::new(pool, people, seed).allocate(true)
    }
}

struct Allocator<'a> {
    pool: &'a [PooledTuple],
    people: &'a [Person],
    generator: Generator,
    allocation: Allocation,
}

impl<'a> Allocator<'a> {
    fn new(pool: &'a [PooledTuple], people: &'a [Person], seed: u64) -> Self {
        // A stream for each export, so that two people's sheets never share an order.
        let handed_out: usize = pool.iter().map(|pooled| pooled.assignments.len()).sum();
        let allocation = Allocation {
            people: people.to_vec(),
            queues: vec![Vec::new(); people.len()],
            ..Allocation::default()
        };
        Self {
            pool,
            people,
            generator: generator(seed, handed_out as u64),
            allocation,
        }
    }

    fn allocate(mut self, take_over: bool) -> Allocation {
        let pool = self.pool;
        let open = || {
            pool.iter()
                .enumerate()
                .filter(|(_, pooled)| pooled.is_scored())
        };
        let resent: Vec<usize> = open().map(|(index, _)| self.resend(index)).collect();
        let busy = if take_over {
            self.with_open_work()
        } else {
            HashSet::default()
        };
        for ((index, pooled), revived) in open().zip(resent) {
            let unclaimed = pooled.unclaimed().saturating_sub(revived);
            let (with_others, kept): (Vec<&Assignment>, Vec<_>) = pooled
                .awaited()
                .partition(|out| take_over && self.may_take_over(out));
            let wanted = pooled.lacking_beside(kept.into_iter());
            let allocated = self.give(index, wanted.saturating_sub(revived), &busy);
            let taken = with_others
                .into_iter()
                .take(allocated.saturating_sub(unclaimed));
            self.allocation.taken_over.extend(taken.cloned());
            self.allocation.left_open += unclaimed.saturating_sub(allocated);
        }
        for queue in &mut self.allocation.queues {
            queue.shuffle(&mut self.generator);
            // Passes stay in order, so that work which stops early is still balanced.
            queue.sort_by_key(|task| (pool[task.tuple].tuple.round, pool[task.tuple].tuple.pass));
        }
        self.allocation
    }

    /// The place in the team of the person who has this assignment.
    fn member(&self, assignment: &Assignment) -> Option<usize> {
        let annotator = assignment.given.annotator?;
        self.people
            .iter()
            .position(|&person| person == Some(annotator))
    }

    fn may_take_over(&self, assignment: &Assignment) -> bool {
        assignment.given.channel != Channel::Site && self.member(assignment).is_none()
    }

    /// Gives people their own unanswered assignments on a tuple again, while it wants them.
    /// Returns how many of these had stopped holding the tuple.
    fn resend(&mut self, index: usize) -> usize {
        let pooled = &self.pool[index];
        let (mut sent, mut revived) = (0, 0);
        for assignment in &pooled.assignments {
            let given = &assignment.given;
            let is_open = !assignment.answered
                && given.purpose == Purpose::Normal
                && !given.was_skipped()
                && given
                    .annotator
                    .is_some_and(|annotator| pooled.may_ask(annotator))
                && sent < pooled.lacking()
                && (assignment.holds || revived < pooled.unclaimed());
            if let Some(member) = self.member(assignment).filter(|_| is_open) {
                self.allocation.queues[member].push(PlannedTask::again(index, assignment));
                sent += 1;
                revived += usize::from(!assignment.holds);
            }
        }
        revived
    }

    /// The members of the team who have unanswered work. Naming them again asks for a new copy of
    /// it, and not for other people's work on top.
    fn with_open_work(&self) -> HashSet<usize> {
        let open = self
            .pool
            .iter()
            .filter(|pooled| pooled.is_scored() && pooled.lacking() > 0);
        open.flat_map(PooledTuple::awaited)
            .filter(|out| out.given.batch.is_some())
            .filter_map(|out| self.member(out))
            .collect()
    }

    /// Gives a tuple to up to `count` of the least loaded people who have not had it.
    fn give(&mut self, index: usize, count: usize, busy: &HashSet<usize>) -> usize {
        if count == 0 {
            return 0;
        }
        let pooled = &self.pool[index];
        let is_new_to =
            |member: &usize| self.people[*member].is_none_or(|row| pooled.is_new_to(row));
        let mut members: Vec<usize> = (0..self.people.len())
            .filter(|member| !busy.contains(member))
            .filter(is_new_to)
            .collect();
        // Ties fall at random, so that every two people share some tuples.
        members.shuffle(&mut self.generator);
        members.sort_by_key(|&member| self.allocation.queues[member].len());
        members.truncate(count);
        for (nth, &member) in (pooled.assignments.len()..).zip(&members) {
            let places = Places::nth(pooled.tuple.items.len(), nth);
            self.allocation.queues[member].push(PlannedTask::new(index, places, Purpose::Normal));
        }
        members.len()
    }
}
