//! From a document to the text of its file.

use std::collections::{BTreeMap, HashMap};

use serde_json::{Value as Json, json};
use tiller_graph::{
    Catalog, Child, ChildId, Document, InputDef, OutputDef, SlotId, Source, Style, Symbol, SymbolId,
};
use tiller_graph::{Usage, Value};

use super::VERSION;
use super::print::print;
use super::reference::{Operators, Side, join};

/// The text of a project file. Equal documents give equal bytes.
pub fn write(document: &Document, catalog: &dyn Catalog, from_tixl: bool) -> String {
    let names = Operators::new(document, catalog);
    let reference = |id| {
        let name =
            document.signature_or_placeholder(catalog, id).map_or("", |signature| &signature.name);
        (id, names.refer(name, id))
    };
    let operators =
        document.symbols().flat_map(Symbol::uses).map(|(id, _)| reference(id)).collect();
    let writer = Writer { document, catalog, operators };
    let mut symbols: Vec<&Symbol> = document.symbols().collect();
    symbols.sort_by_key(|symbol| {
        (symbol.id() != document.root(), &symbol.signature.name, symbol.id())
    });
    let file = object([
        ("formatVersion", VERSION.into()),
        ("fromTixl", from_tixl.into()),
        ("bpm", document.bpm().into()),
        ("symbols", symbols.into_iter().map(|symbol| writer.symbol(symbol)).collect()),
    ]);
    let mut text = String::new();
    print(&mut text, &file, 0);
    text + "\n"
}

/// An object without the fields that are null, false or empty.
fn object<const N: usize>(fields: [(&str, Json); N]) -> Json {
    let is_set = |json: &Json| match json {
        Json::Null | Json::Bool(false) => false,
        Json::String(text) => !text.is_empty(),
        Json::Array(items) => !items.is_empty(),
        Json::Object(fields) => !fields.is_empty(),
        _ => true,
    };
    fields
        .into_iter()
        .filter(|(key, json)| {
            matches!(*key, "name" | "children") && !json.is_null() || is_set(json)
        })
        .collect()
}

struct Writer<'a> {
    document: &'a Document,
    catalog: &'a dyn Catalog,
    operators: HashMap<SymbolId, String>,
}

impl Writer<'_> {
    fn symbol(&self, symbol: &Symbol) -> Json {
        let signature = &symbol.signature;
        object([
            ("name", json!(signature.name)),
            ("id", json!(signature.id)),
            ("package", json!(signature.package)),
            ("category", json!(signature.category)),
            ("description", json!(signature.description)),
            ("inputs", signature.inputs.iter().map(input).collect()),
            (
                "outputs",
                signature.outputs.iter().map(|output| self.output(symbol, output)).collect(),
            ),
            // By id, so that operators added on two branches land in different places and merge.
            ("children", symbol.children_by_id().map(|child| self.child(symbol, child)).collect()),
        ])
    }

    fn output(&self, symbol: &Symbol, output: &OutputDef) -> Json {
        object([
            ("name", json!(output.name)),
            ("id", slot_id(output.id, &output.name)),
            ("type", json!(output.ty)),
            ("help", json!(output.help)),
            ("timeClip", output.time_clip.into()),
            ("wires", self.wires(symbol, symbol.sources(ChildId::PARENT, output.id))),
        ])
    }

    fn child(&self, symbol: &Symbol, child: &Child) -> Json {
        let signature = self.document.signature(self.catalog, child.symbol);
        let value =
            |slot, value: &Value| match signature.and_then(|signature| signature.input(slot)) {
                Some(input) => input.encode_as(value, Style::Plain),
                None => value.to_json(Style::Plain),
            };
        let by_name = |entries: &mut dyn Iterator<Item = (SlotId, Json)>| -> Json {
            let named =
                entries.map(|(slot, json)| (self.slot(Side::Input, child.symbol, slot), json));
            named.collect::<BTreeMap<_, _>>().into_iter().collect()
        };
        object([
            ("id", json!(child.id)),
            ("op", json!(self.operators.get(&child.symbol))),
            ("name", json!(child.name)),
            ("order", child.order.into()),
            ("position", Value::Vector2(child.position).to_json(Style::Plain)),
            ("bypassed", child.bypassed.into()),
            ("disabled", child.disabled.into()),
            ("clip", json!(child.clip)),
            (
                "values",
                by_name(
                    &mut child.values.iter().map(|(slot, stored)| (*slot, value(*slot, stored))),
                ),
            ),
            (
                "keyframes",
                by_name(&mut child.animations.iter().map(|(slot, curves)| (*slot, json!(curves)))),
            ),
            (
                "wires",
                by_name(
                    &mut symbol
                        .wired_inputs(child.id)
                        .map(|(slot, from)| (slot, self.wires(symbol, from))),
                ),
            ),
        ])
    }

    fn wires(&self, symbol: &Symbol, sources: &[Source]) -> Json {
        let wire = |source: &Source| match symbol.child(source.child) {
            Some(child) => {
                let from = join(self.document.label(self.catalog, child), child.id);
                let output = self.slot(Side::Output, child.symbol, source.slot);
                // A graph's output may really have a blank name.
                match output.is_empty() && self.document.symbol(child.symbol).is_none() {
                    true => json!({"from": from}),
                    false => json!({"from": from, "output": output}),
                }
            }
            None => json!({"input": self.slot(Side::Input, symbol.id(), source.slot)}),
        };
        sources.iter().map(wire).collect()
    }

    fn slot(&self, side: Side, operator: SymbolId, slot: SlotId) -> String {
        side.refer(
            self.document.signature(self.catalog, operator),
            self.document.remembered(operator),
            slot,
        )
    }
}

fn input(input: &InputDef) -> Json {
    let has_default = input.default != input.ty.default_value();
    let mut json = object([
        ("name", json!(input.name)),
        ("id", slot_id(input.id, &input.name)),
        ("type", json!(input.ty)),
        ("multi", input.multi.into()),
        ("help", json!(input.help)),
        (
            "range",
            input.range.map(|range| Value::Vector2(range.into()).to_json(Style::Plain)).into(),
        ),
        ("unit", json!(input.unit)),
        ("choices", json!(input.choices)),
        ("usage", json!((input.usage != Usage::Plain).then_some(input.usage))),
    ]);
    if has_default {
        json["default"] = input.encode_as(&input.default, Style::Plain);
    }
    json
}

fn slot_id(id: SlotId, name: &str) -> Json {
    json!((id != SlotId::named(name)).then_some(id))
}
