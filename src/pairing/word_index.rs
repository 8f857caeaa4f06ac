//! An inverted index of words, which finds a sentence's likely partners in bounded time.

use std::ops::Range;

use rand::RngExt;
use relata_tuples::memory::preload;
use relata_tuples::random::Generator;

use crate::language::Language;
use crate::measures::{Rows, Terms};

/// The index entries read for one sentence, rarest word first. This bound keeps the search linear.
const ENTRIES: usize = 600;

/// The matches of one sentence are found again through a table of 2^this slots, which stays sparse.
const SLOT_BITS: u32 = 12;

pub(super) struct WordIndex {
    /// Each sentence's folded words, without stop words.
    words: Rows,
    sentences_of_word: Rows,
    squared_idf: Vec<f32>,
    inverse_norms: Vec<f32>,
    /// The same again beside each entry of `sentences_of_word`, where it is read in passing.
    inverse_norms_of_entries: Vec<f32>,
}

/// A sentence that shares words with the one that was looked up.
#[derive(Clone, Copy)]
pub(super) struct Match {
    pub sentence: u32,
    /// The TF-IDF cosine of their words, as far as the index was read.
    pub cosine: f32,
}

impl WordIndex {
    pub fn new(texts: &[&str], language: &Language) -> Self {
        let terms = Terms::new(texts, |token| {
            let folded = language.fold(token);
            let words = language.words(&folded).into_iter();
            words
                .filter(|word| !language.is_stop_word(word))
                .map(str::to_owned)
                .collect()
        });
        let words = terms.sets();
        let squared_idf: Vec<f32> = terms.inverse_frequencies().iter().map(|w| w * w).collect();
        let inverse_norm = |words: &[u32]| {
            words
                .iter()
                .map(|&word| squared_idf[word as usize])
                .sum::<f32>()
                .sqrt()
                .recip()
        };
        let sentences_of_word = words.inverted(terms.count());
        let inverse_norms: Vec<f32> = words.iter().map(inverse_norm).collect();
        let entries = sentences_of_word.ids().iter();
        Self {
            inverse_norms_of_entries: entries.map(|&one| inverse_norms[one as usize]).collect(),
            inverse_norms,
            sentences_of_word,
            words,
            squared_idf,
        }
    }

    pub fn common_words(&self, [first, second]: [u32; 2]) -> usize {
        self.words.common(first as usize, second as usize)
    }

    /// The sentences that share the rarer words of `anchor`.
    pub fn matches(&self, anchor: u32, random: &mut Generator) -> Vec<Match> {
        let mut matches: Vec<Match> = Vec::with_capacity(ENTRIES);
        let mut inverse_norms = Vec::with_capacity(ENTRIES);
        // Each holds a place in `matches`, counted from 1.
        let mut slots = [0u16; 1 << SLOT_BITS];
        for (entries, weight) in self.entries_to_read(anchor, random) {
            let sentences = &self.sentences_of_word.ids()[entries.clone()];
            let entries = sentences
                .iter()
                .zip(&self.inverse_norms_of_entries[entries]);
            for (&sentence, &inverse_norm) in entries.filter(|&(&other, _)| other != anchor) {
                let mut slot = (sentence.wrapping_mul(0x9e37_79b9) >> (32 - SLOT_BITS)) as usize;
                loop {
                    let Some(place) = usize::from(slots[slot]).checked_sub(1) else {
                        let cosine = weight;
                        matches.push(Match { sentence, cosine });
                        inverse_norms.push(inverse_norm);
                        slots[slot] = matches.len() as u16;
                        break;
                    };
                    if matches[place].sentence == sentence {
                        matches[place].cosine += weight;
                        break;
                    }
                    slot = (slot + 1) % slots.len();
                }
            }
        }
        let own = self.inverse_norms[anchor as usize];
        for (found, other) in matches.iter_mut().zip(inverse_norms) {
            found.cosine = found.cosine * own * other;
        }
        matches
    }

    /// Runs of entries for the words of `anchor`, rarest first, each with its word's weight.
    fn entries_to_read(&self, anchor: u32, random: &mut Generator) -> Vec<(Range<usize>, f32)> {
        let all_entries = |&word: &u32| {
            let word = word as usize;
            (self.sentences_of_word.span(word), self.squared_idf[word])
        };
        let mut runs: Vec<_> = self.words[anchor as usize]
            .iter()
            .map(all_entries)
            .collect();
        runs.sort_by_key(|(entries, _)| entries.len());
        let mut left = ENTRIES;
        runs.retain_mut(|(entries, _)| {
            let length = entries.len().min(left);
            if length > 0 {
                let start = entries.start + random.random_range(0..=entries.len() - length);
                (*entries, left) = (start..start + length, left - length);
            }
            length > 0
        });
        const IN_A_CACHE_LINE: usize = 16;
        let ids = self.sentences_of_word.ids();
        for (entries, _) in &runs {
            let lines = entries.clone().step_by(IN_A_CACHE_LINE);
            preload(lines.map(|entry| (ids[entry], self.inverse_norms_of_entries[entry])));
        }
        runs
    }
}
