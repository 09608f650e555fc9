//! The repeating shapes and the noise behind the animated operators.

use std::array;
use std::f32::consts::TAU;

use glam::Vec2;
use tiller_eval::Choice;

use crate::math::{bias, gain_and_bias, unit_hash, value_noise};

#[derive(Choice, Clone, Copy, PartialEq)]
pub enum Shape {
    Endless,
    Ramps,
    Saws,
    KickSaws,
    Square,
    ZigZag,
    Wave,
    Sin,
    PerlinNoise,
    PerlinNoiseSigned,
    Random,
    RandomSigned,
    Steps,
}

pub struct Wave {
    pub shape: Shape,
    pub ratio: f32,
    pub bias: f32,
}

impl Wave {
    /// The value after a number of cycles. `seed` picks the noise.
    pub fn at(&self, cycles: f64, seed: i32) -> f32 {
        let share = if self.ratio == 0.0 {
            1.0
        } else {
            ((cycles - cycles.floor()) as f32 / self.ratio).clamp(0.0, 1.0)
        };
        let leaned = |value: f32| bias(value, self.bias);
        let signed = |value: f32| 2.0 * leaned(value) - 1.0;
        let cosine = 0.5 + 0.5 * (share * TAU).cos();
        let noise = || 0.5 + 0.625 * value_noise(cycles as f32, 1.0, 5, seed);
        let random =
            || unit_hash((cycles as i32).wrapping_add(seed.wrapping_mul(7919)).cast_unsigned());
        match self.shape {
            Shape::Endless => cycles.floor() as f32 + leaned(share),
            Shape::Ramps => leaned(share),
            Shape::Saws => leaned(1.0 - share.fract()),
            Shape::KickSaws if share == 0.0 => 0.0,
            Shape::KickSaws => leaned(1.0 - share),
            Shape::Square => f32::from(share > 0.5),
            Shape::ZigZag => leaned(1.0 - (2.0 * share - 1.0).abs()),
            Shape::Wave => leaned(cosine),
            Shape::Sin => signed(cosine),
            Shape::PerlinNoise => leaned(noise()),
            Shape::PerlinNoiseSigned => signed(noise()),
            Shape::Random => leaned(random()),
            Shape::RandomSigned => signed(random()),
            Shape::Steps => cycles.trunc() as f32,
        }
    }

    /// The value on each axis, with its own rate, its own shift in bars and its own noise.
    pub fn per_axis<const N: usize>(
        &self,
        time: f64,
        rates: [f32; N],
        shifts: [f32; N],
    ) -> [f32; N] {
        array::from_fn(|axis| {
            self.at((time + f64::from(shifts[axis])) * f64::from(rates[axis]), 43 * axis as i32)
        })
    }
}

/// Unrelated noise on up to three axes, about 0..1. As in TiXL, the gain and bias move its middle and leave its shape.
pub fn noise_per_axis<const N: usize>(
    time: f32,
    frequency: f32,
    octaves: i32,
    seed: i32,
    shaping: Vec2,
) -> [f32; N] {
    let middle = gain_and_bias(0.5, shaping);
    array::from_fn(|axis| {
        (1.37 * value_noise(time, frequency, octaves, seed.wrapping_add([0, 123, 234][axis])) + 1.0)
            * middle
    })
}
