//! From the text of a file to its document.

use std::path::Path;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde_json::{Value as Json, value::RawValue};
use tiller_graph::{
    Animation, Catalog, Child, ChildId, Document, Edit, GraphError, InputDef, Origin, OutputDef,
};
use tiller_graph::{Signature, SlotId, Source, SymbolId, Target, Value, Wire, canvas, spelling};

use super::reference::{Operators, Side, split, unknown};
use super::{Contents, VERSION, schema};
use crate::ProjectError;
use crate::error::Result;
use crate::files::broken_at;

const MAX_WARNINGS: usize = 50;

/// Reads the text of the project file at `path`, which is only named in messages.
pub fn read(path: &Path, text: &str, catalog: &dyn Catalog) -> Result<Contents> {
    let source = Text { path, text };
    let file = serde_json::from_str::<schema::File>(text);
    let version = match &file {
        Ok(file) => file.format_version,
        Err(_) => {
            serde_json::from_str::<schema::Version>(text).map_or(VERSION, |it| it.format_version)
        }
    };
    if version > VERSION {
        return Err(ProjectError::NewerFormat { path: path.into(), version });
    }
    let mut file = file.map_err(|error| source.syntax_error(text, &error))?;
    let signatures =
        file.symbols.iter().map(|symbol| source.signature(symbol)).collect::<Result<Vec<_>>>()?;
    let Some(root) = signatures.first() else {
        return Err(
            source.error(text, "\"symbols\" is empty; its first entry is the project's root")
        );
    };
    let mut document = Document::new(root.clone());
    for (signature, symbol) in signatures.iter().zip(&file.symbols).skip(1) {
        document
            .apply(Edit::AddSymbol(Box::new(signature.clone())))
            .map_err(source.refusal(symbol.name))?;
    }
    if let Some(bpm) = file.bpm {
        document.apply(Edit::SetBpm(source.parse(bpm)?)).map_err(source.refusal(bpm))?;
    }
    let operators = Operators::new(&document, catalog);
    let mut reader = Reader { source, catalog, operators, document, warnings: Vec::new() };
    for (signature, symbol) in signatures.iter().zip(&mut file.symbols) {
        reader.graph(signature, symbol)?;
    }
    reader.document.take_touched();
    Ok(Contents { document: reader.document, from_tixl: file.from_tixl, warnings: reader.warnings })
}

/// The file's text, for placing errors.
#[derive(Clone, Copy)]
struct Text<'a> {
    path: &'a Path,
    text: &'a str,
}

impl Text<'_> {
    /// `part` is a slice of the text.
    fn error(&self, part: &str, problem: impl ToString) -> ProjectError {
        let offset = part.as_ptr().addr().saturating_sub(self.text.as_ptr().addr());
        broken_at(self.path, self.text, offset, problem.to_string())
    }

    fn refusal(self, at: &RawValue) -> impl Fn(GraphError) -> ProjectError {
        move |error| self.error(at.get(), error)
    }

    fn syntax_error(&self, part: &str, error: &serde_json::Error) -> ProjectError {
        let line_start: usize =
            part.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let rest = &part[part.floor_char_boundary(line_start + error.column().saturating_sub(1))..];
        if ["<<<<<<<", "=======", ">>>>>>>"].iter().any(|marker| rest.starts_with(marker)) {
            return self.error(rest, "a merge conflict is not resolved");
        }
        let message = error.to_string();
        self.error(rest, message.rsplit_once(" at line ").map_or(&*message, |(problem, _)| problem))
    }

    fn parse<T: DeserializeOwned>(&self, raw: &RawValue) -> Result<T> {
        serde_json::from_str(raw.get()).map_err(|error| self.syntax_error(raw.get(), &error))
    }

    fn signature(&self, symbol: &schema::Symbol) -> Result<Signature> {
        let name: String = self.parse(symbol.name)?;
        let mut signature = Signature {
            package: symbol.package.clone(),
            category: symbol.category.clone(),
            description: symbol.description.clone(),
            ..Signature::new(
                symbol.id.unwrap_or_else(|| SymbolId::named(&format!("symbols/{name}"))),
                name,
            )
        };
        for input in &symbol.inputs {
            let slot = self.input(input)?;
            if signature.input(slot.id).is_some() {
                return Err(self.error(input.name.get(), "another input has this name or id"));
            }
            signature.inputs.push(slot);
        }
        for output in &symbol.outputs {
            let plain = OutputDef::new(self.parse::<String>(output.name)?, output.ty);
            let id = output.id.unwrap_or(plain.id);
            if signature.output(id).is_some() {
                return Err(self.error(output.name.get(), "another output has this name or id"));
            }
            signature.outputs.push(OutputDef {
                id,
                help: output.help.clone(),
                time_clip: output.time_clip,
                ..plain
            });
        }
        Ok(signature)
    }

    fn input(&self, input: &schema::Input) -> Result<InputDef> {
        let plain = InputDef::new(self.parse::<String>(input.name)?, input.ty);
        let mut slot = InputDef {
            id: input.id.unwrap_or(plain.id),
            multi: input.multi,
            help: input.help.clone(),
            range: input.range,
            unit: input.unit.clone(),
            choices: input.choices.clone(),
            usage: input.usage,
            ..plain
        };
        if let Some(default) = input.default {
            let value = slot.decode_from(&self.parse(default)?, Origin::Project);
            slot.default = value.map_err(|error| self.error(default.get(), error))?;
        }
        Ok(slot)
    }
}

struct Reader<'a> {
    source: Text<'a>,
    catalog: &'a dyn Catalog,
    operators: Operators,
    document: Document,
    warnings: Vec<String>,
}

impl Reader<'_> {
    fn warn(&mut self, at: &RawValue, problem: String) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(self.source.error(at.get(), problem).to_string());
        }
    }

    fn graph(&mut self, signature: &Signature, symbol: &mut schema::Symbol) -> Result<()> {
        // Wiring in the order of creation keeps each cycle check short.
        symbol.children.sort_by_key(|child| child.order.unwrap_or(u32::MAX));
        let mut added = Vec::with_capacity(symbol.children.len());
        let mut next_order = 0;
        for entry in &symbol.children {
            let order = entry.order.unwrap_or(next_order);
            next_order = order.saturating_add(1);
            added.push(self.child(signature.id, entry, order)?);
        }
        for ((child, operator), entry) in added.into_iter().zip(&symbol.children) {
            for (key, wires) in &entry.wires {
                let slot = self.input(operator, key, wires.first().unwrap_or(&entry.op));
                self.wires(signature, Target { child, slot }, wires)?;
            }
        }
        for (output, entry) in signature.outputs.iter().zip(&symbol.outputs) {
            self.wires(
                signature,
                Target { child: ChildId::PARENT, slot: output.id },
                &entry.wires,
            )?;
        }
        Ok(())
    }

    fn child(
        &mut self,
        symbol: SymbolId,
        entry: &schema::Child,
        order: u32,
    ) -> Result<(ChildId, SymbolId)> {
        let operator = self.operator(entry.op)?;
        if self.document.contains(operator, symbol) {
            return Err(self.source.error(entry.op.get(), "this makes the symbol contain itself"));
        }
        let id = entry.id.unwrap_or_else(|| ChildId::named(&format!("{symbol}/{order}")));
        let free =
            self.document.symbol(symbol).map(|graph| graph.free_position()).unwrap_or_default();
        let position = entry.position.map_or(free, Into::into);
        if position.abs().max_element() > 2.0 * canvas::MAX_COORDINATE {
            return Err(self
                .source
                .error(entry.op.get(), "this operator's position is too far out"));
        }
        let mut child = Child {
            name: entry.name.clone(),
            order,
            position,
            bypassed: entry.bypassed,
            disabled: entry.disabled,
            clip: entry.clip,
            ..Child::new(id, operator)
        };
        for (key, raw) in &entry.values {
            let slot = self.input(operator, key, raw);
            child.values.insert(slot, self.value(operator, slot, raw)?);
        }
        for (key, curves) in &entry.keyframes {
            child
                .animations
                .insert(self.input(operator, key, entry.op), Animation { curves: curves.clone() });
        }
        self.document
            .apply(Edit::AddChild(symbol, Box::new(child)))
            .map_err(self.source.refusal(entry.op))?;
        Ok((id, operator))
    }

    fn operator(&mut self, raw: &RawValue) -> Result<SymbolId> {
        let text: String = self.source.parse(raw)?;
        let (name, id) = self.operators.resolve(&text);
        if self.document.remembered(id).is_none() && id == unknown(name) {
            let hint =
                spelling::hint(name, self.document.names(self.catalog).map(|(name, _)| name));
            self.warn(raw, format!("there is no operator '{name}', so it is a placeholder{hint}"));
        }
        self.document.remember(id, name);
        Ok(id)
    }

    fn input(&mut self, operator: SymbolId, key: &str, at: &RawValue) -> SlotId {
        let signature = self.document.signature(self.catalog, operator);
        let (name, id) = Side::Input.resolve(signature, key);
        if let Some(Err(error)) =
            signature.filter(|_| name == key).map(|it| it.find_input(Some(key)))
        {
            self.warn(at, format!("kept, but without effect: {error}"));
        }
        self.document.remember_input(operator, id, name);
        id
    }

    fn value(&mut self, operator: SymbolId, slot: SlotId, raw: &RawValue) -> Result<Value> {
        let json: Json = self.source.parse(raw)?;
        let input = self
            .document
            .signature(self.catalog, operator)
            .and_then(|signature| signature.input(slot));
        match input.map(|input| input.decode_from(&json, Origin::Project)) {
            Some(Ok(value)) => return Ok(value),
            Some(Err(error)) => {
                self.warn(raw, format!("kept as it is, but it does not fit {error}"))
            }
            None => {}
        }
        Ok(Value::Opaque(Arc::new(json)))
    }

    fn wires(&mut self, symbol: &Signature, target: Target, wires: &[&RawValue]) -> Result<()> {
        for (index, raw) in wires.iter().enumerate() {
            let wire = self.source.parse(raw)?;
            self.wire(symbol, wire, target, index).map_err(self.source.refusal(raw))?;
        }
        Ok(())
    }

    fn wire(
        &mut self,
        symbol: &Signature,
        wire: schema::Wire,
        target: Target,
        index: usize,
    ) -> Result<(), GraphError> {
        let source = match (wire.from, wire.output, wire.input) {
            (Some(from), output, None) => self.output(symbol.id, &from, output.as_deref())?,
            (None, None, Some(input)) => {
                Source { child: ChildId::PARENT, slot: Side::Input.resolve(Some(symbol), &input).1 }
            }
            _ => {
                return Err(GraphError::Invalid(
                    "a wire has \"from\" and maybe \"output\", or only \"input\"".into(),
                ));
            }
        };
        if source.child == ChildId::PARENT {
            symbol.find_input(Some(&source.slot.to_string()))?;
        }
        if self.document.require_symbol(symbol.id)?.would_cycle(source.child, target.child) {
            return Err(GraphError::Cycle("this wire closes a loop".into()));
        }
        self.document.apply(Edit::Connect(symbol.id, Wire { source, target }, index)).map(drop)
    }

    fn output(
        &mut self,
        symbol: SymbolId,
        from: &str,
        output: Option<&str>,
    ) -> Result<Source, GraphError> {
        let graph = self.document.require_symbol(symbol)?;
        let child = split(from, ChildId::parse)
            .1
            .map_or_else(|| graph.find_child(from), |id| graph.require_child(id))?;
        let (child, operator) = (child.id, child.symbol);
        let signature = self.document.signature(self.catalog, operator);
        let Some(output) = output else {
            let signature = signature
                .ok_or_else(|| GraphError::Invalid("this wire needs an \"output\"".into()))?;
            return Ok(Source { child, slot: signature.find_output(None)?.id });
        };
        let (name, slot) = Side::Output.resolve(signature, output);
        self.document.remember_output(operator, slot, name);
        Ok(Source { child, slot })
    }
}
