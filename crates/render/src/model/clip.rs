//! Keyframed motion of a scene's nodes.

use glam::{Quat, Vec3};
use gltf::json::animation::{Interpolation, Property};

use super::Node;

/// One named animation.
#[derive(Debug)]
pub(crate) struct Clip {
    pub name: String,
    duration: f64,
    channels: Vec<Channel>,
}

impl Clip {
    pub fn new(name: String, channels: Vec<Channel>) -> Self {
        let duration = channels
            .iter()
            .filter_map(|channel| channel.times.last().copied())
            .fold(0.0, f32::max)
            .into();
        Self { name, duration, channels }
    }

    /// The node and property of each thing that it moves.
    pub fn targets(&self) -> impl Iterator<Item = (usize, u8)> {
        self.channels.iter().map(|channel| (channel.node, channel.property as u8))
    }

    /// Poses `nodes` as they are `seconds` into the clip, which loops.
    pub fn apply(&self, nodes: &mut [Node], seconds: f64) {
        let time = if self.duration > 0.0 { seconds.rem_euclid(self.duration) as f32 } else { 0.0 };
        for channel in &self.channels {
            let (node, value) = (&mut nodes[channel.node], channel.sample(time));
            match channel.property {
                Property::Translation => node.translation = Vec3::from_slice(&value),
                Property::Rotation => node.rotation = Quat::from_slice(&value),
                Property::Scale => node.scale = Vec3::from_slice(&value),
                Property::MorphTargetWeights => node.weights = value,
            }
        }
    }
}

/// The keys of one property of one node.
#[derive(Debug)]
pub(crate) struct Channel {
    node: usize,
    property: Property,
    interpolation: Interpolation,
    times: Vec<f32>,
    /// For each key its value, or for a spline its incoming slope, value and outgoing slope.
    values: Vec<f32>,
    /// The components of one value.
    width: usize,
}

impl Channel {
    /// `None` unless there is a key, and each has a value of the property's size.
    pub fn new(
        node: usize,
        property: Property,
        interpolation: Interpolation,
        times: Vec<f32>,
        values: Vec<f32>,
    ) -> Option<Self> {
        let entries = times.len() * if interpolation == Interpolation::CubicSpline { 3 } else { 1 };
        let width = match property {
            Property::Translation | Property::Scale => 3,
            Property::Rotation => 4,
            Property::MorphTargetWeights => values.len().checked_div(entries)?,
        };
        (entries > 0 && values.len() == entries * width).then_some(Self {
            node,
            property,
            interpolation,
            times,
            values,
            width,
        })
    }

    fn sample(&self, time: f32) -> Vec<f32> {
        let passed = self.times.partition_point(|&key| key <= time);
        let (from, to) = (passed.saturating_sub(1), passed.min(self.times.len() - 1));
        let span = self.times[to] - self.times[from];
        let t = if span > 0.0 { (time - self.times[from]) / span } else { 0.0 };
        let entry = |index: usize| &self.values[index * self.width..][..self.width];
        let blend = |terms: &[(usize, f32)]| {
            (0..self.width)
                .map(|part| terms.iter().map(|&(index, weight)| entry(index)[part] * weight).sum())
                .collect()
        };
        match self.interpolation {
            Interpolation::Step => entry(from).to_vec(),
            Interpolation::Linear if self.property == Property::Rotation => {
                Quat::from_slice(entry(from))
                    .slerp(Quat::from_slice(entry(to)), t)
                    .to_array()
                    .to_vec()
            }
            Interpolation::Linear => blend(&[(from, 1.0 - t), (to, t)]),
            Interpolation::CubicSpline => {
                let ease = t * t * (3.0 - 2.0 * t);
                let (leaving, arriving) =
                    (span * t * (1.0 - t) * (1.0 - t), span * t * t * (t - 1.0));
                blend(&[
                    (3 * from + 1, 1.0 - ease),
                    (3 * from + 2, leaving),
                    (3 * to + 1, ease),
                    (3 * to, arriving),
                ])
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn weight(interpolation: Interpolation, values: &[f32], time: f32) -> f32 {
        let channel = Channel::new(
            0,
            Property::MorphTargetWeights,
            interpolation,
            vec![1.0, 3.0],
            values.to_vec(),
        );
        channel.unwrap().sample(time)[0]
    }

    #[test]
    fn keys_are_held_outside_and_interpolated_between() {
        assert_eq!(
            [0.0, 1.5, 9.0].map(|time| weight(Interpolation::Linear, &[2.0, 6.0], time)),
            [2.0, 3.0, 6.0]
        );
        assert_eq!(
            [2.9, 3.0].map(|time| weight(Interpolation::Step, &[2.0, 6.0], time)),
            [2.0, 6.0]
        );
    }

    #[test]
    fn a_spline_reproduces_a_parabola_from_its_slopes() {
        // x squared is 1 with slope 2 at the first key, and 9 with slope 6 at the second.
        assert_eq!(weight(Interpolation::CubicSpline, &[0.0, 1.0, 2.0, 6.0, 9.0, 0.0], 2.5), 6.25);
    }
}
