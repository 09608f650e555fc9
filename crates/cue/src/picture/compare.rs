//! Decides whether two pictures are the same but for renderer noise.

use image::RgbaImage;
use serde::Deserialize;

use super::Picture;
use crate::outcome::{Comparison, Failure};

/// The share of pixels that may be one level off, all the same way, before that counts as drift.
const NOISY_SHARE: f64 = 0.002;

/// How far a picture may stray from the expected one.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Tolerance {
    /// A pixel differs when a channel is off by more than this many levels of 255.
    pub(super) levels: u8,
    /// How many pixels may differ.
    pub(super) pixels: usize,
    /// By how many percent a channel's total may change. This sees shifts too faint for `levels`.
    drift: f64,
}

impl Default for Tolerance {
    fn default() -> Self {
        Self { levels: 2, pixels: 0, drift: 1.0 }
    }
}

impl Tolerance {
    /// Fails with `summary`, the measured difference and the pictures when `actual` is not `expected`.
    pub fn require_same(
        &self,
        expected: &Picture,
        actual: &Picture,
        summary: &str,
    ) -> Result<(), Failure> {
        let Some((wanted, found)) = self.difference(expected, actual) else { return Ok(()) };
        Err(Failure::mismatch(summary, wanted, found).comparing(self.comparison(expected, actual)))
    }

    pub fn same(&self, expected: &Picture, actual: &Picture) -> bool {
        self.difference(expected, actual).is_none()
    }

    /// What was allowed and what was found, if the pictures differ.
    fn difference(&self, expected: &Picture, actual: &Picture) -> Option<(String, String)> {
        if expected.pixels.dimensions() != actual.pixels.dimensions() {
            return Some((format!("size {}", expected.size()), format!("size {}", actual.size())));
        }
        if expected.pixels.as_raw() == actual.pixels.as_raw() {
            return None;
        }
        let (mut count, mut differing, mut worst) = (0_usize, 0, 0);
        let mut totals = [(0_u64, 0_u64); 4];
        for (before, after) in expected.visible().zip(actual.visible()) {
            let off = distance(before, after);
            count += 1;
            differing += usize::from(off > self.levels);
            worst = worst.max(off);
            for (channel, total) in totals.iter_mut().enumerate() {
                *total =
                    (total.0 + u64::from(before[channel]), total.1 + u64::from(after[channel]));
            }
        }
        if differing > self.pixels {
            return Some((
                format!("at most {} pixels off by more than {}/255", self.pixels, self.levels),
                format!("{differing} of {count} pixels, off by up to {worst}/255"),
            ));
        }
        let excused = NOISY_SHARE * count as f64 + 255.0 * differing as f64;
        ["red", "green", "blue", "alpha"].into_iter().zip(totals).find_map(
            |(channel, (before, after))| {
                let (change, base) = (after as f64 - before as f64, before.max(after) as f64);
                (change.abs() > excused + base * self.drift / 100.0).then(|| {
                    (
                        format!("a drift of at most {}%", self.drift),
                        format!("{channel} drifts {:+.1}%", 100.0 * change / base),
                    )
                })
            },
        )
    }

    /// Both pictures, and a third with differing pixels in red and tolerated ones in yellow.
    pub fn comparison(&self, expected: &Picture, actual: &Picture) -> Comparison {
        let (width, height) = expected.pixels.dimensions();
        let mark = |(before, after): ([u8; 4], [u8; 4])| match distance(before, after) {
            0 => [before[0] / 4, before[1] / 4, before[2] / 4, 255],
            off if off <= self.levels => [230, 200, 0, 255],
            _ => [255, 30, 60, 255],
        };
        let difference = ((width, height) == actual.pixels.dimensions())
            .then(|| expected.visible().zip(actual.visible()).flat_map(mark).collect())
            .and_then(|marks| Picture::encode(RgbaImage::from_raw(width, height, marks)?).ok());
        Comparison {
            expected: expected.png.clone(),
            actual: actual.png.clone(),
            difference: difference.map(|picture| picture.png),
        }
    }
}

/// The largest difference in any channel.
pub(super) fn distance(a: [u8; 4], b: [u8; 4]) -> u8 {
    a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])).max(a[2].abs_diff(b[2])).max(a[3].abs_diff(b[3]))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scene(x: u32, y: u32) -> [u8; 4] {
        [40 + x as u8, 30 + 2 * y as u8, 128, 255]
    }

    fn same(a: impl Fn(u32, u32) -> [u8; 4], b: impl Fn(u32, u32) -> [u8; 4]) -> bool {
        Tolerance::default().same(&Picture::painted(a), &Picture::painted(b))
    }

    #[test]
    fn renderer_noise_passes() {
        let noise = |x: u32, y: u32| u8::from((y * 160 + x).is_multiple_of(997));
        assert!(same(scene, |x, y| scene(x, y).map(|level| level - noise(x, y))));
        assert!(same(|_, _| [0, 0, 0, 255], |x, y| [noise(x, y), 0, 0, 255]));
    }

    #[test]
    fn a_three_percent_shift_fails_in_bright_and_dark_pictures() {
        for level in [20_u8, 40, 128, 240] {
            let shifted = (f32::from(level) * 1.03).round() as u8;
            assert!(
                !same(|_, _| [level, level, level, 255], |_, _| [level, shifted, level, 255]),
                "{level}"
            );
        }
    }

    #[test]
    fn a_lost_hairline_fails_even_when_short_and_faint() {
        assert!(!same(|x, y| if y == 40 && x < 6 { scene(x + 10, y) } else { scene(x, y) }, scene));
    }

    #[test]
    fn a_change_in_alpha_alone_fails() {
        assert!(!same(|_, _| [0, 0, 0, 255], |_, _| [0, 0, 0, 247]));
        assert!(!same(
            |_, _| [0, 0, 0, 255],
            |x, y| [0, 0, 0, if (x, y) == (9, 9) { 0 } else { 255 }]
        ));
    }

    #[test]
    fn another_size_fails() {
        let small = Picture::encode(RgbaImage::new(90, 160)).unwrap();
        let found = Tolerance::default().difference(&Picture::painted(|_, _| [0; 4]), &small);
        assert_eq!(found, Some(("size 160x90".into(), "size 90x160".into())));
    }

    #[test]
    fn a_pixel_allowance_excuses_that_many() {
        let tolerance = Tolerance { pixels: 3, ..Tolerance::default() };
        let dots =
            |count| Picture::painted(|x, y| if y == 0 && x < count { [255; 4] } else { [0; 4] });
        assert!(tolerance.same(&dots(0), &dots(3)));
        assert!(!tolerance.same(&dots(0), &dots(4)));
    }
}
