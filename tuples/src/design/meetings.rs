//! How often every two items meet.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::Hash;

use foldhash::fast::FixedState;

use crate::ItemId;

pub type Counter<K> = HashMap<K, u32, FixedState>;

/// Two items, the lower first.
type Pair = (ItemId, ItemId);

/// The items whose meetings share a table. In the usual round such a table fits the cache.
const ITEMS_IN_A_TABLE: usize = 512;

pub struct Meetings {
    tables: Vec<Counter<Pair>>,
    pairs: usize,
}

fn locate(a: ItemId, b: ItemId) -> (usize, Pair) {
    (a.min(b) as usize / ITEMS_IN_A_TABLE, (a.min(b), a.max(b)))
}

impl Meetings {
    /// Counts meetings of items below `id_count`, one table after another. `visit` is given each
    /// meeting's label, and how often the two have met with it and those listed before it.
    pub fn count(
        id_count: usize,
        labelled: impl Iterator<Item = (Pair, u32)>,
        mut visit: impl FnMut(u32, u32),
    ) -> Self {
        let mut lists = vec![Vec::new(); id_count.div_ceil(ITEMS_IN_A_TABLE)];
        labelled.for_each(|((a, b), label)| {
            let (table, pair) = locate(a, b);
            lists[table].push((pair, label));
        });
        let fill = |list: Vec<(Pair, u32)>| {
            let most = list.len().min(ITEMS_IN_A_TABLE.min(id_count) * id_count);
            let mut table = Counter::with_capacity_and_hasher(most, FixedState::default());
            for (pair, label) in list {
                visit(label, raise(&mut table, pair));
            }
            table
        };
        let tables: Vec<_> = lists.into_iter().map(fill).collect();
        Self {
            pairs: tables.iter().map(Counter::len).sum(),
            tables,
        }
    }

    /// How many pairs of items meet at all.
    pub fn pairs(&self) -> usize {
        self.pairs
    }

    pub fn get(&self, a: ItemId, b: ItemId) -> u32 {
        let (table, pair) = locate(a, b);
        self.tables[table].get(&pair).copied().unwrap_or(0)
    }

    /// Returns the count with this meeting included.
    pub fn add(&mut self, a: ItemId, b: ItemId) -> u32 {
        let (table, pair) = locate(a, b);
        let count = raise(&mut self.tables[table], pair);
        self.pairs += usize::from(count == 1);
        count
    }

    /// Returns the count as it was with this meeting included.
    pub fn remove(&mut self, a: ItemId, b: ItemId) -> u32 {
        let (table, pair) = locate(a, b);
        let count = lower(&mut self.tables[table], pair);
        self.pairs -= usize::from(count == 1);
        count
    }
}

/// Returns the count with the key included.
pub fn raise<K: Hash + Eq>(counter: &mut Counter<K>, key: K) -> u32 {
    let count = counter.entry(key).or_default();
    *count += 1;
    *count
}

/// Returns the count as it was with the key included.
pub fn lower<K: Hash + Eq>(counter: &mut Counter<K>, key: K) -> u32 {
    match counter.entry(key) {
        Entry::Occupied(last) if *last.get() == 1 => last.remove(),
        Entry::Occupied(mut entry) => entry.insert(entry.get() - 1),
        Entry::Vacant(_) => unreachable!("only what was added is removed"),
    }
}
