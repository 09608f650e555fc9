//! Reads an operator's slots from its shader's declarations.

use tiller_graph::{InputDef, Type, Value};
use tiller_render::shader::naga::{self, AddressSpace, ScalarKind, TypeInner, VectorSize};
use tiller_render::shader::{Diagnostic, Shader};

use super::output::stage;
use super::settings::Settings;
use super::{Role, WgslOperator};
use crate::source::Identity;
use crate::source::doc::{Doc, Parsed, Place};
use crate::source::slots::{MAX_SLOTS, Slots, annotated, too_many_slots};

const MARKER: &str = "///";
/// An `override` named so, followed by an input's name, tells whether that input has anything.
pub(super) const PRESENCE_PREFIX: &str = "has_";

pub(super) struct Declarer<'a> {
    pub shader: &'a Shader,
    pub slots: Slots,
    pub roles: Vec<Role>,
    pub settings: Settings,
    /// The buffer that a compute shader writes.
    pub written: Option<(&'a str, Doc<'a>)>,
}

/// Makes an operator of `shader`.
pub fn declare(identity: Identity, shader: &Shader) -> Result<WgslOperator, Vec<Diagnostic>> {
    let stage = stage(shader).map_err(|error| vec![error])?;
    if declaration_count(shader.module()) > MAX_SLOTS {
        return Err(vec![too_many_slots(Place { file: shader.source(), offset: 0 })]);
    }
    let (slots, settings) = (Slots::new(identity), Settings::default());
    let mut declarer = Declarer { shader, slots, roles: Vec::new(), settings, written: None };
    declarer.inputs();
    let output = declarer.header_and_output(stage);
    let output = declarer.slots.check(output);
    let Declarer { slots, roles, settings, .. } = declarer;
    let signature = slots.finish()?;
    Ok(WgslOperator {
        signature,
        shader: shader.clone(),
        roles,
        settings,
        output: output.ok_or_else(Vec::new)?,
    })
}

/// How many declarations could be inputs.
fn declaration_count(module: &naga::Module) -> usize {
    let bound = module.global_variables.iter().filter(|(_, global)| global.binding.is_some());
    let fields = bound.map(|(_, global)| match &module.types[global.ty].inner {
        TypeInner::Struct { members, .. } => members.len(),
        _ => 1,
    });
    fields.sum::<usize>() + module.overrides.len()
}

/// The slot type of a WGSL value.
pub(super) fn value_type(inner: &TypeInner) -> Option<Type> {
    use {ScalarKind::*, VectorSize::*};
    let size = match *inner {
        TypeInner::Scalar(_) => None,
        TypeInner::Vector { size, .. } => Some(size),
        TypeInner::Matrix { columns: Quad, rows: Quad, .. } => return Some(Type::Matrix),
        _ => return None,
    };
    Some(match (inner.scalar_kind()?, size) {
        (Bool, None) => Type::Bool,
        (Float, None) => Type::Float,
        (Float, Some(Bi)) => Type::Vector2,
        (Float, Some(Tri)) => Type::Vector3,
        (Float, Some(Quad)) => Type::Vector4,
        (Sint | Uint, None) => Type::Int,
        (Sint | Uint, Some(Bi)) => Type::Int2,
        (Sint | Uint, Some(Tri)) => Type::Int3,
        _ => return None,
    })
}

impl<'a> Declarer<'a> {
    /// Images and points come first, so that bypassing passes one on. The rest keep the file's order.
    fn inputs(&mut self) {
        let module = self.shader.module();
        let (mut resources, mut values) = (Vec::new(), Vec::new());
        for (handle, global) in
            module.global_variables.iter().filter(|(_, global)| global.binding.is_some())
        {
            let name = global.name.as_deref().unwrap_or_default();
            let Some((order, place)) = self.locate(module.global_variables.get_span(handle), name)
            else {
                continue;
            };
            match (global.space, &module.types[global.ty].inner) {
                (_, TypeInner::Sampler { .. }) => {}
                (AddressSpace::Uniform, TypeInner::Struct { members, .. }) => {
                    for member in members {
                        let field = member.name.as_deref().unwrap_or_default();
                        let (order, place) = self
                            .locate(module.types.get_span(global.ty), field)
                            .unwrap_or((order, place));
                        values.push((
                            order,
                            place,
                            self.uniform(field, format!("{name}.{field}"), member.ty, place),
                        ));
                    }
                }
                (AddressSpace::Uniform, _) => values.push((
                    order,
                    place,
                    self.uniform(name, name.to_owned(), global.ty, place),
                )),
                _ => resources.push((order, place, self.resource(name, global, place))),
            }
        }
        for (handle, declared) in module.overrides.iter() {
            let name = declared.name.as_deref().unwrap_or_default();
            if let Some((order, place)) = self.locate(module.overrides.get_span(handle), name) {
                values.push((order, place, self.constant(name, declared, place)));
            }
        }
        resources.append(&mut values);
        let is_carried = |found: &Parsed<Option<(InputDef, Role)>>| matches!(found, Ok(Some((input, _))) if input.default == Value::None);
        resources.sort_by_key(|(order, _, found)| (!is_carried(found), *order));
        for (_, place, found) in resources {
            let added = found.and_then(|found| {
                found.map_or(Ok(()), |(input, role)| self.add(input, role, place))
            });
            self.slots.check(added);
        }
    }

    pub fn add(&mut self, input: InputDef, role: Role, place: Place) -> Parsed<()> {
        self.slots.add_input(input, place)?;
        self.roles.push(role);
        Ok(())
    }

    /// Where `span` declares `name`: its offset in the whole code, and its place. `None` in a shared helper.
    fn locate(&self, span: naga::Span, name: &str) -> Option<(usize, Place<'a>)> {
        let range = span.to_range()?;
        let code = &self.shader.code()[range.clone()];
        let declares = |&(at, _): &(usize, &str)| {
            !code[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_')
                && code[at + name.len()..].trim_start().starts_with([':', '='])
        };
        let start = range.start + code.match_indices(name).find(declares).map_or(0, |(at, _)| at);
        let (file, offset) = self.shader.own_file_at(start)?;
        Some((start, Place { file, offset }))
    }

    fn uniform(
        &self,
        name: &str,
        path: String,
        ty: naga::Handle<naga::Type>,
        place: Place,
    ) -> Parsed<Option<(InputDef, Role)>> {
        if name.starts_with('_') {
            return Ok(None);
        }
        let inner = &self.shader.module().types[ty].inner;
        let ty = value_type(inner).ok_or_else(|| {
            place.error(format!("`{name}` cannot be an input; use f32, i32, u32, vec2f to vec4f, vec2i, vec3i or mat4x4f"))
        })?;
        let input = annotated(InputDef::new(name, ty), Doc::of_declaration(place, MARKER)?)?;
        Ok(Some((
            input,
            Role::Uniform { path, unsigned: inner.scalar_kind() == Some(ScalarKind::Uint) },
        )))
    }

    fn constant(
        &self,
        name: &str,
        declared: &naga::Override,
        place: Place,
    ) -> Parsed<Option<(InputDef, Role)>> {
        let module = self.shader.module();
        if let Some(input) = name.strip_prefix(PRESENCE_PREFIX)
            && module
                .global_variables
                .iter()
                .any(|(_, global)| global.name.as_deref() == Some(input))
        {
            return Ok(None);
        }
        let inner = &module.types[declared.ty].inner;
        let Some(ty @ (Type::Bool | Type::Int)) = value_type(inner) else {
            return Err(place.error("every value of an `override` compiles anew; make a float a uniform field or a `const`"));
        };
        let default = match declared.init.map(|init| &module.global_expressions[init]) {
            None => ty.default_value(),
            Some(naga::Expression::Literal(naga::Literal::Bool(value))) => Value::Bool(*value),
            Some(naga::Expression::Literal(naga::Literal::I32(value))) => Value::Int(*value),
            Some(naga::Expression::Literal(naga::Literal::U32(value))) => {
                Value::Int(i32::try_from(*value).unwrap_or(i32::MAX))
            }
            // Derived from other values, so not for setting.
            Some(_) => return Ok(None),
        };
        let input = annotated(
            InputDef { default, ..InputDef::new(name, ty) },
            Doc::of_declaration(place, MARKER)?,
        )?;
        Ok(Some((
            input,
            Role::Constant { unsigned: inner.scalar_kind() == Some(ScalarKind::Uint) },
        )))
    }

    fn resource(
        &mut self,
        name: &'a str,
        global: &naga::GlobalVariable,
        place: Place<'a>,
    ) -> Parsed<Option<(InputDef, Role)>> {
        let (module, mut doc) = (self.shader.module(), Doc::of_declaration(place, MARKER)?);
        let is_point =
            |base: naga::Handle<naga::Type>| module.types[base].name.as_deref() == Some("Point");
        let ty = match (global.space, &module.types[global.ty].inner) {
            (
                AddressSpace::Storage { access },
                &TypeInner::Array { base, size: naga::ArraySize::Dynamic, stride: 64 },
            ) if is_point(base) => {
                if !access.contains(naga::StorageAccess::STORE) {
                    Type::Points
                } else if self.written.replace((name, doc)).is_some() {
                    return Err(place.error(
                        "an operator writes one buffer; make the others `var<storage, read>`",
                    ));
                } else {
                    return Ok(None);
                }
            }
            (_, TypeInner::Image { class: naga::ImageClass::Sampled { multi: false, .. }, .. }) => {
                if doc.flag("gradient")? {
                    Type::Gradient
                } else if doc.flag("curve")? {
                    Type::Curve
                } else {
                    Type::Texture
                }
            }
            _ => {
                return Err(place.error(format!(
                    "`{name}` must be a `texture_2d<f32>`, or an `array<Point>` of `#import point`"
                )));
            }
        };
        let is_tested = module
            .overrides
            .iter()
            .any(|(_, it)| it.name == Some(format!("{PRESENCE_PREFIX}{name}")));
        let optional = doc.flag("optional")? || is_tested;
        Ok(Some((annotated(InputDef::new(name, ty), doc)?, Role::Resource { optional })))
    }
}
