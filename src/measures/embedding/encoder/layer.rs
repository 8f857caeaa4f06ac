//! One layer of the transformer: attention within each text, and then two linear layers.

use std::ops::Range;

use candle_core::{Result, bail};
use faer::linalg::matmul::matmul;
use faer::{Accum, Mat, MatMut, MatRef, Par};

use super::linear::{Linear, vectorised};
use super::recipe::Config;
use super::weights::Weights;
use crate::measures::embedding::dot;

pub(super) struct Layer {
    heads: usize,
    query_key_value: Linear,
    attention_output: Linear,
    attention_norm: Norm,
    widen: Linear,
    output: Linear,
    output_norm: Norm,
}

/// What a layer works out on its way. All layers share one, as fresh memory is slow to touch.
pub(super) struct Buffers {
    projected: Mat<f32>,
    attended: Mat<f32>,
    widened: Mat<f32>,
    change: Mat<f32>,
}

impl Buffers {
    pub(crate) fn for_tokens(tokens: &Mat<f32>) -> Self {
        Self {
            projected: Mat::new(),
            attended: Mat::zeros(tokens.nrows(), tokens.ncols()),
            widened: Mat::new(),
            change: Mat::new(),
        }
    }
}

impl Layer {
    pub(crate) fn load(weights: &Weights, name: &str, config: &Config) -> Result<Self> {
        let (size, heads) = (config.hidden_size, config.num_attention_heads);
        let linear =
            |part: &str, inputs| Linear::load(weights, &[format!("{name}.{part}.dense")], inputs);
        let attention =
            ["query", "key", "value"].map(|part| format!("{name}.attention.self.{part}"));
        let widen = linear("intermediate", size)?.with_gelu();
        let layer = Self {
            heads,
            query_key_value: Linear::load(weights, &attention, size)?,
            attention_output: linear("attention.output", size)?,
            attention_norm: Norm::load(weights, &format!("{name}.attention.output"), config)?,
            output: linear("output", widen.outputs())?,
            output_norm: Norm::load(weights, &format!("{name}.output"), config)?,
            widen,
        };
        let outputs = [
            &layer.query_key_value,
            &layer.attention_output,
            &layer.output,
        ];
        if outputs.map(Linear::outputs) != [3 * size, size, size] || !size.is_multiple_of(heads) {
            bail!("the weights of {name} do not fit the model's settings");
        }
        Ok(layer)
    }

    /// `texts` gives each text's columns in `tokens`.
    pub(crate) fn forward(
        &self,
        tokens: &mut Mat<f32>,
        texts: &[Range<usize>],
        buffers: &mut Buffers,
    ) {
        (self.query_key_value).forward(tokens, &mut buffers.projected);
        for text in texts {
            self.attend(
                buffers.projected.subcols(text.start, text.len()),
                buffers.attended.subcols_mut(text.start, text.len()),
            );
        }
        (self.attention_output).forward(&buffers.attended, &mut buffers.change);
        (self.attention_norm).add_and_normalise(tokens, &buffers.change);
        self.widen.forward(tokens, &mut buffers.widened);
        self.output.forward(&buffers.widened, &mut buffers.change);
        self.output_norm.add_and_normalise(tokens, &buffers.change);
    }

    /// V·softmax(KᵀQ/√d) for each head, from one text's queries above its keys above its values.
    fn attend(&self, text: MatRef<f32>, mut attended: MatMut<f32>) {
        let (size, length) = attended.shape();
        let head_size = size / self.heads;
        let scale = 1.0 / (head_size as f32).sqrt();
        let mut shares = Mat::zeros(length, length);
        for start in (0..size).step_by(head_size) {
            let [query, key, value] =
                [0, size, 2 * size].map(|part| text.subrows(part + start, head_size));
            matmul(
                &mut shares,
                Accum::Replace,
                key.transpose(),
                query,
                scale,
                Par::Seq,
            );
            vectorised(
                #[inline(always)]
                || softmax_columns(&mut shares),
            );
            let head = attended.as_mut().subrows_mut(start, head_size);
            matmul(head, Accum::Replace, value, &shares, 1.0, Par::Seq);
        }
    }
}

#[inline(always)]
fn softmax_columns(scores: &mut Mat<f32>) {
    for column in 0..scores.ncols() {
        let scores = scores.col_as_slice_mut(column);
        let highest = scores.iter().copied().fold(f32::MIN, f32::max);
        let mut total = 0.0;
        for score in &mut *scores {
            *score = (*score - highest).exp();
            total += *score;
        }
        for score in scores {
            *score /= total;
        }
    }
}

/// Layer normalisation.
pub(super) struct Norm {
    scale: Vec<f32>,
    shift: Vec<f32>,
    epsilon: f32,
    /// A vector's product with this is its mean.
    averager: Vec<f32>,
}

impl Norm {
    pub(crate) fn load(weights: &Weights, owner: &str, config: &Config) -> Result<Self> {
        let size = config.hidden_size;
        let part = |part: &str| {
            let stored = weights.get(&format!("{owner}.LayerNorm.{part}"))?;
            stored.reshape(size)?.to_vec1()
        };
        Ok(Self {
            scale: part("weight")?,
            shift: part("bias")?,
            epsilon: config.layer_norm_eps,
            averager: vec![1.0 / size as f32; size],
        })
    }

    pub(crate) fn add_and_normalise(&self, tokens: &mut Mat<f32>, change: &Mat<f32>) {
        vectorised(
            #[inline(always)]
            || {
                for column in 0..tokens.ncols() {
                    let vector = tokens.col_as_slice_mut(column);
                    for (value, change) in vector.iter_mut().zip(change.col_as_slice(column)) {
                        *value += change;
                    }
                    self.normalise(vector);
                }
            },
        );
    }

    #[inline(always)]
    fn normalise(&self, vector: &mut [f32]) {
        let mean = dot(vector, &self.averager);
        for value in &mut *vector {
            *value -= mean;
        }
        let variance = dot(vector, vector) / vector.len() as f32;
        let factor = 1.0 / (variance + self.epsilon).sqrt();
        for ((value, scale), shift) in vector.iter_mut().zip(&self.scale).zip(&self.shift) {
            *value = *value * factor * scale + shift;
        }
    }
}
