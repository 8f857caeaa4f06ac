//! Tuples by number, whatever the order of their items.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use crate::memory::look_up;
use crate::{ItemId, Tuple};

/// Up to four items in ascending order, each raised by one, after zeros for the places left over.
type Packed = (u64, u64);

/// Stands for a longer tuple in a list of keys. No items pack to it.
const TOO_LONG: Packed = (u64::MAX, 0);

/// Different tuples, numbered from zero in the order first met.
#[derive(Clone, Debug, Default)]
pub struct TupleSet {
    /// The items of all the tuples end to end, each tuple's in ascending order.
    items: Vec<ItemId>,
    ends: Vec<u32>,
    /// The usual sizes lie in the table itself, so that finding one follows no pointer.
    short: HashMap<Packed, u32, FixedState>,
    long: HashMap<Tuple, u32, FixedState>,
}

#[inline]
fn pack(items: &[ItemId]) -> Packed {
    if items.len() > 4 {
        return TOO_LONG;
    }
    let [a, b, c, d] =
        std::array::from_fn(|place| items.get(place).map_or(0, |&item| u64::from(item) + 1));
    // A sorting network, as a sort's branches cannot be foreseen on shuffled items.
    let ordered = |one: u64, other: u64| (one.min(other), one.max(other));
    let ((a, b), (c, d)) = (ordered(a, b), ordered(c, d));
    let ((a, c), (b, d)) = (ordered(a, c), ordered(b, d));
    let (b, c) = ordered(b, c);
    (a << 32 | b, c << 32 | d)
}

fn sorted(items: &[ItemId]) -> Tuple {
    let mut sorted = Tuple::from_slice(items);
    sorted.sort_unstable();
    sorted
}

impl TupleSet {
    /// How many tuples there are.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether there are no tuples.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// The items of a tuple, in ascending order.
    #[inline]
    pub fn items(&self, number: u32) -> &[ItemId] {
        let start = (number.checked_sub(1)).map_or(0, |before| self.ends[before as usize]);
        &self.items[start as usize..self.ends[number as usize] as usize]
    }

    /// The number of the tuple with these items.
    pub fn find(&self, items: &[ItemId]) -> Option<u32> {
        match pack(items) {
            TOO_LONG => self.long.get(&sorted(items)).copied(),
            key => self.short.get(&key).copied(),
        }
    }

    /// The number of the tuple with these items, which is added if new.
    pub fn number(&mut self, items: &[ItemId]) -> u32 {
        let next = self.ends.len() as u32;
        let number = match pack(items) {
            TOO_LONG => *self.long.entry(sorted(items)).or_insert(next),
            key => *self.short.entry(key).or_insert(next),
        };
        if number == next {
            self.items.extend_from_slice(&sorted(items));
            self.ends.push(self.items.len() as u32);
        }
        number
    }

    /// As [`Self::number`] for each of a [block](crate::memory) of tuples, and quicker.
    pub fn number_all<'a>(
        &mut self,
        tuples: impl Iterator<Item = &'a [ItemId]> + Clone,
    ) -> Vec<u32> {
        let keys: Vec<Packed> = tuples.clone().map(pack).collect();
        let known = look_up(&self.short, &keys);
        // The judgments of one tuple often stand together.
        let mut last = (TOO_LONG, 0);
        let number = |((known, key), items): ((Option<u32>, Packed), _)| {
            let known = known.or((key == last.0 && key != TOO_LONG).then_some(last.1));
            last = (key, known.unwrap_or_else(|| self.number(items)));
            last.1
        };
        known
            .into_iter()
            .zip(keys)
            .zip(tuples)
            .map(number)
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn tuples_of_any_size_are_numbered_as_first_met(tuples in vec(vec(0..3u32, 1..7), 0..60)) {
            let (mut set, mut met) = (TupleSet::default(), Vec::new());
            for block in tuples.chunks(7) {
                let numbers = set.number_all(block.iter().map(Vec::as_slice));
                for (tuple, number) in block.iter().zip(numbers) {
                    if !met.contains(&sorted(tuple)) {
                        met.push(sorted(tuple));
                    }
                    prop_assert_eq!(&met[number as usize], &sorted(tuple));
                    prop_assert_eq!(set.items(number), &sorted(tuple)[..]);
                    prop_assert_eq!(set.find(tuple), Some(number));
                }
            }
            prop_assert_eq!(set.len(), met.len());
        }
    }
}
