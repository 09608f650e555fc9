//! Drawing points as dots, lines or other quads.

use glam::Vec4;
use tiller_render::shader::{Bindings, Builtin, Shader};
use tiller_render::{Command, Draw, Extent, Geometry, Points, Raster, Texture, shader};

use crate::drawing::{BlendMode, CullMode, raster};

static DOTS: Builtin = shader!("draw_points.wgsl", "marks.wgsl");
static LINES: Builtin = shader!("draw_lines.wgsl", "marks.wgsl");

/// Binds an optional `picture`, with the `HAS_PICTURE` that tells of it.
pub fn with_picture(bindings: Bindings, picture: Option<&Texture>) -> Bindings {
    match picture {
        Some(picture) => bindings.texture("picture", picture).constant("HAS_PICTURE", true),
        None => bindings,
    }
}

/// How points look when nothing draws them: as small dots in their own colours.
pub fn plain_dots(points: Points) -> Command {
    let bindings = Bindings::new().value("color", Vec4::ONE);
    let raster = raster(BlendMode::Normal, CullMode::None, false, false);
    Marks { points, bindings, raster }.dots(0.02)
}

/// Points to draw with a shader that imports `marks.wgsl`.
pub struct Marks {
    pub points: Points,
    /// Must have a `color`. With the rest left at zero, marks are plain.
    pub bindings: Bindings,
    pub raster: Raster,
}

impl Marks {
    pub fn dots(mut self, radius: f32) -> Command {
        self.bindings = self.bindings.value("half_size", radius);
        self.quads(&DOTS, radius.abs()).into()
    }

    /// `width` is in viewport heights.
    pub fn lines(mut self, width: f32) -> Command {
        self.bindings = self.bindings.value("width", width);
        let geometry = Geometry::Quads(self.points.count().saturating_sub(1));
        Draw { geometry, ..self.quads(&LINES, width.abs()) }.into()
    }

    /// A quad for each point, which reaches about `radius` from it.
    pub fn quads(self, shader: &Shader, radius: f32) -> Draw {
        let bindings = self.bindings.buffer("points", self.points.buffer());
        let draw = Draw::new(shader, bindings, Geometry::Quads(self.points.count()));
        Draw { raster: self.raster, extent: Extent::AtPoints(self.points, radius), ..draw }
    }
}
