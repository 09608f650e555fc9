//! Values for a shader, by name.

use std::borrow::Cow;

use smallvec::SmallVec;

use crate::{Buffer, Sampling, Texture};

type Name = Cow<'static, str>;

/// What a shader reads. Names that it lacks are ignored, so one set can serve several shaders.
///
/// Left unset, a uniform is zero, a texture transparent black, a sampler smooth and clamped, and an `override` has its
/// own default or else zero.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bindings {
    values: Vec<(Name, SmallVec<u8, 16>)>,
    textures: Vec<(Name, (Texture, Option<u32>))>,
    samplers: Vec<(Name, Sampling)>,
    buffers: Vec<(Name, Buffer)>,
    constants: Vec<(Name, f64)>,
}

impl Bindings {
    /// No values.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets a whole uniform variable, or a field of one as `field` or `variable.field`.
    pub fn value(self, name: impl Into<Name>, value: impl bytemuck::NoUninit) -> Self {
        self.bytes(name, bytemuck::bytes_of(&value))
    }

    /// As [`Bindings::value`], from bytes in WGSL's layout. Any that are missing at the end are zero.
    pub fn bytes(mut self, name: impl Into<Name>, bytes: &[u8]) -> Self {
        self.values.push((name.into(), SmallVec::from(bytes)));
        self
    }

    /// Sets a texture.
    pub fn texture(mut self, name: impl Into<Name>, texture: &Texture) -> Self {
        self.textures.push((name.into(), (texture.clone(), None)));
        self
    }

    /// Sets one mip level of a texture, which the shader sees as its only one.
    pub fn texture_level(mut self, name: impl Into<Name>, texture: &Texture, level: u32) -> Self {
        self.textures.push((name.into(), (texture.clone(), Some(level))));
        self
    }

    /// Sets a sampler.
    pub fn sampler(mut self, name: impl Into<Name>, sampling: Sampling) -> Self {
        self.samplers.push((name.into(), sampling));
        self
    }

    /// Sets a storage buffer.
    pub fn buffer(mut self, name: impl Into<Name>, buffer: &Buffer) -> Self {
        self.buffers.push((name.into(), buffer.clone()));
        self
    }

    /// Sets an `override`. Each combination of them compiles a pipeline of its own, without the branches it rules out.
    pub fn constant(mut self, name: impl Into<Name>, value: impl Into<f64>) -> Self {
        self.constants.push((name.into(), value.into()));
        self
    }
}

/// Sets of bindings, of which the first to have a name wins.
#[derive(Clone, Copy)]
pub(super) struct Layers<'a>(pub &'a [&'a Bindings]);

impl<'a> Layers<'a> {
    fn find<T>(
        self,
        name: &str,
        list: impl Fn(&'a Bindings) -> &'a Vec<(Name, T)>,
    ) -> Option<&'a T> {
        self.0
            .iter()
            .find_map(|layer| list(layer).iter().rfind(|(known, _)| known == name))
            .map(|(_, value)| value)
    }

    pub fn value(self, name: &str) -> Option<&'a [u8]> {
        self.find(name, |layer| &layer.values).map(SmallVec::as_slice)
    }

    pub fn texture(self, name: &str) -> Option<&'a (Texture, Option<u32>)> {
        self.find(name, |layer| &layer.textures)
    }

    pub fn sampler(self, name: &str) -> Option<Sampling> {
        self.find(name, |layer| &layer.samplers).copied()
    }

    pub fn buffer(self, name: &str) -> Option<&'a Buffer> {
        self.find(name, |layer| &layer.buffers)
    }

    pub fn constant(self, name: &str) -> Option<f64> {
        self.find(name, |layer| &layer.constants).copied()
    }
}
