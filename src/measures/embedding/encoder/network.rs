//! The transformer that BERT and XLM-RoBERTa share, with the pooling and layers that follow it.
//!
//! A batch is its texts' tokens end to end, a column each. Only attention looks across columns, and
//! it takes one text at a time, so no work is spent on padding and no mask is needed. That is why the
//! network is written here: the ones in `candle-transformers` pad each text to the longest.

use std::ops::Range;

use candle_core::{Result, Tensor, bail};
use faer::{Mat, MatRef};

use super::layer::{Buffers, Layer, Norm};
use super::linear::{Linear, blank_columns};
use super::recipe::{Pooling, Recipe};
use super::weights::Weights;
use super::{EmbeddingError, at};
use crate::measures::embedding::dot;

pub(super) struct Network {
    weights: Weights,
    /// A row for each position, with the first segment's vector added.
    positions: Tensor,
    norm: Norm,
    layers: Vec<Layer>,
    pooling: Pooling,
    /// Each with whether tanh follows it.
    dense: Vec<(Linear, bool)>,
    hidden_size: usize,
    dimensions: usize,
}

impl Network {
    pub(crate) fn load(recipe: &Recipe) -> std::result::Result<Self, EmbeddingError> {
        let mut network = Self::load_transformer(recipe).map_err(at(&recipe.weights))?;
        let mut inputs = network.hidden_size;
        for dense in &recipe.dense {
            let layer = Weights::open(&dense.weights)
                .and_then(|weights| Linear::load(&weights, &["linear".into()], inputs))
                .map_err(at(&dense.weights))?;
            inputs = layer.outputs();
            network.dense.push((layer, dense.has_tanh()));
        }
        Ok(network)
    }

    fn load_transformer(recipe: &Recipe) -> Result<Self> {
        let (weights, config) = (Weights::open(&recipe.weights)?, &recipe.config);
        let segment = weights.rows("embeddings.token_type_embeddings.weight", &[0])?;
        Ok(Self {
            positions: (weights.get("embeddings.position_embeddings.weight")?)
                .narrow(0, config.first_position(), recipe.most_tokens)?
                .broadcast_add(&segment)?,
            norm: Norm::load(&weights, "embeddings", config)?,
            layers: (0..config.num_hidden_layers)
                .map(|layer| Layer::load(&weights, &format!("encoder.layer.{layer}"), config))
                .collect::<Result<_>>()?,
            pooling: recipe.pooling,
            dense: Vec::new(),
            hidden_size: config.hidden_size,
            dimensions: recipe.dimensions(),
            weights,
        })
    }

    /// A vector of unit length for each text's tokens.
    pub(crate) fn vectors(&self, texts: &[&[u32]]) -> Result<Vec<Vec<f32>>> {
        let (mut spans, mut places) = (Vec::new(), Vec::new());
        for text in texts {
            spans.push(places.len()..places.len() + text.len());
            places.extend(0..text.len() as u32);
        }
        let words = (self.weights).rows("embeddings.word_embeddings.weight", &texts.concat())?;
        let places = Tensor::new(places, self.positions.device())?;
        let mut tokens = self.columns(&words)?;
        let positions = self.columns(&self.positions.index_select(&places, 0)?)?;
        self.norm.add_and_normalise(&mut tokens, &positions);

        let mut buffers = Buffers::for_tokens(&tokens);
        for layer in &self.layers {
            layer.forward(&mut tokens, &spans, &mut buffers);
        }
        let mut pooled = self.pool(&tokens, &spans);
        for (layer, has_tanh) in &self.dense {
            let input = std::mem::replace(&mut pooled, Mat::new());
            layer.forward(&input, &mut pooled);
            if *has_tanh {
                pooled = pooled.map(|value| value.tanh());
            }
        }
        (0..texts.len())
            .map(|text| self.normalise(pooled.col_as_slice(text)))
            .collect()
    }

    fn columns(&self, rows: &Tensor) -> Result<Mat<f32>> {
        let (size, count) = (self.hidden_size, rows.dim(0)?);
        let values: Vec<f32> = rows.reshape(size * count)?.to_vec1()?;
        let mut columns = blank_columns(size, count);
        (columns.subcols_mut(0, count))
            .copy_from(MatRef::from_column_major_slice(&values, size, count));
        Ok(columns)
    }

    fn pool(&self, tokens: &Mat<f32>, texts: &[Range<usize>]) -> Mat<f32> {
        let mut pooled = blank_columns(self.hidden_size, texts.len());
        for (column, text) in texts.iter().enumerate() {
            for (row, value) in pooled.col_as_slice_mut(column).iter_mut().enumerate() {
                let mut values = text.clone().map(|token| tokens[(row, token)]);
                *value = match self.pooling {
                    Pooling::First => values.next().unwrap_or_default(),
                    Pooling::Mean => values.sum::<f32>() / text.len() as f32,
                    Pooling::Max => values.fold(f32::MIN, f32::max),
                };
            }
        }
        pooled
    }

    fn normalise(&self, vector: &[f32]) -> Result<Vec<f32>> {
        let length = dot(vector, vector).sqrt();
        if vector.len() != self.dimensions || !length.is_normal() {
            bail!("the weights are damaged, or do not fit the model's settings");
        }
        Ok(vector.iter().map(|value| value / length).collect())
    }
}
