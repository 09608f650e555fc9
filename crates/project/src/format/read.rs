//! From the text of a file to its document.

mod wires;

use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;

use serde_json::{Value as Json, value::RawValue};
use tiller_graph::{Animation, Catalog, Child, ChildId, Curve, Document, Edit, InputDef, Origin};
use tiller_graph::{OutputDef, Signature, SlotId, SymbolId, Type, Value, canvas, spelling};

use super::reference::{Operators, Side, unknown};
use super::text::Text;
use super::{Contents, VERSION, schema};
use crate::ProjectError;
use crate::error::Result;
use crate::loops::LeftOut;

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
    let operators = Operators::new(&document, catalog);
    let (warnings, left_out) = Default::default();
    let mut reader = Reader { source, catalog, operators, document, warnings, left_out };
    file.bpm.map_or(Ok(()), |bpm| reader.tempo(bpm))?;
    for (signature, symbol) in signatures.iter().zip(&mut file.symbols) {
        reader.graph(signature, symbol)?;
    }
    let Reader { mut document, warnings, left_out, .. } = reader;
    document.take_touched();
    Ok(Contents { document, from_tixl: file.from_tixl, warnings, left_out })
}

impl Text<'_> {
    fn signature(&self, symbol: &schema::Symbol) -> Result<Signature> {
        let name: String = self.parse(symbol.name)?;
        let mut signature = Signature {
            package: symbol.package.clone(),
            category: symbol.category.clone(),
            description: symbol.description.clone(),
            ..Signature::new(schema::symbol_id(symbol.id, &name), name)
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
    left_out: LeftOut,
}

impl Reader<'_> {
    fn warn(&mut self, at: &RawValue, problem: String) {
        self.warn_below(MAX_WARNINGS, at, problem);
    }

    /// For what the next save loses. Lesser warnings must not crowd these out.
    fn warn_dropped(&mut self, at: &RawValue, problem: String) {
        self.warn_below(2 * MAX_WARNINGS, at, problem);
    }

    fn warn_below(&mut self, limit: usize, at: &RawValue, problem: String) {
        if self.warnings.len() < limit {
            self.warnings.push(self.source.error(at.get(), problem).to_string());
        }
    }

    fn check_name(&mut self, name: &str, at: &RawValue) {
        if name.trim().is_empty() {
            self.warn(at, "this name is blank; give it one by which it can be found".into());
        }
    }

    fn tempo(&mut self, raw: &RawValue) -> Result<()> {
        match self.source.parse(raw)? {
            Some(bpm) => {
                drop(self.document.apply(Edit::SetBpm(bpm)).map_err(self.source.refusal(raw))?)
            }
            None => self.warn(raw, format!("bpm is null, so it is {}", Document::DEFAULT_BPM)),
        }
        Ok(())
    }

    fn warn_idle(&mut self, at: &RawValue, why: impl Display) {
        self.warn(at, format!("kept, but without effect: {why}"));
    }

    fn declared(&self, operator: SymbolId, slot: SlotId) -> Option<&InputDef> {
        self.document.signature(self.catalog, operator)?.input(slot)
    }

    fn graph(&mut self, signature: &Signature, symbol: &mut schema::Symbol) -> Result<()> {
        self.check_name(&signature.name, symbol.name);
        for (input, entry) in signature.inputs.iter().zip(&symbol.inputs) {
            self.check_name(&input.name, entry.name);
        }
        for (output, entry) in signature.outputs.iter().zip(&symbol.outputs) {
            self.check_name(&output.name, entry.name);
        }
        // Wiring in the order of creation keeps each cycle check short.
        symbol.children.sort_by_key(|child| child.order.unwrap_or(u32::MAX));
        let mut added = Vec::with_capacity(symbol.children.len());
        let mut next_order = 0;
        for entry in &symbol.children {
            let order = entry.order.unwrap_or(next_order);
            next_order = order.saturating_add(1);
            added.push(self.child(signature.id, entry, order)?);
        }
        self.wires(signature, symbol, &added)
    }

    fn child(
        &mut self,
        symbol: SymbolId,
        entry: &schema::Child,
        order: u32,
    ) -> Result<(ChildId, SymbolId)> {
        let operator = self.operator(entry.op)?;
        let id = entry.id.unwrap_or_else(|| ChildId::named(&format!("{symbol}/{order}")));
        let free = self.document.symbol(symbol).map_or_default(|graph| graph.free_position());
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
        for (key, raw) in &entry.values.0 {
            let slot = self.slot(Side::Input, operator, key, raw);
            if child.values.insert(slot, self.value(operator, slot, raw)?).is_some() {
                self.warn_dropped(raw, format!("'{key}' is set twice; the other value is dropped"));
            }
        }
        for (key, raw) in &entry.keyframes.0 {
            let slot = self.slot(Side::Input, operator, key, raw);
            if child.animations.insert(slot, self.animation(key, raw)?).is_some() {
                self.warn_dropped(
                    raw,
                    format!("'{key}' has keyframes twice; the others are dropped"),
                );
            }
            if let Some(input) = self.declared(operator, slot)
                && input.ty != Type::Unknown
                && child.animated(input, 0.0).is_none()
            {
                let problem = format!("the keyframes of {} do not fit a {}", input.name, input.ty);
                self.warn_idle(raw, problem);
            }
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

    fn slot(&mut self, side: Side, operator: SymbolId, key: &str, at: &RawValue) -> SlotId {
        let signature = self.document.signature(self.catalog, operator);
        let (name, id) = side.resolve(signature, key);
        if let Some(Err(error)) = signature.filter(|_| name == key).map(|it| side.find(it, key)) {
            self.warn_idle(at, error);
        }
        match side {
            Side::Input => self.document.remember_input(operator, id, name),
            Side::Output => self.document.remember_output(operator, id, name),
        }
        id
    }

    fn value(&mut self, operator: SymbolId, slot: SlotId, raw: &RawValue) -> Result<Value> {
        let json: Json = self.source.parse(raw)?;
        match self.declared(operator, slot).map(|input| input.decode_from(&json, Origin::Project)) {
            Some(Ok(value)) => return Ok(value),
            Some(Err(error)) => {
                self.warn(raw, format!("kept as it is, but it does not fit {error}"))
            }
            None => {}
        }
        Ok(Value::Opaque(Arc::new(json)))
    }

    fn animation(&mut self, input: &str, raw: &RawValue) -> Result<Animation> {
        let mut curves = Vec::new();
        for json in self.source.parse::<Vec<Json>>(raw)? {
            let curve = Curve::from_json(&json, Origin::Project)
                .map_err(|error| self.source.error(raw.get(), error))?;
            if json["Keys"].as_array().is_some_and(|keys| keys.len() > curve.keys().len()) {
                let problem = format!("'{input}' has two keys at one time; the first is dropped");
                self.warn_dropped(raw, problem);
            }
            curves.push(curve);
        }
        Ok(Animation { curves })
    }
}
