//! Candidates that share words.

use rand::seq::IndexedRandom;
use rayon::prelude::*;
use relata_tuples::memory::preload;

use super::search::Candidates;
use super::word_index::Match;
use super::{Context, Draw, structure};

/// The sentences whose partners are fetched from memory together.
const BLOCK: usize = 8;
/// The best matches of a sentence that get an estimate.
const CLOSEST: usize = 4;
/// Matches drawn at random, which reach the lower end of the low band.
const DRAWN: usize = 2;
/// When only the high band is open, weaker matches are not worth an estimate.
const WEAKEST_FOR_HIGH: f32 = 0.15;

/// Looks sentences up in the index of words.
pub(super) struct Finder<'a> {
    context: &'a Context<'a>,
    /// How many of a sentence's best matches get an estimate.
    closest: usize,
}

impl<'a> Finder<'a> {
    pub fn new(context: &'a Context<'a>) -> Self {
        Self {
            context,
            closest: CLOSEST,
        }
    }

    /// Looks further down the matches, since the very best are seldom far apart in meaning.
    pub fn deeper(self) -> Self {
        Self {
            closest: 5 * CLOSEST,
            ..self
        }
    }

    pub fn find(&self, anchors: &[u32], only_high: bool) -> Vec<Candidates> {
        let (context, closest) = (self.context, self.closest);
        let block = |anchors: &[u32]| {
            let partners = |&anchor: &u32| partners(context, anchor, closest, only_high);
            estimated(context, anchors, anchors.iter().map(partners).collect())
        };
        anchors.par_chunks(BLOCK).flat_map_iter(block).collect()
    }
}

/// A few partners for one sentence.
fn partners(context: &Context, anchor: u32, closest: usize, only_high: bool) -> Vec<u32> {
    let mut random = context.random(Draw::Partners, anchor);
    let mut matches = context.index.matches(anchor, &mut random);
    matches.retain(|found| context.fits([anchor, found.sentence]));
    let mut drawn = Vec::new();
    if only_high {
        matches.retain(|found| found.cosine >= WEAKEST_FOR_HIGH);
    } else {
        drawn.extend(matches.sample(&mut random, DRAWN).copied());
    }
    let closest_first = |a: &Match, b: &Match| {
        b.cosine
            .total_cmp(&a.cosine)
            .then(a.sentence.cmp(&b.sentence))
    };
    if matches.len() > closest {
        matches.select_nth_unstable_by(closest, closest_first);
        matches.truncate(closest);
    }
    matches.sort_unstable_by(closest_first);
    let partners = matches.iter().chain(&drawn);
    partners.map(|found| found.sentence).collect()
}

/// The pairs of each anchor with its partners, with their estimates and without near-copies.
pub(super) fn estimated(
    context: &Context,
    anchors: &[u32],
    partners: Vec<Vec<u32>>,
) -> Vec<Candidates> {
    let paired = (anchors.iter().zip(&partners)).filter(|(_, partners)| !partners.is_empty());
    let sentences = paired.flat_map(|(&anchor, partners)| partners.iter().copied().chain([anchor]));
    preload(sentences.clone().map(|one| context.sentence(one).document));
    context.estimator.chars.preload(sentences);
    let candidates = |(&anchor, partners): (&u32, Vec<u32>)| {
        (partners.into_iter().map(|partner| [anchor, partner]))
            // A search would put these in too low a band, or overfill the share that structure has.
            .filter(|&pair| !structure::is_headline_with_lead(context, pair))
            .filter_map(|pair| Some((pair, context.estimator.unless_copy(pair)?)))
            .collect()
    };
    anchors.iter().zip(partners).map(candidates).collect()
}
