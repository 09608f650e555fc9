//! A field is a block of WGSL that reads the place `p` and sets `found`, with the numbers that it uses kept apart.
//! Changing a number then needs no new shader.

use std::sync::Arc;

use glam::{Vec3, Vec4};
use tiller_eval::{Halt, Object, Result, StatusCode};
use tiller_graph::Type;
use tiller_render::Bounds;
use tiller_render::shader::Bindings;

/// The length of `values` in the shader.
const MAX_VALUES: usize = 512;
/// WGSL limits how deep blocks nest.
const MAX_DEPTH: usize = 40;

/// What a field's code can use. `value(n)` is the nth of the values that were given with the code that calls it.
const PRELUDE: &str = include_str!("field.wgsl");

pub struct Field {
    block: String,
    values: Vec<Vec4>,
    depth: usize,
    /// Roughly where its surface is.
    pub bounds: Option<Bounds>,
}

impl Object for Field {
    const TYPE: Type = Type::Field;
}

impl Field {
    pub fn shape(code: &str, values: &[Vec4], center: Vec3, half_size: Vec3) -> Result<Arc<Self>> {
        FieldBuilder::default().code(code, values)?.finish([center - half_size, center + half_size])
    }

    pub fn corners(&self) -> impl Iterator<Item = Vec3> + use<> {
        self.bounds.into_iter().flat_map(|bounds| bounds.corners())
    }

    /// WGSL that defines `fn field(place: vec3f) -> Found`.
    pub fn function(&self) -> String {
        let start =
            "fn field(place: vec3f) -> Found {\nvar p = place;\nvar found: Found;\ncursor = 0u;";
        format!("{PRELUDE}\n{start}\n{}return found;\n}}\n", self.block)
    }

    /// Adds the values that [`function`](Self::function) reads.
    pub fn bind(&self, bindings: Bindings) -> Bindings {
        let mut values = self.values.clone();
        values.resize(MAX_VALUES, Vec4::ZERO);
        bindings.bytes("values", bytemuck::cast_slice(&values))
    }
}

/// Puts a field together from code and other fields, in the order in which they run.
#[derive(Default)]
pub struct FieldBuilder {
    block: String,
    values: Vec<Vec4>,
    depth: usize,
}

impl FieldBuilder {
    pub fn code(self, code: &str, values: &[Vec4]) -> Result<Self> {
        self.append(&format!("{code} cursor += {}u;\n", values.len()), values)
    }

    pub fn field(self, field: &Field) -> Result<Self> {
        Self { depth: self.depth.max(field.depth), ..self }.append(&field.block, &field.values)
    }

    fn append(mut self, code: &str, values: &[Vec4]) -> Result<Self> {
        if self.values.len() + values.len() > MAX_VALUES || self.depth >= MAX_DEPTH {
            let limit = format!(
                "a field has at most {MAX_VALUES} vectors of values (about 200 shapes), {MAX_DEPTH} operators deep"
            );
            return Err(Halt::error(StatusCode::InvalidInput, limit));
        }
        self.block.push_str(code);
        self.values.extend(values);
        Ok(self)
    }

    /// The field, which lies about within `corners`.
    pub fn finish(self, corners: impl IntoIterator<Item = Vec3>) -> Result<Arc<Field>> {
        let block = format!("{{\n{}}}\n", self.block);
        Ok(Arc::new(Field {
            block,
            values: self.values,
            depth: self.depth + 1,
            bounds: Bounds::around(corners),
        }))
    }
}
