//! Finds the documents that tell one story, which a split must keep on one side: copies, updated
//! versions, and the texts of one group.

use foldhash::HashMap;
use itertools::Itertools;
use relata_tuples::Groups;

use super::pieces::Piece;
use crate::domain::{Document, lasting_key};

/// Shorter sentences recur by chance.
const TELLING_WORDS: usize = 5;
/// A sentence in more documents than this, such as a column's standing title, links none of them.
const MOST_HOLDERS: usize = 3;
/// An edited copy has at least this many sentences, and half of all, much like the original's.
const FEWEST_ALIKE: usize = 3;

/// For each document, the key of the first document of its story.
pub(super) fn keys(texts: &[Vec<Piece>], documents: &[Document]) -> Vec<u32> {
    let is_telling = |piece: &&Piece| piece.is_kept() && piece.words >= TELLING_WORDS;
    let mut stories = Groups::new(texts.len());

    let numbered = (0..).zip(texts);
    let holders = numbered.clone().flat_map(|(number, text)| {
        text.iter()
            .filter(is_telling)
            .map(move |piece| (piece.key, number))
    });
    let holders: Vec<(u64, u32)> = holders.sorted_unstable().dedup().collect();
    for same in holders.chunk_by(|a, b| a.0 == b.0) {
        if same.len() <= MOST_HOLDERS {
            for &(_, other) in same {
                stories.join(same[0].1, other);
            }
        }
    }

    let mut first_with_sketch: HashMap<u64, u32> = HashMap::default();
    let mut first_of_group: HashMap<&str, u32> = HashMap::default();
    for ((number, text), document) in numbered.zip(documents) {
        let first_holder = |piece: &Piece| *first_with_sketch.entry(piece.sketch).or_insert(number);
        let firsts = text
            .iter()
            .filter(is_telling)
            .map(first_holder)
            .sorted_unstable();
        let needed = firsts.len().div_ceil(2).max(FEWEST_ALIKE);
        for (_, other) in firsts
            .dedup_with_count()
            .filter(|&(alike, _)| alike >= needed)
        {
            stories.join(number, other);
        }
        if let Some(group) = &document.group {
            stories.join(number, *first_of_group.entry(group).or_insert(number));
        }
    }

    // By its lines, so that a file is the same story however its line ends were saved.
    let of_lines = |text: &str| {
        let lines = text.split(['\n', '\r']).map(str::trim);
        lasting_key(&lines.filter(|line| !line.is_empty()).join("\n"))
    };
    let key = |one: &Document| of_lines(&one.text) ^ one.headline.as_deref().map_or(0, lasting_key);
    let own = documents.iter().map(key).collect_vec();
    let numbers = 0..texts.len() as u32;
    numbers
        .map(|number| own[stories.leader(number) as usize])
        .collect()
}
