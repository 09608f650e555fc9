//! A glyph as straight edges, sorted into horizontal bands so that a pixel has to look at only a few.

use cosmic_text::Command;
use glam::{Vec2, Vec4};
use lyon_geom::{CubicBezierSegment, Point, QuadraticBezierSegment, point};

/// The font size at which glyphs are shaped and traced.
pub const EM: f32 = 2048.0;
/// `BANDS` in glyphs.wgsl.
const BANDS: usize = 16;
/// How far an edge may stray from its curve: half a pixel, for a letter that fills a 4K screen.
const TOLERANCE: f32 = 0.5;

/// In ems, y up.
pub struct Outline {
    pub min: Vec2,
    pub max: Vec2,
    /// Each from xy to zw, and within one band.
    pub edges: Vec<Vec4>,
    /// Where each band starts in `edges`, and where the last one ends.
    pub band_starts: [u32; BANDS + 1],
}

impl Outline {
    /// `None` if the path encloses nothing.
    pub fn new(path: &[Command]) -> Option<Self> {
        let lines = flatten(path);
        let corners = lines.iter().flatten().copied();
        let (min, max) = (corners.clone().reduce(Vec2::min)?, corners.reduce(Vec2::max)?);
        let level = |band: usize| min.y + (max.y - min.y) * band as f32 / BANDS as f32;

        let mut outline = Self { min, max, edges: Vec::new(), band_starts: [0; BANDS + 1] };
        for band in 0..BANDS {
            for [from, to] in &lines {
                let [start, end] = [from.y, to.y].map(|y| y.max(level(band)).min(level(band + 1)));
                let x_at = |y: f32| from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
                outline
                    .edges
                    .extend((start != end).then(|| Vec4::new(x_at(start), start, x_at(end), end)));
            }
            outline.band_starts[band + 1] = outline.edges.len() as u32;
        }
        (!outline.edges.is_empty()).then_some(outline)
    }
}

fn flatten(path: &[Command]) -> Vec<[Vec2; 2]> {
    let mut contours: Vec<Vec<Point<f32>>> = Vec::new();
    for command in path {
        if let Command::MoveTo(start) = command {
            contours.push(vec![point(start.x, start.y)]);
        }
        let Some((from, contour)) =
            contours.last_mut().and_then(|contour| Some((*contour.last()?, contour)))
        else {
            continue;
        };
        match *command {
            Command::LineTo(to) => contour.push(point(to.x, to.y)),
            Command::QuadTo(control, to) => {
                let [ctrl, to] = [control, to].map(|at| point(at.x, at.y));
                contour.extend(QuadraticBezierSegment { from, ctrl, to }.flattened(TOLERANCE));
            }
            Command::CurveTo(first, second, to) => {
                let [ctrl1, ctrl2, to] = [first, second, to].map(|at| point(at.x, at.y));
                contour.extend(CubicBezierSegment { from, ctrl1, ctrl2, to }.flattened(TOLERANCE));
            }
            Command::MoveTo(_) | Command::Close => {}
        }
    }
    let closed =
        contours.iter().flat_map(|contour| contour.iter().zip(contour.iter().cycle().skip(1)));
    closed.map(|(from, to)| [from, to].map(|at| Vec2::new(at.x, at.y) / EM)).collect()
}
