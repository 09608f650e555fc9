//! Operators that are one Luau script: two table types declare the slots, and the script returns a function.

mod convert;
mod declare;
mod geometry;
mod runaways;
mod sandbox;
mod syntax;
mod tokens;

use std::cell::RefCell;
use std::time::Instant;

use mlua::{Lua, Table, Value as LuaValue};
use tiller_eval::{Cx, Data, Definition, Halt, Inputs, OutputData, Result, Slot, StatusCode};
use tiller_graph::{Signature, Type};
use tiller_render::shader::{Diagnostic, SourceFile};
use tiller_render::{Mesh, Points};

use super::Identity;
use convert::Reader;
use runaways::Runaways;
use sandbox::{Sandbox, Script};

pub struct LuauOperator {
    signature: Signature,
    /// For each input, whether it may be `nil`.
    optional: Vec<bool>,
    script: Script,
    runaways: Runaways,
}

impl LuauOperator {
    pub(super) fn compile(identity: Identity, file: SourceFile) -> Result<Self, Vec<Diagnostic>> {
        let error = match Script::compile(file) {
            Ok(script) => {
                let (signature, optional) = declare::declare(identity, file, &[])?;
                return Ok(Self { signature, optional, script, runaways: Runaways::default() });
            }
            Err(error) => error,
        };
        let is_syntax = matches!(error, mlua::Error::SyntaxError { .. });
        let mut found = if is_syntax { syntax::errors(file.text) } else { Vec::new() };
        let unparsed: Vec<_> = found.iter().map(|(offset, _)| *offset).collect();
        if found.is_empty() {
            let (line, message) = sandbox::line_and_message(&error);
            let first = tokens::tokens(file.text).into_iter().find(|it| Some(it.line + 1) >= line);
            found.push((first.filter(|_| line.is_some()).map_or(0, |it| it.offset), message));
        }
        let at = |(offset, message)| Diagnostic::at(file.name, file.text, offset, message);
        let mut errors: Vec<_> = found.into_iter().map(at).collect();
        errors.extend(declare::declare(identity, file, &unparsed).err().into_iter().flatten());
        errors.sort();
        Err(errors)
    }

    fn arguments(&self, lua: &Lua, inputs: &Inputs, cx: &Cx) -> Result<Table> {
        let failed = |error| self.failure(&error);
        let table = lua.create_table().map_err(failed)?;
        for (index, (input, optional)) in
            self.signature.inputs.iter().zip(&self.optional).enumerate()
        {
            let data = match input.ty {
                Type::Points if !optional => inputs.get::<Points>(index)?.into_data(),
                Type::Mesh if !optional => inputs.get::<Mesh>(index)?.into_data(),
                _ => inputs.data(index),
            };
            let value = match data {
                Data::Value(value) => convert::to_lua(lua, &value, input.usage),
                Data::Points(points) => geometry::points_to_lua(
                    lua,
                    &points.read(cx.gpu()?, 0..points.count())?.wait()?,
                ),
                Data::Mesh(mesh) => geometry::mesh_to_lua(lua, mesh.data()),
                _ => Ok(LuaValue::Nil),
            };
            value.and_then(|value| table.raw_set(&*input.name, value)).map_err(failed)?;
        }
        Ok(table)
    }

    fn results(&self, returned: LuaValue, cx: &Cx) -> Result<OutputData> {
        let wrong = |complaint: String| {
            Halt::error(StatusCode::Script, format!("{}: {complaint}", self.script.file))
        };
        let names: Vec<_> =
            self.signature.outputs.iter().map(|output| output.name.as_str()).collect();
        let mut values = vec![LuaValue::Nil; names.len()];
        convert::read_fields(&returned, &names, &mut values)
            .map_err(|complaint| wrong(format!("the result {complaint}")))?;
        let mut reader = Reader::default();
        let outputs = self.signature.outputs.iter().zip(values).map(|(output, value)| {
            let wrong = |complaint| wrong(format!("the output {} {complaint}", output.name));
            Ok(match output.ty {
                Type::Points => {
                    Points::with_data(cx.gpu()?, &geometry::points(&value).map_err(wrong)?)?
                        .into_data()
                }
                Type::Mesh => geometry::mesh(&value).map_err(wrong)?.into_data(),
                ty => Data::Value(reader.value(&value, ty).map_err(wrong)?),
            })
        });
        outputs.collect()
    }

    fn failure(&self, error: &mlua::Error) -> Halt {
        Halt::error(StatusCode::Script, self.script.describe(error))
    }
}

impl Definition for LuauOperator {
    fn signature(&self) -> &Signature {
        &self.signature
    }

    /// Each run has a machine of its own, so that no result depends on an earlier one.
    fn eval(&self, inputs: &Inputs, cx: &mut Cx) -> Result<OutputData> {
        let sandbox = Sandbox::new().map_err(|error| self.failure(&error))?;
        let (lua, cx) = (&sandbox.lua, RefCell::new(cx));
        let arguments = self.arguments(lua, inputs, &cx.borrow())?;
        let run = self.runaways.begin(inputs, self.optional.len());
        let started = Instant::now();
        let returned = lua.scope(|scope| {
            // Looked up on demand, so that only a script that reads the time depends on it.
            let read = scope.create_function(|lua, (_, key): (LuaValue, String)| {
                context_field(lua, &key, &mut cx.borrow_mut())
            })?;
            let context = lua.create_table()?;
            context.set_metatable(Some(lua.create_table_from([("__index", read)])?))?;
            sandbox.start(&self.script, run.limit)?.call((arguments, context))
        });
        let ran_away = returned.is_err() && started.elapsed() >= run.limit;
        self.runaways.end(run, ran_away);
        let cx = cx.into_inner();
        sandbox.printed().iter().for_each(|line| cx.log(line));
        self.results(returned.map_err(|error| self.failure(&error))?, cx)
    }
}

fn context_field(lua: &Lua, key: &str, cx: &mut Cx) -> mlua::Result<LuaValue> {
    match key {
        "bars" => lua.pack(cx.time()),
        "seconds" => {
            let bars = cx.time();
            lua.pack(cx.seconds(bars))
        }
        "resolution" => Ok(convert::vector(cx.resolution().as_vec2().extend(0.0))),
        _ => Err(mlua::Error::runtime(format!(
            "the context has seconds, bars and resolution, but no `{key}`"
        ))),
    }
}
