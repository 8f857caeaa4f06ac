//! Something of each judgment, gathered by tuple.

use crate::{ItemId, Judgment, Judgments};

/// Within a tuple, the judgments keep their order.
pub struct ByTuple<'a, T> {
    judgments: &'a Judgments,
    /// Where each tuple's values end.
    ends: Vec<u32>,
    values: Vec<T>,
}

impl<'a, T: Copy + Default> ByTuple<'a, T> {
    pub fn new(judgments: &'a Judgments, value: impl Fn(Judgment<'_>) -> T) -> Self {
        let mut next = vec![0u32; judgments.tuple_count()];
        for judgment in judgments.iter() {
            next[judgment.tuple as usize] += 1;
        }
        let mut start = 0;
        for place in &mut next {
            start += std::mem::replace(place, start);
        }
        let mut values = vec![T::default(); judgments.len()];
        for judgment in judgments.iter() {
            let next = &mut next[judgment.tuple as usize];
            values[*next as usize] = value(judgment);
            *next += 1;
        }
        Self {
            judgments,
            ends: next,
            values,
        }
    }

    /// Each tuple's items in ascending order, and its values.
    pub fn iter(&self) -> impl Iterator<Item = (&[ItemId], &[T])> {
        (0..).zip(&self.ends).scan(0, |start, (tuple, &end)| {
            let values = &self.values[std::mem::replace(start, end) as usize..end as usize];
            Some((self.judgments.tuple(tuple), values))
        })
    }
}
