//! The shaping functions and noise that TiXL's operators have in common. Shaders import theirs from `gain` and `noise`.

use glam::{FloatExt, Vec2};

/// Finer layers than this are below the precision of a float.
const MAX_OCTAVES: i32 = 24;

/// Schlick's bias: leans 0..1 towards 0 or 1. An `amount` of ½ changes nothing.
pub fn bias(x: f32, amount: f32) -> f32 {
    x / ((1.0 / amount.clamp(1e-6, 1.0 - 1e-6) - 2.0) * (1.0 - x) + 1.0)
}

/// Shapes 0..1 by the gain in `x` and the bias in `y` of `amounts`.
pub fn gain_and_bias(value: f32, amounts: Vec2) -> f32 {
    let gain = |x: f32| {
        if x < 0.5 {
            bias(2.0 * x, amounts.x) / 2.0
        } else {
            0.5 + bias(2.0 * x - 1.0, 1.0 - amounts.x) / 2.0
        }
    };
    let value = value.clamp(0.0, 1.0);
    if amounts.x < 0.5 { gain(bias(value, amounts.y)) } else { bias(gain(value), amounts.y) }
        .clamp(0.0, 1.0)
}

/// The quintic ease from 0 to 1.
pub fn fade(x: f32) -> f32 {
    x * x * x * (x * (x * 6.0 - 15.0) + 10.0)
}

/// The remainder with the sign of the divisor, or 0 if that is 0.
pub fn wrap(value: f32, divisor: f32) -> f32 {
    if divisor == 0.0 { 0.0 } else { value - divisor * (value / divisor).floor() }
}

/// The item at an index that wraps around in both directions.
pub fn pick<T>(items: &[T], index: i32) -> Option<&T> {
    items.get(i64::from(index).checked_rem_euclid(items.len() as i64)? as usize)
}

/// A well-mixed number from 0 up to 1.
pub fn unit_hash(seed: u32) -> f32 {
    let mixed = [0x85eb_ca6b_u32, 0xc2b2_ae35]
        .iter()
        .fold(seed.wrapping_add(0x9e37_79b9), |x, factor| (x ^ (x >> 16)).wrapping_mul(*factor));
    ((mixed ^ (mixed >> 16)) >> 8) as f32 / (1 << 24) as f32
}

/// TiXL's smooth noise around 0, with `octaves - 1` layers. Graphs rely on its exact values, for instance to aim a camera.
pub fn value_noise(x: f32, frequency: f32, octaves: i32, seed: i32) -> f32 {
    let layers = (0..octaves.clamp(1, MAX_OCTAVES) - 1).map(|layer| {
        let scale = 2_f32.powi(layer);
        let at = x * frequency * scale + 12.468 * seed as f32;
        let cell = at as i32;
        lattice(cell, seed).lerp(lattice(cell.wrapping_add(1), seed), fade(at - at.floor()))
            / (2.0 * scale)
    });
    layers.sum()
}

fn lattice(cell: i32, seed: i32) -> f32 {
    let m = cell.wrapping_add(seed.wrapping_mul(137));
    let n = m ^ (m << 13);
    let hash = n
        .wrapping_mul(n.wrapping_mul(n).wrapping_mul(15_731).wrapping_add(789_221))
        .wrapping_add(1_376_312_589);
    1.0 - (hash & i32::MAX) as f32 / (1 << 30) as f32
}
