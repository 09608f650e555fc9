//! Accessors of every component type: packed or interleaved, normalised or not, dense or sparse.

use bytemuck::pod_read_unaligned as read;
use gltf::json::accessor::ComponentType;
use gltf::json::validation::Checked;
use gltf::json::{Accessor, Index, buffer};

use super::file::{File, get};
use crate::RenderError;
use crate::load::invalid;

/// The value of a field that must be one of those that glTF lists.
pub(super) fn known<T: Copy>(field: &Checked<T>, what: &str) -> Result<T, RenderError> {
    match field {
        Checked::Valid(value) => Ok(*value),
        Checked::Invalid => Err(invalid(format!("it has an unknown {what}"))),
    }
}

/// Where an accessor's elements lie, and what they are made of.
struct Run {
    view: Index<buffer::View>,
    offset: usize,
    count: usize,
    width: usize,
    component: ComponentType,
}

impl File {
    /// All components of an accessor, and how many there are to an element. They are decoded once, since a thousand
    /// primitives may each use a few of the same vertices.
    pub fn floats(&self, index: Index<Accessor>) -> Result<&(Vec<f32>, usize), RenderError> {
        let accessor = get(&self.root.accessors, index, "accessor")?;
        let decoded = &self.decoded[index.value()];
        if let Some(floats) = decoded.get() {
            return Ok(floats);
        }
        let (unit, floor) = match known(&accessor.component_type, "component type")?.0 {
            ComponentType::I8 if accessor.normalized => (127.0, -1.0),
            ComponentType::U8 if accessor.normalized => (255.0, 0.0),
            ComponentType::I16 if accessor.normalized => (32767.0, -1.0),
            ComponentType::U16 if accessor.normalized => (65535.0, 0.0),
            _ => (1.0, f32::NEG_INFINITY),
        };
        let floats =
            self.components(index, |value| (value as f32 / unit).clamp(floor, f32::INFINITY))?;
        Ok(decoded.get_or_init(|| floats))
    }

    /// The elements of an accessor that has `N` components to each.
    pub fn vectors<const N: usize>(
        &self,
        index: Index<Accessor>,
    ) -> Result<&[[f32; N]], RenderError> {
        let (values, width) = self.floats(index)?;
        if *width != N {
            return Err(invalid(format!(
                "accessor {index} has {width} components where {N} are needed"
            )));
        }
        Ok(values.as_chunks().0)
    }

    /// All components of an accessor of whole numbers.
    pub fn integers(&self, index: Index<Accessor>) -> Result<Vec<u32>, RenderError> {
        Ok(self.components(index, |value| value as u32)?.0)
    }

    fn components<T: Copy + Default>(
        &self,
        index: Index<Accessor>,
        convert: impl Fn(f64) -> T,
    ) -> Result<(Vec<T>, usize), RenderError> {
        let accessor = get(&self.root.accessors, index, "accessor")?;
        let component = known(&accessor.component_type, "component type")?.0;
        let (count, width) =
            (accessor.count.0 as usize, known(&accessor.type_, "accessor type")?.multiplicity());
        self.spend(count, width * size_of::<T>())?;
        let offset = accessor.byte_offset.map_or(0, |offset| offset.0 as usize);
        let mut values = match accessor.buffer_view {
            Some(view) => {
                self.run(index, Run { view, offset, count, width, component }, &convert)?
            }
            None => vec![T::default(); count * width],
        };
        let Some(sparse) = &accessor.sparse else { return Ok((values, width)) };

        let count = (sparse.count.0 as usize).min(count);
        let (view, offset) = (sparse.values.buffer_view, sparse.values.byte_offset.0 as usize);
        let patches = self.run(index, Run { view, offset, count, width, component }, &convert)?;
        let (view, offset) = (sparse.indices.buffer_view, sparse.indices.byte_offset.0 as usize);
        let component = known(&sparse.indices.component_type, "component type")?.0;
        let places =
            self.run(index, Run { view, offset, count, width: 1, component }, |value| {
                value as usize
            })?;
        for (place, patch) in places.into_iter().zip(patches.chunks_exact(width)) {
            let element = values.chunks_exact_mut(width).nth(place);
            element
                .ok_or_else(|| invalid(format!("accessor {index} has no element {place}")))?
                .copy_from_slice(patch);
        }
        Ok((values, width))
    }

    fn run<T>(
        &self,
        accessor: Index<Accessor>,
        run: Run,
        convert: impl Fn(f64) -> T,
    ) -> Result<Vec<T>, RenderError> {
        let (bytes, stride) = self.view(run.view)?;
        let (size, element_size) = (run.component.size(), run.component.size() * run.width);
        let stride = stride.unwrap_or(0).max(element_size);
        let length = run
            .count
            .checked_sub(1)
            .map_or(0, |last| last.saturating_mul(stride).saturating_add(element_size));
        let bytes = bytes.get(run.offset..).and_then(|rest| rest.get(..length));
        let bytes = bytes.ok_or_else(|| {
            invalid(format!("accessor {accessor} reaches past the end of its view"))
        })?;
        let decode: fn(&[u8]) -> f64 = match run.component {
            ComponentType::I8 => |bytes| read::<i8>(bytes).into(),
            ComponentType::U8 => |bytes| read::<u8>(bytes).into(),
            ComponentType::I16 => |bytes| i16::from_le(read(bytes)).into(),
            ComponentType::U16 => |bytes| u16::from_le(read(bytes)).into(),
            ComponentType::U32 => |bytes| u32::from_le(read(bytes)).into(),
            ComponentType::F32 => |bytes| f32::from_le_bytes(read(bytes)).into(),
        };
        let mut values = Vec::with_capacity(run.count * run.width);
        for element in bytes.chunks(stride) {
            values.extend(
                element[..element_size]
                    .chunks_exact(size)
                    .map(|component| convert(decode(component))),
            );
        }
        Ok(values)
    }
}
