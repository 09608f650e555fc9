//! Statements about one picture that need no baseline.

use serde::Deserialize;
use serde_json::Value;

use super::compare::distance;
use super::{Picture, Tolerance};
use crate::outcome::Failure;

/// The brightest level that still counts as black, and the default leeway of a pixel's colour.
const NOISE_LEVELS: u8 = 2;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Facts {
    black: Option<bool>,
    /// A snapshot that the picture must differ from.
    pub changed: Option<String>,
    /// A snapshot that the picture must equal.
    pub unchanged: Option<String>,
    #[serde(default)]
    pixels: Vec<Pixel>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Pixel {
    at: [u32; 2],
    color: Color,
    within: Option<u8>,
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "Value")]
struct Color([u8; 4]);

impl TryFrom<Value> for Color {
    type Error = String;

    fn try_from(written: Value) -> Result<Self, String> {
        let level = |part: &Value| {
            part.as_f64().filter(|p| (0.0..=1.0).contains(p)).map(|p| (p * 255.0).round() as u8)
        };
        let channels: Option<Vec<u8>> = match &written {
            Value::Array(parts) => parts.iter().map(level).collect(),
            Value::String(text) => text.strip_prefix('#').and_then(|hex| {
                (0..hex.len())
                    .step_by(2)
                    .map(|at| u8::from_str_radix(hex.get(at..at + 2)?, 16).ok())
                    .collect()
            }),
            _ => None,
        };
        match channels.as_deref() {
            Some(&[r, g, b]) => Ok(Self([r, g, b, 255])),
            Some(&[r, g, b, a]) => Ok(Self([r, g, b, a])),
            _ => Err(format!(
                "{written} is no colour; write #rrggbb[aa], or 3 or 4 numbers from 0 to 1"
            )),
        }
    }
}

impl Facts {
    pub fn validated(self) -> Result<Self, String> {
        if self.black.is_none()
            && self.changed.is_none()
            && self.unchanged.is_none()
            && self.pixels.is_empty()
        {
            return Err("`picture` needs `black`, `changed`, `unchanged` or `pixels`".into());
        }
        Ok(self)
    }

    /// Checks the facts that concern `picture` alone. They take the check's `tolerance` if no snapshot does.
    pub fn check(&self, picture: &Picture, tolerance: Option<Tolerance>) -> Result<(), Failure> {
        let (levels, strays) = tolerance
            .filter(|_| self.changed.is_none() && self.unchanged.is_none())
            .map_or((NOISE_LEVELS, 0), |tolerance| {
                (tolerance.levels, tolerance.pixels.unwrap_or(0))
            });
        if let Some(black) = self.black {
            let over_black =
                |[r, g, b, a]: [u8; 4]| u32::from(r.max(g).max(b)) * u32::from(a) / 255;
            let is_lit = |pixel: &[u8; 4]| over_black(*pixel) > levels.into();
            let lit = || picture.visible().filter(is_lit);
            if lit().nth(strays).is_some() == black {
                let (summary, bound) = match black {
                    true => ("the picture is not black", "at most"),
                    false => ("the picture is black", "more than"),
                };
                let wanted = format!("{bound} {strays} lit pixels");
                return Err(Failure::mismatch(summary, wanted, lit().count()));
            }
        }
        for Pixel { at: [x, y], color: Color(wanted), within } in &self.pixels {
            let Some(found) = picture.pixels.get_pixel_checked(*x, *y) else {
                return Err(Failure::new(format!(
                    "pixel {x},{y} is outside the {} picture",
                    picture.size()
                )));
            };
            if distance(found.0, *wanted) > within.unwrap_or(levels) {
                let hex = |color| format!("#{:08x}", u32::from_be_bytes(color));
                return Err(Failure::mismatch(
                    format!("pixel {x},{y} has another colour"),
                    hex(*wanted),
                    hex(found.0),
                ));
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn holds(facts: Value, color: [u8; 4]) -> bool {
        let picture =
            Picture::painted(|x, y| if (x, y) == (3, 4) { color } else { [0, 0, 0, 255] });
        serde_json::from_value::<Facts>(facts).unwrap().check(&picture, None).is_ok()
    }

    #[test]
    fn invisible_colour_is_black() {
        assert!(holds(json!({"black": false}), [0, 0, 9, 255]));
        assert!(!holds(json!({"black": true}), [0, 0, 9, 255]));
        assert!(!holds(json!({"black": false}), [255, 255, 255, 0]));
    }

    #[test]
    fn a_pixel_is_compared_with_its_alpha() {
        let pixel = |at, color| json!({"pixels": [{"at": at, "color": color}]});
        assert!(holds(pixel([3, 4], json!("#ff8000")), [254, 128, 0, 255]));
        assert!(holds(pixel([3, 4], json!([1, 0.5, 0, 0.5])), [255, 128, 0, 128]));
        assert!(!holds(pixel([3, 4], json!("#ff8000")), [255, 128, 0, 128]));
        assert!(!holds(pixel([160, 4], json!("#000000")), [0; 4]));
    }
}
