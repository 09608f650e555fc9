//! Reads an operator's slots from its shader's declarations.

use tiller_graph::{InputDef, Type, Value};
use tiller_render::shader::naga::{
    self, AddressSpace, ScalarKind, ShaderStage, TypeInner, VectorSize,
};
use tiller_render::shader::{Diagnostic, Shader};

use super::run::Settings;
use super::{Formula, Output, Quantity, Role, WgslOperator};
use crate::source::Identity;
use crate::source::doc::{Annotation, Doc, Parsed, Place};
use crate::source::slots::{Slots, annotated};

const MARKER: &str = "///";
/// An `override` named so, followed by an input's name, tells whether that input has anything.
pub(super) const PRESENCE_PREFIX: &str = "has_";

pub(super) struct Declarer<'a> {
    shader: &'a Shader,
    pub slots: Slots,
    roles: Vec<Role>,
    pub settings: Settings,
    /// The buffer that a compute shader writes.
    written: Option<(&'a str, Doc<'a>)>,
}

/// Makes an operator of `shader`.
pub fn declare(identity: Identity, shader: &Shader) -> Result<WgslOperator, Vec<Diagnostic>> {
    let stage = stage(shader).map_err(|error| vec![error])?;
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

/// The stage of the one entry point, which must have the form that operators are called in.
fn stage(shader: &Shader) -> Parsed<ShaderStage> {
    let module = shader.module();
    let error = |entry: &naga::EntryPoint, message: &str| {
        shader.diagnostic(shader.code().find(&format!("fn {}", entry.name)).unwrap_or(0), message)
    };
    let entry = match module.entry_points.as_slice() {
        [entry] => entry,
        [] => {
            return Err(shader.diagnostic(
                0,
                "there is no @fragment or @compute function, and no operator imports this file",
            ));
        }
        [_, second, ..] => {
            return Err(error(
                second,
                "an operator has one entry point: a @fragment or a @compute function",
            ));
        }
    };
    // The locations of an argument or result, which may be a struct of several.
    let locations = |ty: naga::Handle<naga::Type>, binding: &Option<naga::Binding>| {
        let parts = match &module.types[ty].inner {
            TypeInner::Struct { members, .. } => {
                members.iter().map(|member| (member.ty, member.binding.clone())).collect()
            }
            _ => vec![(ty, binding.clone())],
        };
        parts.into_iter().filter_map(|(ty, binding)| match binding? {
            naga::Binding::Location { location, .. } => {
                Some((location, value_type(&module.types[ty].inner)))
            }
            naga::Binding::BuiltIn(_) => None,
        })
    };
    let mut takes = entry
        .function
        .arguments
        .iter()
        .flat_map(|argument| locations(argument.ty, &argument.binding));
    let gives =
        entry.function.result.iter().flat_map(|result| locations(result.ty, &result.binding));
    match entry.stage {
        ShaderStage::Compute if entry.workgroup_size[1..] == [1, 1] => Ok(entry.stage),
        ShaderStage::Compute => {
            Err(error(entry, "points are a list, so @workgroup_size takes one number"))
        }
        ShaderStage::Fragment
            if takes.all(|it| it == (0, Some(Type::Vector2)))
                && gives.eq([(0, Some(Type::Vector4))]) =>
        {
            Ok(entry.stage)
        }
        _ => Err(error(
            entry,
            "expected `@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f`",
        )),
    }
}

/// The slot type of a WGSL value.
fn value_type(inner: &TypeInner) -> Option<Type> {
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
                if doc.take("gradient").is_some() {
                    Type::Gradient
                } else if doc.take("curve").is_some() {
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
        let optional = doc.take("optional").is_some() || is_tested;
        Ok(Some((annotated(InputDef::new(name, ty), doc)?, Role::Resource { optional })))
    }

    fn header_and_output(&mut self, stage: ShaderStage) -> Parsed<Output> {
        let mut header = Doc::of_file(self.shader.source(), "//!")?;
        self.sampling_settings(&mut header)?;
        if stage == ShaderStage::Fragment {
            self.image_settings(&mut header)?;
        }
        self.take_tixl_order();
        let output = match (stage, self.written.take()) {
            (ShaderStage::Compute, Some((name, doc))) => self.points_output(name, doc)?,
            (ShaderStage::Compute, None) => {
                return Err(header.place.error(
                    "a compute operator needs a `var<storage, read_write> Output: array<Point>`",
                ));
            }
            (_, Some((_, doc))) => {
                return Err(doc.place.error("only a @compute function can write points"));
            }
            (_, None) => self.image_output(&mut header)?,
        };
        self.slots.signature.description = header.finish()?;
        Ok(output)
    }

    /// An operator that TiXL also has lists its inputs as TiXL does, wherever its file declares them.
    fn take_tixl_order(&mut self) {
        let mut inputs: Vec<_> =
            self.slots.signature.inputs.drain(..).zip(self.roles.drain(..)).collect();
        inputs.sort_by_cached_key(|(input, _)| {
            self.slots.ids.tixl_inputs().take_while(|(_, id)| *id != input.id).count()
        });
        (self.slots.signature.inputs, self.roles) = inputs.into_iter().unzip();
    }

    fn image_output(&mut self, header: &mut Doc) -> Parsed<Output> {
        let name = header.take("output").map(|output| output.text).filter(|name| !name.is_empty());
        self.slots.add_output(name.unwrap_or("Output"), Type::Texture, "The picture.".to_owned());
        let size = header.take("size").map(|size| match size.arguments()[..] {
            [width, height] => Ok([self.formula(size, width)?, self.formula(size, height)?]),
            _ => Err(size.error("takes a width and a height")),
        });
        Ok(Output::Image { size: size.transpose()? })
    }

    fn points_output(&mut self, name: &str, mut doc: Doc) -> Parsed<Output> {
        let first_points =
            self.slots.signature.inputs.iter().position(|input| input.ty == Type::Points);
        let count = match (doc.take("count"), first_points) {
            (Some(count), _) => self.formula(count, count.text)?,
            (None, Some(index)) => Formula::Variable(Quantity::Input { index, part: 0 }),
            (None, None) => {
                return Err(doc.place.error(
                    "say how many points to make, as in `/// @count(Count)` above this line",
                ));
            }
        };
        self.slots.add_output(name, Type::Points, doc.finish()?);
        Ok(Output::Points { count })
    }

    fn formula(&self, annotation: Annotation, text: &str) -> Parsed<Formula<Quantity>> {
        let inputs = &self.slots.signature.inputs;
        let quantity = |word: &str| {
            let (name, part) = word.split_once('.').unwrap_or((word, ""));
            let Some(index) = inputs.iter().position(|input| input.name == name) else {
                let axis = ["width", "height"]
                    .iter()
                    .position(|side| *side == word && annotation.name == "size")?;
                return Some(Quantity::Size { axis });
            };
            let parts: &[&str] = match inputs[index].ty {
                Type::Float | Type::Int | Type::Bool | Type::Points => &[""],
                Type::Vector2 | Type::Int2 => &["x", "y"],
                Type::Vector3 | Type::Int3 => &["x", "y", "z"],
                Type::Vector4 => &["x", "y", "z", "w"],
                _ => &[],
            };
            Some(Quantity::Input { index, part: parts.iter().position(|known| *known == part)? })
        };
        Formula::parse(text, &quantity).map_err(|complaint| annotation.error(complaint))
    }
}
