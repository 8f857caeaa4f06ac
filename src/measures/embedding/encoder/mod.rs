//! Runs BERT and XLM-RoBERTa sentence encoders on the CPU.
//!
//! A text's vector depends on that text alone: not on the thread count, the other texts or the cache.

mod cache;
mod hub;
mod layer;
mod linear;
mod lock;
mod network;
mod proxy;
mod recipe;
mod source;
#[cfg(test)]
mod tests;
mod tokens;
mod weights;

use std::env;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::{Once, OnceLock};

use foldhash::fast::FixedState;
use indexmap::IndexSet;
use rayon::prelude::*;

use super::{EmbeddingError, HubModel, Vectors};
use crate::domain::{Argument, Progress};
use cache::{Cache, Entry};
use network::Network;
use recipe::Recipe;
use source::Store;
use tokens::{Letters, Tokenizer, Tokens};

/// Enough rows to keep a matrix product at full speed, and few enough to stay in the processor's cache.
const BATCH_TOKENS: usize = 768;
/// A model that cannot read this share of the letters draws a warning.
const WORRYING_UNKNOWN_SHARE: f64 = 0.2;

/// A sentence encoder. Its weights are read when a text is first missing from the cache.
pub(crate) struct Encoder {
    recipe: Recipe,
    cache: Option<Cache>,
    loaded: OnceLock<(Tokenizer, Network)>,
}

/// The commit at which [`Encoder::load`] last found a model.
pub(super) fn last_commit(model: &HubModel) -> Option<String> {
    Store::from_environment(cache_folder().as_deref()).last_commit(model)
}

impl Encoder {
    /// Finds a model by folder, Hugging Face name or short name, and downloads it if need be.
    pub(crate) fn load(model: &str, progress: &dyn Progress) -> Result<Self, EmbeddingError> {
        Self::load_with_cache(model, cache_folder().as_deref(), progress)
    }

    fn load_with_cache(
        model: &str,
        cache_folder: Option<&Path>,
        progress: &dyn Progress,
    ) -> Result<Self, EmbeddingError> {
        let store = Store::from_environment(cache_folder);
        let recipe = Recipe::read(&store.find(model, progress)?, progress)?;
        Ok(Self {
            cache: cache_folder.map(|folder| Cache::new(folder, &recipe)),
            recipe,
            loaded: OnceLock::new(),
        })
    }

    /// The vectors of `texts`, in order. Warns if the model cannot read their script.
    pub(crate) fn embed(
        &self,
        texts: &[&str],
        progress: &dyn Progress,
    ) -> Result<Vectors, EmbeddingError> {
        let mut distinct = IndexSet::with_hasher(FixedState::default());
        let places: Vec<usize> = texts
            .iter()
            .map(|text| distinct.insert_full(text.trim()).0)
            .collect();
        let entries = self.entries(&Vec::from_iter(distinct), progress)?;
        let unknown_share = Letters::unknown_share(entries.iter().map(|entry| entry.letters));
        if unknown_share >= WORRYING_UNKNOWN_SHARE {
            progress.warn(&format!(
                "{} does not know this script: it reads {:.0}% of the text as unknown words, so \
                 its estimates mean little. Try another {} (labse and xlm-r know the most \
                 scripts), or {}",
                self.recipe.name,
                100.0 * unknown_share,
                Argument::Model,
                Argument::Measure.set_to("chars")
            ));
        }
        let rows = places.iter().flat_map(|&place| &entries[place].vector);
        Ok(Vectors {
            dimensions: self.recipe.dimensions(),
            values: rows.copied().collect(),
        })
    }

    fn entries(
        &self,
        texts: &[&str],
        progress: &dyn Progress,
    ) -> Result<Vec<Entry>, EmbeddingError> {
        let mut entries = match &self.cache {
            Some(cache) => cache.look_up(texts),
            None => vec![None; texts.len()],
        };
        let (gaps, missing): (Vec<_>, Vec<&str>) = (entries.iter_mut().zip(texts))
            .filter(|(entry, _)| entry.is_none())
            .unzip();
        if !missing.is_empty() {
            for (gap, entry) in gaps.into_iter().zip(self.compute(&missing, progress)?) {
                *gap = Some(entry);
            }
        }
        Ok(entries.into_iter().flatten().collect())
    }

    /// Each batch is cached as it ends, so that a run which is stopped loses little.
    fn compute(
        &self,
        texts: &[&str],
        progress: &dyn Progress,
    ) -> Result<Vec<Entry>, EmbeddingError> {
        let (tokenizer, network) = self.loaded(progress)?;
        let tokens: Vec<Tokens> = texts
            .par_iter()
            .map(|text| tokenizer.tokens(text))
            .collect::<Result<_, _>>()?;
        let total = tokens.iter().map(|text| text.ids.len() as u64).sum();
        progress.start("Embedding the texts", Some(total));
        let complaint = Once::new();
        let run = |batch: &[Tokens]| {
            let ids: Vec<&[u32]> = batch.iter().map(|text| &text.ids[..]).collect();
            let vectors = network.vectors(&ids).map_err(at(&self.recipe.weights))?;
            let entries: Vec<Entry> = (vectors.into_iter().zip(batch))
                .map(|(vector, text)| Entry {
                    vector,
                    letters: text.letters,
                })
                .collect();
            let named = batch.iter().map(|tokens| tokens.text).zip(&entries);
            if let Some(Err(error)) = self.cache.as_ref().map(|cache| cache.add(named)) {
                let remedy = "the vectors are not kept; set RELATA_CACHE to another folder";
                complaint.call_once(|| progress.warn(&format!("{error}; {remedy}")));
            }
            progress.advance(ids.iter().map(|ids| ids.len() as u64).sum());
            Ok(entries)
        };
        let batches: Result<Vec<_>, EmbeddingError> = batches(&tokens)
            .into_par_iter()
            .with_max_len(1)
            .map(run)
            .collect();
        Ok(batches?.into_iter().flatten().collect())
    }

    fn loaded(&self, progress: &dyn Progress) -> Result<&(Tokenizer, Network), EmbeddingError> {
        if let Some(loaded) = self.loaded.get() {
            return Ok(loaded);
        }
        progress.start(&format!("Loading {}", self.recipe.name), None);
        let loaded = (Tokenizer::load(&self.recipe)?, Network::load(&self.recipe)?);
        Ok(self.loaded.get_or_init(|| loaded))
    }
}

/// Runs of texts of about [`BATCH_TOKENS`] tokens in all. Nothing is padded, so they need no sorting.
fn batches<'a>(texts: &'a [Tokens<'a>]) -> Vec<&'a [Tokens<'a>]> {
    let (mut batches, mut start, mut tokens) = (Vec::new(), 0, 0);
    for (place, text) in texts.iter().enumerate() {
        tokens += text.ids.len();
        if tokens >= BATCH_TOKENS || place + 1 == texts.len() {
            batches.push(&texts[start..=place]);
            (start, tokens) = (place + 1, 0);
        }
    }
    batches
}

/// Where models and vectors are kept.
fn cache_folder() -> Option<PathBuf> {
    path_in("RELATA_CACHE").or_else(|| Some(user_cache()?.join("relata")))
}

fn user_cache() -> Option<PathBuf> {
    path_in("XDG_CACHE_HOME").or_else(|| Some(env::home_dir()?.join(".cache")))
}

fn path_in(variable: &str) -> Option<PathBuf> {
    let value = env::var_os(variable).filter(|value| !value.is_empty());
    value.map(PathBuf::from)
}

/// Blames a problem on a file.
fn at<E: Display>(path: &Path) -> impl Fn(E) -> EmbeddingError {
    move |problem| EmbeddingError::File {
        path: path.to_owned(),
        problem: problem.to_string(),
    }
}
