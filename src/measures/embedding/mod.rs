//! Relatedness as the cosine of two vectors from a pretrained sentence encoder.

#[cfg_attr(feature = "embedding", path = "encoder/mod.rs")]
#[cfg_attr(not(feature = "embedding"), path = "left_out.rs")]
mod encoder;
mod name;

use std::path::PathBuf;

use faer::{Mat, MatRef};
use itertools::Itertools;

pub(crate) use encoder::Encoder;
pub(crate) use name::DEFAULT_MODEL;
pub use name::HubModel;

use super::Measure;

/// A model that has been loaded, as `name@commit`, which finds the same weights anywhere. A folder
/// stays as it is.
pub(crate) fn pinned(model: &str) -> String {
    let Some(mut named) = HubModel::named(model) else {
        return model.to_owned();
    };
    named.revision = encoder::last_commit(&named).unwrap_or(named.revision);
    named.to_string()
}

/// Why a model could not be used.
#[derive(Debug, thiserror::Error)]
#[cfg_attr(not(feature = "embedding"), expect(dead_code))]
pub(crate) enum EmbeddingError {
    #[cfg(not(feature = "embedding"))]
    #[error(
        "this copy of relata was built without sentence encoders; install it with the default \
         features, or choose another {}",
        crate::domain::Argument::Measure
    )]
    LeftOut,
    #[error(
        "{0:?} is neither a folder nor a model's name; give labse, mbert, xlm-r, a Hugging Face \
         name such as {DEFAULT_MODEL}, or a folder that holds config.json"
    )]
    BadName(String),
    #[error("found no {file} for the model {model}; check the name or folder")]
    Missing { model: String, file: String },
    #[error("the model {0} is not downloaded, and HF_HUB_OFFLINE is set; unset it to download")]
    Offline(String),
    #[error(
        "cannot download {what}: {problem}; a download that broke off goes on when you run this again"
    )]
    Download { what: String, problem: String },
    #[error("cannot use {path}: {problem}")]
    File { path: PathBuf, problem: String },
    #[error("cannot run {model}: {problem}; choose a BERT or XLM-RoBERTa model, such as labse")]
    Unsupported { model: String, problem: String },
    #[error("found no folder to keep models in; set RELATA_CACHE to one")]
    NoCacheFolder,
}

/// A vector of unit length for each text.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Vectors {
    dimensions: usize,
    values: Vec<f32>,
}

impl Vectors {
    /// The vector of the text at a place.
    pub(crate) fn row(&self, place: usize) -> &[f32] {
        &self.values[place * self.dimensions..][..self.dimensions]
    }

    /// For each of `anchors`, the places of the `count` closest texts that `allowed` lets it meet.
    pub(crate) fn nearest(
        &self,
        anchors: &[u32],
        count: usize,
        allowed: impl Fn([u32; 2]) -> bool,
    ) -> Vec<Vec<u32>> {
        let texts = self.values.len() / self.dimensions;
        let all = MatRef::from_row_major_slice(&self.values, texts, self.dimensions);
        let chosen = Mat::from_fn(self.dimensions, anchors.len(), |dimension, anchor| {
            all[(anchors[anchor] as usize, dimension)]
        });
        let cosines = all * chosen;
        let closest = |(column, &anchor): (usize, &u32)| {
            let others =
                (0..texts as u32).filter(|&other| other != anchor && allowed([anchor, other]));
            let cosine = |place: u32| cosines[(place as usize, column)];
            let closer = |&a: &u32, &b: &u32| cosine(b).total_cmp(&cosine(a)).then(a.cmp(&b));
            others.k_smallest_by(count, closer).collect()
        };
        anchors.iter().enumerate().map(closest).collect()
    }
}

impl Measure for Vectors {
    /// The cosine, −1 to 1.
    fn similarity(&self, first: usize, second: usize) -> f64 {
        f64::from(dot(self.row(first), self.row(second)).clamp(-1.0, 1.0))
    }
}

/// Sums in lanes, which the compiler can vectorise without changing the result.
#[inline(always)]
fn dot(first: &[f32], second: &[f32]) -> f32 {
    const LANES: usize = 16;
    let (first, first_rest) = first.as_chunks::<LANES>();
    let (second, second_rest) = second.as_chunks::<LANES>();
    let mut sums = [0.0; LANES];
    for (a, b) in first.iter().zip(second) {
        sums = std::array::from_fn(|lane| sums[lane] + a[lane] * b[lane]);
    }
    let rest = first_rest.iter().zip(second_rest).map(|(a, b)| a * b);
    sums.into_iter().chain(rest).sum()
}
