//! Reads what an operator makes, from its shader's entry point and header.

use tiller_graph::Type;
use tiller_render::shader::Shader;
use tiller_render::shader::naga::{self, ShaderStage, TypeInner};

use super::declare::{Declarer, value_type};
use super::{Formula, Output, Quantity};
use crate::source::doc::{Annotation, Doc, Parsed};

/// The stage of the one entry point, which must have the form that operators are called in.
pub(super) fn stage(shader: &Shader) -> Parsed<ShaderStage> {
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

impl Declarer<'_> {
    pub(super) fn header_and_output(&mut self, stage: ShaderStage) -> Parsed<Output> {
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
