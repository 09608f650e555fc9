//! A picture on a rectangle.

use glam::{Vec2, Vec3, Vec4};
use tiller_eval::{Cx, Halt, Lazy, Result};
use tiller_render::shader::{Bindings, Builtin};
use tiller_render::{Bounds, Command, Draw, Extent, Geometry, Raster, Texture, shader};

use super::{BlendMode, CullMode, raster};
use crate::pass::{Filter, Wrap};

static QUAD: Builtin = shader!("quad.wgsl");

/// The picture on an input where no wire means white. A wire that brings nothing draws nothing, not a white sheet.
pub fn picture(cx: &mut Cx, input: &Lazy<Texture>) -> Result<Option<Texture>> {
    if input.is_wired() { cx.pull(input, [])?.ok_or(Halt::Empty).map(Some) } else { Ok(None) }
}

pub struct Quad {
    pub texture: Option<Texture>,
    pub color: Vec4,
    pub filter: Filter,
    pub raster: Raster,
}

impl Quad {
    pub fn new(texture: Option<Texture>, raster: Raster) -> Self {
        Self { texture, color: Vec4::ONE, filter: Filter::MinMagMipLinear, raster }
    }

    /// A picture that neither tests nor writes depth.
    pub fn flat(texture: Texture, blend: BlendMode) -> Self {
        Self::new(Some(texture), raster(blend, CullMode::None, false, false))
    }

    pub fn filling_screen(self) -> Command {
        self.on_screen(Vec3::ZERO, Vec2::ONE)
    }

    /// From -1 to 1 in the XY plane of object space.
    pub fn in_scene(self) -> Command {
        let corner = Vec2::ONE.extend(0.0);
        self.draw(Bindings::new(), Extent::Within(Bounds { min: -corner, max: corner }))
    }

    /// In clip space, where the screen spans -1 to 1.
    pub fn on_screen(self, middle: Vec3, half_size: Vec2) -> Command {
        let bindings = Bindings::new()
            .constant("ON_SCREEN", true)
            .value("middle", middle)
            .value("half_size", half_size);
        self.draw(bindings, Extent::Unbounded)
    }

    fn draw(self, bindings: Bindings, extent: Extent) -> Command {
        let mut bindings = bindings.value("color", self.color);
        if let Some(texture) = &self.texture {
            // The shader does the smooth filtering itself, from single pixels.
            let is_smooth = self.filter == Filter::MinMagMipLinear;
            let filter = if is_smooth { Filter::MinMagMipPoint } else { self.filter };
            let sampling = filter.sampling(Wrap::Clamp);
            bindings = bindings
                .texture("picture", texture)
                .sampler("picture_sampler", sampling)
                .constant("HAS_PICTURE", true)
                .constant("IS_SMOOTH", is_smooth)
                .constant("MIP_LEVELS", texture.desc().levels());
        }
        Draw { raster: self.raster, extent, ..Draw::new(&QUAD, bindings, Geometry::QUAD) }.into()
    }
}
