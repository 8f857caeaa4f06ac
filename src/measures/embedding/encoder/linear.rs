//! A linear layer with its bias and activation. Nearly all of an encoder's time is spent here.
//!
//! The product is faer's, which uses AVX-512 where there is any and stays on its thread, and GELU is
//! a polynomial that the compiler vectorises.

use candle_core::{Result, Tensor, bail};
use faer::linalg::matmul::matmul;
use faer::{Accum, Mat, MatRef, Par};

use super::weights::Weights;

/// Narrower products take other routes that round differently, so that a text's vector would
/// depend on its batch.
const FEWEST_COLUMNS: usize = 65;

/// Room for `count` vectors, a column each. Spare columns may follow them.
pub(super) fn blank_columns(dimensions: usize, count: usize) -> Mat<f32> {
    Mat::zeros(dimensions, count.max(FEWEST_COLUMNS))
}

/// Runs inlined code with the processor's wide instructions. A product leaves the wide registers in
/// use, which makes plain SSE code after it several times slower.
#[inline(always)]
pub(super) fn vectorised(work: impl FnOnce()) {
    pulp::Arch::new().dispatch(work);
}

pub(super) struct Linear {
    /// A row for each output, and a column for each input.
    weights: Mat<f32>,
    bias: Vec<f32>,
    has_gelu: bool,
}

impl Linear {
    /// The named layers as one, which gives their outputs in turn.
    pub(crate) fn load(stored: &Weights, names: &[String], inputs: usize) -> Result<Self> {
        let (mut matrices, mut biases) = (Vec::new(), Vec::new());
        for name in names {
            let matrix = stored.get(&format!("{name}.weight"))?;
            let bias = format!("{name}.bias");
            if stored.has(&bias) {
                biases.extend(stored.get(&bias)?.to_vec1::<f32>()?);
            } else {
                biases.extend(vec![0.0; matrix.dim(0)?]);
            }
            matrices.push(matrix);
        }
        let matrix = Tensor::cat(&matrices, 0)?;
        if matrix.dims() != [biases.len(), inputs] || biases.is_empty() {
            bail!(
                "the weights of {} do not fit the model's settings",
                names[0]
            );
        }
        let values: Vec<f32> = matrix.flatten_all()?.to_vec1()?;
        Ok(Self {
            weights: MatRef::from_row_major_slice(&values, biases.len(), inputs).to_owned(),
            bias: biases,
            has_gelu: false,
        })
    }

    pub(crate) fn with_gelu(self) -> Self {
        Self {
            has_gelu: true,
            ..self
        }
    }

    pub(crate) fn outputs(&self) -> usize {
        self.bias.len()
    }

    pub(crate) fn forward(&self, input: &Mat<f32>, output: &mut Mat<f32>) {
        output.resize_with(self.outputs(), input.ncols(), |_, _| 0.0);
        matmul(
            &mut *output,
            Accum::Replace,
            &self.weights,
            input,
            1.0,
            Par::Seq,
        );
        vectorised(
            #[inline(always)]
            || self.add_bias_and_activate(output),
        );
    }

    #[inline(always)]
    fn add_bias_and_activate(&self, output: &mut Mat<f32>) {
        for column in 0..output.ncols() {
            let vector = output.col_as_slice_mut(column);
            for (value, bias) in vector.iter_mut().zip(&self.bias) {
                *value += bias;
            }
            if self.has_gelu {
                for value in vector {
                    *value = gelu(*value);
                }
            }
        }
    }
}

/// x·Φ(x), with erf(z) = 1 − (1 + a₁z + … + a₆z⁶)⁻¹⁶ to 3·10⁻⁷ (Abramowitz and Stegun, 7.1.28).
#[inline(always)]
fn gelu(x: f32) -> f32 {
    // Past 6 the tail is nothing, and its powers would reach the slow subnormal numbers.
    let z = (x.abs() * std::f32::consts::FRAC_1_SQRT_2).min(6.0);
    let high = 1.520_143e-4 + z * (2.765_672e-4 + z * 4.306_38e-5);
    let base = 1.0 + z * (0.070_523_08 + z * (0.042_282_01 + z * (0.009_270_527 + z * high)));
    let fourth = (base * base) * (base * base);
    let sixteenth = (fourth * fourth) * (fourth * fourth);
    x.max(0.0) - 0.5 * x.abs() / sixteenth
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gelu_is_close_to_its_definition() {
        for x in (-1200..1200).map(|step| f64::from(step) / 100.0) {
            let exact = 0.5 * x * (1.0 + libm::erf(x / 2f64.sqrt()));
            assert!((f64::from(gelu(x as f32)) - exact).abs() < 3e-6, "{x}");
        }
    }
}
