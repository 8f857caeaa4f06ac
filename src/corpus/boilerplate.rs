//! Finds a publisher's standing lines ("Follow us on…") by their recurrence across documents.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::Reason;
use super::pieces::Piece;
use crate::domain::{Document, fingerprint};
use crate::language::Language;

/// A line in this many different stories belongs to none of them.
const STORIES: usize = 3;
/// Variants of standing lines are sought among this many pieces at a document's foot.
const FOOT: usize = 4;
/// Only the commonest standing lines serve as templates, which bounds the work for each piece.
const TEMPLATES: usize = 200;
/// Dice's coefficient on sets of words, from which a piece is a variant of a template.
const LIKENESS: f64 = 0.55;

/// Drops every copy of the lines that recur, their variants, and lines with a phrase that the
/// language's pack lists.
pub(super) fn drop_recurring(
    texts: &mut [Vec<Piece>],
    documents: &[Document],
    language: &Language,
) {
    let recurring = recurring(texts, documents);
    let templates = Templates::new(texts, &recurring, language);
    texts.par_iter_mut().for_each(|text| {
        let foot = text.len().saturating_sub(FOOT);
        text.par_iter_mut()
            .enumerate()
            .with_min_len(64)
            .for_each(|(index, piece)| {
                let may_vary = index >= foot
                    && !recurring.is_empty()
                    && piece.is_kept()
                    && !piece.is_headline();
                if recurring.contains_key(&piece.key)
                    || piece.is_kept() && language.is_boilerplate(&piece.text)
                    || may_vary && templates.has_like(&words(piece, language))
                {
                    piece.drop_as(Reason::Boilerplate);
                }
            });
    });
}

/// The keys that recur, each with its number of stories.
///
/// The texts of one group are one story. A document with little of its own is a copy of another,
/// and is not counted: a story that was saved three times is no boilerplate.
fn recurring(texts: &[Vec<Piece>], documents: &[Document]) -> HashMap<u64, usize> {
    let mut copies: HashMap<u64, u32> = HashMap::default();
    for piece in texts.iter().flatten() {
        *copies.entry(piece.key).or_default() += 1;
    }
    let mut groups: HashMap<&str, usize> = HashMap::default();
    let mut seen: HashSet<(u64, usize)> = HashSet::default();
    let mut stories: HashMap<u64, usize> = HashMap::default();
    for (index, (text, document)) in texts.iter().zip(documents).enumerate() {
        let body = || text.iter().filter(|piece| !piece.is_headline());
        let shared: Vec<&Piece> = body().filter(|piece| copies[&piece.key] > 1).collect();
        if shared.len() * 4 > body().count() * 3 {
            continue;
        }
        let story = document
            .group
            .as_deref()
            .map_or(index, |key| *groups.entry(key).or_insert(index));
        for piece in shared {
            if seen.insert((piece.key, story)) {
                *stories.entry(piece.key).or_default() += 1;
            }
        }
    }
    stories.retain(|_, count| *count >= STORIES);
    stories
}

/// The distinct folded words of a piece.
fn words(piece: &Piece, language: &Language) -> Vec<u64> {
    let folded = language.fold(&piece.text);
    let mut words: Vec<u64> = language
        .words(&folded)
        .into_iter()
        .map(fingerprint)
        .collect();
    words.sort_unstable();
    words.dedup();
    words
}

/// The words of the commonest standing lines.
#[derive(Default)]
struct Templates {
    lengths: Vec<usize>,
    holding: HashMap<u64, Vec<usize>>,
}

impl Templates {
    fn new(texts: &[Vec<Piece>], recurring: &HashMap<u64, usize>, language: &Language) -> Self {
        let mut seen = HashSet::default();
        let mut lines: Vec<&Piece> = texts
            .iter()
            .flatten()
            .filter(|piece| {
                piece.words >= 5 && recurring.contains_key(&piece.key) && seen.insert(piece.key)
            })
            .collect();
        lines.sort_by_key(|line| Reverse(recurring[&line.key]));
        let mut templates = Self::default();
        for (index, line) in lines.into_iter().take(TEMPLATES).enumerate() {
            let words = words(line, language);
            templates.lengths.push(words.len());
            for word in words {
                templates.holding.entry(word).or_default().push(index);
            }
        }
        templates
    }

    fn has_like(&self, words: &[u64]) -> bool {
        let mut shared = [0_u32; TEMPLATES];
        for &template in words
            .iter()
            .filter_map(|word| self.holding.get(word))
            .flatten()
        {
            shared[template] += 1;
        }
        self.lengths.iter().zip(shared).any(|(length, shared)| {
            2.0 * f64::from(shared) >= LIKENESS * (length + words.len()) as f64
        })
    }
}
