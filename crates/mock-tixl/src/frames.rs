//! What happens only when frames pass.

use std::collections::HashSet;

use image::{ImageFormat, Rgb, RgbImage};
use serde_json::{Value, json};
use uuid::Uuid;

use crate::editor::{Editor, SECONDS_PER_BAR};
use crate::params::{Failure, Outcome, Params};

/// How many frames a change takes to show. TiXL's guide advises waiting 10 to 25.
pub const SETTLE_FRAMES: u64 = 10;

#[derive(Default)]
pub struct Frames {
    pub count: u64,
    since_change: u64,
    /// The triggers that the last frame saw set.
    raised: HashSet<Uuid>,
    /// The colour in the output window, null for nothing; `None` before any drawing was shown.
    picture: Option<Value>,
}

impl Frames {
    pub fn disturb(&mut self) {
        self.since_change = 0;
    }
}

impl Editor {
    pub fn pump(&mut self, count: u64) {
        self.frames.count += count;
        self.frames.since_change += count;
        self.bars += self.speed * count as f64 / 60.0 / SECONDS_PER_BAR;
        let Some(open) = self.open else { return };
        let graph = self.projects[open].graph.clone();
        let pulled: HashSet<Uuid> = [self.pinned, self.selected]
            .iter()
            .flatten()
            .flat_map(|&id| graph.upstream(id))
            .collect();
        let settled = self.frames.since_change >= SETTLE_FRAMES;
        for child in graph.children.iter().filter(|child| pulled.contains(&child.id)) {
            if child.symbol.input("TriggerUpdate").is_none_or(|input| child.value(input) == false) {
                self.frames.raised.remove(&child.id);
            } else if self.frames.raised.insert(child.id) {
                self.write_log("Debug", "Triggered", Some(child.id));
            }
            if settled {
                self.cache.insert(child.id, graph.evaluate(child));
            }
        }
        if settled {
            let shown = graph.child(self.pinned.or(self.selected)).ok();
            self.frames.picture = shown
                .filter(|child| child.symbol.output.name == "Output")
                .map(|child| graph.evaluate(child));
        }
    }

    pub fn screenshot(&self, params: &Params<'_>) -> Outcome {
        let path = params.required("path")?;
        let colour = self
            .frames
            .picture
            .as_ref()
            .ok_or_else(|| Failure("NO_OUTPUT", "no texture".to_owned()))?;
        let colour =
            Rgb(["X", "Y", "Z"]
                .map(|key| (colour[key].as_f64().unwrap_or(0.0) * 255.0).round() as u8));
        let inside = |x, y| (115..205).contains(&x) && (45..135).contains(&y);
        let picture =
            RgbImage::from_fn(320, 180, |x, y| if inside(x, y) { colour } else { Rgb([0; 3]) });
        let format = if path.to_lowercase().ends_with(".jpg") {
            ImageFormat::Jpeg
        } else {
            ImageFormat::Png
        };
        // TiXL reports success even when it cannot write the file.
        let _ = picture.save_with_format(path, format);
        Ok(json!({ "path": path }))
    }
}
