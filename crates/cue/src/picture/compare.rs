//! Decides whether two pictures are the same but for renderer noise.

use image::{Rgba, RgbaImage};
use serde::Deserialize;

use super::Picture;
use crate::outcome::{Comparison, Failure};

/// The share of pixels that may be one level off, all the same way, before that counts as drift.
const NOISY_SHARE: f64 = 0.002;
/// One pixel in this many may be a speck.
const PIXELS_PER_SPECK: usize = 1000;

/// How far a picture may stray from the expected one.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Tolerance {
    /// A pixel differs when a channel is off by more than this many levels of 255.
    pub(super) levels: u8,
    /// How many pixels may differ. Without it, only a few specks may.
    pub(super) pixels: Option<usize>,
    /// By how many percent a channel's total may change. This sees shifts too faint for `levels`.
    drift: f64,
}

impl Default for Tolerance {
    fn default() -> Self {
        Self { levels: 2, pixels: None, drift: 1.0 }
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
        let pair = Pair { pictures: [expected, actual], levels: self.levels };
        let count = expected.pixels.pixels().len();
        let (mut differing, mut specks, mut worst) = (0, 0, 0);
        let mut totals = [(0_u64, 0_u64); 4];
        for (x, y, _) in expected.pixels.enumerate_pixels() {
            let [before, after] = pair.at(x, y);
            let off = distance(before, after);
            if off > self.levels {
                differing += 1;
                // Once one pixel is no speck, the rest need no look.
                specks += usize::from(specks + 1 == differing && pair.is_speck(x, y));
            }
            worst = worst.max(off);
            for (channel, total) in totals.iter_mut().enumerate() {
                *total =
                    (total.0 + u64::from(before[channel]), total.1 + u64::from(after[channel]));
            }
        }
        if differing > self.pixels.unwrap_or(specks.min(count / PIXELS_PER_SPECK)) {
            let allowed = match self.pixels {
                Some(pixels) => format!("at most {pixels} pixels"),
                None => "no more than specks at edges".to_owned(),
            };
            return Some((
                format!("{allowed} off by more than {}/255", self.levels),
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
        let pair = Pair { pictures: [expected, actual], levels: self.levels };
        let mark = |x, y| {
            let [before, after] = pair.at(x, y);
            Rgba(match distance(before, after) {
                0 => [before[0] / 4, before[1] / 4, before[2] / 4, 255],
                off if off <= self.levels => [230, 200, 0, 255],
                _ => [255, 30, 60, 255],
            })
        };
        let difference = ((width, height) == actual.pixels.dimensions())
            .then(|| Picture::encode(RgbaImage::from_fn(width, height, mark)).ok())
            .flatten();
        Comparison {
            expected: expected.png.clone(),
            actual: actual.png.clone(),
            difference: difference.map(|picture| picture.png),
        }
    }
}

/// Two pictures of one size.
struct Pair<'a> {
    pictures: [&'a Picture; 2],
    levels: u8,
}

impl Pair<'_> {
    /// Both colours, weighted by alpha: where almost nothing shows, rounding decides the hue.
    fn at(&self, x: u32, y: u32) -> [[u8; 4]; 2] {
        self.pictures.map(|picture| {
            let [red, green, blue, alpha] = picture.pixels[(x, y)].0;
            let shown = |level: u8| ((u16::from(level) * u16::from(alpha) + 127) / 255) as u8;
            [shown(red), shown(green), shown(blue), alpha]
        })
    }

    /// Whether a differing pixel is what renderers make of an edge that falls on a sample: it differs alone, and
    /// each of its colours lies between those around it in the other picture. A line or a dot does not.
    fn is_speck(&self, x: u32, y: u32) -> bool {
        let (width, height) = self.pictures[0].pixels.dimensions();
        let near = |at: u32, size: u32| at.saturating_sub(1)..size.min(at + 2);
        let around: Vec<_> =
            near(y, height).flat_map(|y| near(x, width).map(move |x| self.at(x, y))).collect();
        let is_between = |own: usize, channel: usize| {
            let level = self.at(x, y)[own][channel];
            let mut others = around.iter().map(|colors| colors[1 - own][channel]);
            others.clone().any(|other| other <= level.saturating_add(self.levels))
                && others.any(|other| other >= level.saturating_sub(self.levels))
        };
        around.iter().filter(|&&[a, b]| distance(a, b) > self.levels).count() == 1
            && (0..4).all(|channel| is_between(0, channel) && is_between(1, channel))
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

    /// White left of a grey column, and black right of it. In `rows`, the column has one sample more.
    fn edge(rows: impl Fn(u32) -> bool) -> impl Fn(u32, u32) -> [u8; 4] {
        move |x, y| {
            let level = match x {
                ..80 => 255,
                80 => 128 + 64 * u8::from(rows(y)),
                _ => 0,
            };
            [level, level, level, 255]
        }
    }

    #[test]
    fn a_few_specks_at_an_edge_pass_but_not_a_moved_edge_or_a_dot() {
        let straight = || edge(|_| false);
        assert!(same(straight(), edge(|y| y % 20 == 0)));
        assert!(!same(straight(), edge(|y| y % 2 == 0)));
        assert!(!same(straight(), edge(|y| y == 7 || y == 8)));
        let dotted = |x, y| if (x, y) == (99, 9) { [9, 9, 9, 255] } else { straight()(x, y) };
        assert!(!same(straight(), dotted) && !same(dotted, straight()));
        let exact = Tolerance { pixels: Some(0), ..Tolerance::default() };
        assert!(!exact.same(&Picture::painted(straight()), &Picture::painted(edge(|y| y == 7))));
    }

    #[test]
    fn the_hue_of_what_hardly_shows_is_noise() {
        assert!(same(|_, _| [255, 0, 0, 0], |x, y| [0, 0, 255, u8::from(x + y == 0)]));
        assert!(!same(|_, _| [255, 0, 0, 20], |_, _| [0, 0, 255, 20]));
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
        let tolerance = Tolerance { pixels: Some(3), ..Tolerance::default() };
        let dots =
            |count| Picture::painted(|x, y| if y == 0 && x < count { [255; 4] } else { [0; 4] });
        assert!(tolerance.same(&dots(0), &dots(3)));
        assert!(!tolerance.same(&dots(0), &dots(4)));
    }
}
