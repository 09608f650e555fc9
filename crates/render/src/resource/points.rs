//! Points, as TiXL lays them out.

use std::any::Any;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Quat, Vec3, Vec4};

use crate::{Buffer, Gpu, RenderError, limits};

/// One point: 64 bytes, the same on the CPU and in shaders.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Point {
    /// Where it is.
    pub position: Vec3,
    /// A free weight, which older operators call W.
    pub f1: f32,
    /// How it is turned.
    pub orientation: Quat,
    /// Its colour, with straight alpha.
    pub color: Vec4,
    /// Its size along each axis. NaN marks a separator between lines, or a dead particle.
    pub scale: Vec3,
    /// A second free weight.
    pub f2: f32,
}

impl Point {
    /// The bytes of one point.
    pub const STRIDE: u64 = size_of::<Self>() as u64;
    /// White, unturned and of unit size, at the origin.
    pub const DEFAULT: Self = Self {
        position: Vec3::ZERO,
        f1: 1.0,
        orientation: Quat::IDENTITY,
        color: Vec4::ONE,
        scale: Vec3::ONE,
        f2: 1.0,
    };
    /// The break between two lines.
    pub const SEPARATOR: Self = Self { scale: Vec3::NAN, ..Self::DEFAULT };

    /// Whether it is a separator or a dead particle.
    pub fn is_separator(&self) -> bool {
        self.scale.is_nan()
    }
}

impl Default for Point {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// A list of points on the GPU. Two are equal when they are the same list.
#[derive(Clone, Debug)]
pub struct Points {
    buffer: Buffer,
    count: u32,
    label: Option<Arc<dyn Any + Send + Sync>>,
}

impl PartialEq for Points {
    fn eq(&self, other: &Self) -> bool {
        self.buffer == other.buffer
    }
}

impl Points {
    /// Room for `count` points, from the pool, for a kernel to fill.
    ///
    /// An empty list still has room for one, because a shader cannot bind less.
    pub fn new(gpu: &Gpu, count: u64) -> Result<Self, RenderError> {
        limits::check("the number of points", count, limits::POINTS)?;
        Ok(Self {
            buffer: Buffer::new(gpu, count.max(1) * Point::STRIDE, Buffer::STORAGE)?,
            count: count as u32,
            label: None,
        })
    }

    /// Uploads `points`.
    pub fn with_data(gpu: &Gpu, points: &[Point]) -> Result<Self, RenderError> {
        let list = Self::new(gpu, points.len() as u64)?;
        let filled = if points.is_empty() { &[Point::SEPARATOR] } else { points };
        list.buffer.write(gpu, 0, bytemuck::cast_slice(filled))?;
        Ok(list)
    }

    /// How many points it holds.
    pub fn count(&self) -> u32 {
        self.count
    }

    /// The same points, with a note for the operators that they are passed to.
    pub fn labelled(self, label: impl Any + Send + Sync) -> Self {
        Self { label: Some(Arc::new(label)), ..self }
    }

    /// Their note, if they have one of this type.
    pub fn label<T: Any>(&self) -> Option<&T> {
        self.label.as_ref()?.downcast_ref()
    }

    /// The GPU memory that it holds.
    pub fn bytes(&self) -> u64 {
        self.buffer.size()
    }

    /// The storage buffer, an `array<Point>`.
    pub fn buffer(&self) -> &Buffer {
        &self.buffer
    }
}
