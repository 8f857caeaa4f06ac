//! Reading from tables that are larger than the processor's cache.
//!
//! One such read takes as long as hundreds of instructions, but a short loop of them waits for a
//! dozen at once. So work on millions of rows goes block by block: first all the reads of a block,
//! and then the rest.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash};

/// How many rows make a block. What they read must stay in the cache until it is used.
pub const BLOCK: usize = 256;

/// Brings values into the cache by reading them.
#[inline]
pub fn preload<T>(values: impl IntoIterator<Item = T>) {
    for value in values {
        std::hint::black_box(value);
    }
}

/// The number that a table holds for each key, if any.
#[inline]
pub fn look_up<K: Hash + Eq>(
    table: &HashMap<K, u32, impl BuildHasher>,
    keys: &[K],
) -> Vec<Option<u32>> {
    keys.iter().map(|key| table.get(key).copied()).collect()
}
