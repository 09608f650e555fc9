//! Looking at things: from a command, texture, mesh or scene to pixels on the CPU.

mod encode;
mod picture;
mod readback;
mod stats;
mod texels;

use std::rc::Rc;

use glam::{UVec2, Vec4};

pub use picture::Picture;
pub use readback::Readback;
pub use stats::PictureStats;

use crate::shader::{Bindings, Builtin};
use crate::{
    Camera, Command, DrawState, Format, Gpu, Mesh, MeshStyle, Placed, Region, RenderError, Scene,
    Target, Texture, shader,
};
use readback::Layout;

static RESAMPLE: Builtin = shader!("resample.wgsl");

/// Something that can be looked at.
#[derive(Clone, Debug)]
pub enum Subject {
    /// Drawn antialiased on the background.
    Command(Command),
    /// Taken as it is, and stretched if its size is not the picture's.
    Texture(Texture),
    /// Drawn in the default material.
    Mesh(Mesh),
    /// Drawn in its own materials.
    Scene(Scene),
}

/// How to look at a [`Subject`]. All but `size`, `exact` and `crop` concern only subjects that are drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capture {
    /// The picture's width and height.
    pub size: UVec2,
    /// The camera of draws that have none of their own.
    pub camera: Camera,
    /// Moves every camera so that its content fills the picture.
    pub fit: bool,
    /// The background, with straight alpha.
    pub background: Vec4,
    /// Keeps values as floats, outside 0..1 too, for [`Picture::pixel`].
    pub exact: bool,
    /// Reads back only this part. What the picture holds elsewhere then means nothing.
    pub crop: Option<Region>,
}

impl Capture {
    /// The default camera, on opaque black.
    pub fn new(size: UVec2) -> Self {
        Self {
            size,
            camera: Camera::default(),
            fit: false,
            background: Vec4::W,
            exact: false,
            crop: None,
        }
    }

    /// Starts making the picture and returns at once.
    pub fn start(&self, gpu: &Gpu, subject: &Subject) -> Result<Readback<Picture>, RenderError> {
        let command = match subject.source() {
            Source::Texture(texture) => {
                let texture = self.resized(gpu, texture)?;
                let layout = self.layout(Region::whole(self.size), texture.format(), None);
                return Readback::of_texture(gpu, &texture, UVec2::ZERO, layout);
            }
            Source::Command(command) => command,
        };
        let (target, draws) = (self.target(), self.place(gpu, &command)?);
        let (format, background) = (target.desc.format, Some(self.background));
        let Some(region) = target.region(&draws)? else {
            return Ok(Readback::blank(self.layout(Region::default(), format, background)));
        };
        let part = Texture::new(gpu, region.size, format)?;
        target.draw_into(gpu, &draws, region, &part)?;
        Readback::of_texture(gpu, &part, region.origin, self.layout(region, format, background))
    }

    fn layout(&self, drawn: Region, format: Format, background: Option<Vec4>) -> Layout {
        let region = self.crop.map_or(drawn, |crop| drawn.intersection(crop));
        Layout { size: self.size, region, format, background, exact: self.exact }
    }

    /// The picture as a texture, for showing on a screen.
    pub fn texture(&self, gpu: &Gpu, subject: &Subject) -> Result<Texture, RenderError> {
        match subject.source() {
            Source::Texture(texture) => self.resized(gpu, texture),
            Source::Command(command) => {
                self.target().render_draws(gpu, &self.place(gpu, &command)?)
            }
        }
    }

    fn target(&self) -> Target {
        let format = if self.exact { Texture::WORKING_FORMAT } else { Format::Rgba8Unorm };
        Target { clear: self.background, ..Target::new(self.size, format) }
    }

    fn place<'a>(&self, gpu: &Gpu, command: &'a Command) -> Result<Vec<Placed<'a>>, RenderError> {
        let mut state = DrawState::default();
        state.space.camera = self.camera;
        let mut draws = command.walk(&state)?;
        if self.fit {
            self.refit(gpu, &mut draws)?;
        }
        Ok(draws)
    }

    /// Gives the draws of each camera one that frames them.
    fn refit(&self, gpu: &Gpu, draws: &mut [Placed]) -> Result<(), RenderError> {
        let key =
            |placed: &Placed| placed.state.space.camera.view.to_cols_array().map(f32::to_bits);
        let mut by_camera: Vec<&mut Placed> = draws.iter_mut().collect();
        by_camera.sort_by_key(|placed| key(placed));
        for group in by_camera.chunk_by_mut(|a, b| key(a) == key(b)) {
            let mut corners = Vec::new();
            for placed in group.iter() {
                let own =
                    placed.object_bounds(gpu)?.into_iter().flat_map(|bounds| bounds.corners());
                corners.extend(
                    own.map(|corner| placed.state.space.transform.transform_point3(corner)),
                );
            }
            let space = &group[0].state.space;
            let Some(camera) = space.camera.framing(&corners, space.aspect(self.size)) else {
                continue;
            };
            for placed in group {
                Rc::make_mut(&mut placed.state).space.camera = camera;
            }
        }
        Ok(())
    }

    fn resized(&self, gpu: &Gpu, texture: &Texture) -> Result<Texture, RenderError> {
        if texture.size() == self.size && texels::is_readable(texture.format()) {
            return Ok(texture.clone());
        }
        let format = if texture.format() == Format::Rgba8Unorm {
            Format::Rgba8Unorm
        } else {
            Texture::WORKING_FORMAT
        };
        let resized = Texture::new(gpu, self.size, format)?;
        RESAMPLE.fill(
            gpu,
            &resized,
            &Bindings::new().texture("source", texture).value("size", self.size.as_vec2()),
        )?;
        Ok(resized)
    }
}

enum Source<'a> {
    Texture(&'a Texture),
    Command(Command),
}

impl Subject {
    fn source(&self) -> Source<'_> {
        Source::Command(match self {
            Self::Texture(texture) => return Source::Texture(texture),
            Self::Command(command) => command.clone(),
            Self::Mesh(mesh) => MeshStyle::default().draw(mesh).into(),
            Self::Scene(scene) => MeshStyle::default().draw_scene(scene, true),
        })
    }
}
