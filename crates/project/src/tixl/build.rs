//! From TiXL's graphs to a document, and the report of what Tiller lacks.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use tiller_graph::{
    Animation, Catalog, Child, ChildId, Curve, Document, Edit, GraphError, Origin, Signature,
    SlotId,
};
use tiller_graph::{Symbol, SymbolId, Transaction, Value, Wire};

use super::graph_file::{ChildEntry, GraphFile};
use super::{Graphs, ImportReport};

/// Builds the document. Without a home or a single outermost graph, the root is a new one that lists those.
pub(super) fn build(
    graphs: Graphs,
    home: Option<SymbolId>,
    name: &str,
    catalog: &dyn Catalog,
) -> (Document, ImportReport) {
    let Graphs { files, code, problems } = graphs;
    let used: BTreeSet<SymbolId> =
        files.values().flat_map(|file| &file.children).map(|it| it.child.symbol).collect();
    let mut outermost: Vec<&GraphFile> =
        files.values().filter(|file| !used.contains(&file.signature.id)).collect();
    outermost.sort_by_key(|file| &file.signature.name);
    let root = home
        .and_then(|id| files.get(&id))
        .or(outermost.first().copied().filter(|_| outermost.len() == 1));
    let index = || Signature::new(SymbolId::named(&format!("projects/{name}")), name);
    let document = Document::new(root.map_or_else(index, |file| file.signature.clone()));
    let mut builder = Builder { document, catalog, problems };

    for Signature { id, name, inputs, outputs, .. } in code.iter().map(|file| &file.signature) {
        builder.document.remember(*id, name);
        inputs.iter().for_each(|slot| builder.document.remember_input(*id, slot.id, &slot.name));
        outputs.iter().for_each(|slot| builder.document.remember_output(*id, slot.id, &slot.name));
    }
    for file in
        files.values().filter(|file| root.is_none_or(|root| root.signature.id != file.signature.id))
    {
        builder.apply(file, Edit::AddSymbol(Box::new(file.signature.clone())));
    }
    files.values().for_each(|file| builder.graph(file));
    builder.tempo(root, &files);
    let report = builder.report(files.keys().copied());
    let mut document = builder.document;
    if root.is_none() {
        list_in_root(&mut document, &outermost);
    }
    document.take_touched();
    (document, report)
}

fn list_in_root(document: &mut Document, graphs: &[&GraphFile]) {
    for (order, graph) in (0..).zip(graphs) {
        let position = glam::Vec2::new((order / 12 * 200) as f32, (order % 12 * 140) as f32);
        let child = Child {
            order,
            position,
            ..Child::new(ChildId(graph.signature.id.0), graph.signature.id)
        };
        let _ = document.apply(Edit::AddChild(document.root(), Box::new(child)));
    }
}

struct Builder<'a> {
    document: Document,
    catalog: &'a dyn Catalog,
    problems: Vec<String>,
}

impl Builder<'_> {
    fn note(&mut self, file: &GraphFile, problem: impl std::fmt::Display) {
        self.problems.push(format!("{}: {problem}", file.signature.name));
    }

    fn apply(&mut self, file: &GraphFile, edit: Edit) {
        if let Err(error) = self.document.apply(edit) {
            self.note(file, format!("left out, because {error}"));
        }
    }

    fn graph(&mut self, file: &GraphFile) {
        let symbol = file.signature.id;
        let mut animations: BTreeMap<ChildId, BTreeMap<SlotId, Animation>> = BTreeMap::new();
        for (target, component, curve) in &file.curves {
            let curves = &mut animations
                .entry(target.child)
                .or_default()
                .entry(target.slot)
                .or_default()
                .curves;
            curves.resize(curves.len().max(component + 1), Curve::default());
            curves[*component] = curve.clone();
        }
        // Those without a position come last, so that their places are still free when all are there.
        let mut entries: Vec<(u32, &ChildEntry)> = (0..).zip(&file.children).collect();
        entries.sort_by_key(|(_, entry)| !file.positions.contains_key(&entry.child.id));
        for (order, entry) in entries {
            let id = entry.child.id;
            let free = || self.document.symbol(symbol).map(Symbol::free_position);
            let position = file.positions.get(&id).copied().or_else(free).unwrap_or_default();
            let animations = animations.remove(&id).unwrap_or_default();
            let child = self.child(
                file,
                entry,
                Child { order, position, animations, ..entry.child.clone() },
            );
            self.apply(file, Edit::AddChild(symbol, Box::new(child)));
        }
        for id in animations.keys() {
            self.note(file, format!("keyframes were left out: their operator {id} is not there"));
        }
        for wire in &file.wires {
            if let Err(error) = self.wire(file, *wire) {
                self.note(
                    file,
                    format!(
                        "a wire from {} to {} was left out: {error}",
                        wire.source.child, wire.target.child
                    ),
                );
            }
        }
        if file.positions.is_empty() {
            let mut transaction = Transaction::new(&mut self.document, self.catalog);
            if transaction.layout(symbol, None).is_ok() {
                transaction.commit();
            }
        }
    }

    fn child(&mut self, file: &GraphFile, entry: &ChildEntry, mut child: Child) -> Child {
        let operator = child.symbol;
        self.document.remember(operator, &entry.operator_name);
        for value in &entry.values {
            let name = self.catalog.tixl_slot_name(operator, value.slot).unwrap_or(&value.name);
            self.document.remember_input(operator, value.slot, name);
        }
        child.animations.keys().for_each(|slot| {
            self.document.remember_input(operator, *slot, slot_name(self.catalog, operator, *slot))
        });
        let signature = self.document.signature(self.catalog, operator);
        let label = self.document.label(self.catalog, &child).to_owned();
        let mut notes = Vec::new();
        for stored in &entry.values {
            let input = signature.and_then(|signature| signature.input(stored.slot));
            let decoded = input.map(|input| input.decode_from(&stored.json, Origin::Tixl));
            let decoded = decoded
                .and_then(|it| it.map_err(|error| notes.push(format!("{label}.{error}"))).ok());
            let value = decoded.unwrap_or_else(|| Value::Opaque(Arc::new(stored.json.clone())));
            child.values.extend((value != Value::None).then_some((stored.slot, value)));
        }
        for input in signature.iter().flat_map(|signature| &signature.inputs) {
            if child.animations.contains_key(&input.id) && child.animated(input, 0.0).is_none() {
                notes.push(format!(
                    "{label}.{}: its keyframes do not fit a {}",
                    input.name, input.ty
                ));
            }
        }
        // TiXL disables each output by itself, Tiller the whole operator.
        let used = file
            .wires
            .iter()
            .filter(|wire| wire.source.child == child.id)
            .map(|wire| wire.source.slot);
        child.disabled =
            !entry.disabled.is_empty() && used.clone().all(|slot| entry.disabled.contains(&slot));
        if !entry.disabled.is_empty()
            && !child.disabled
            && used.clone().any(|slot| entry.disabled.contains(&slot))
        {
            notes.push(format!("{label}: only some of its outputs were disabled; all of them run"));
        }
        notes.into_iter().for_each(|note| self.note(file, note));
        child
    }

    fn wire(&mut self, file: &GraphFile, wire: Wire) -> Result<(), GraphError> {
        let Wire { source, target } = wire;
        let graph = self.document.require_symbol(file.signature.id)?;
        if source.child == ChildId::PARENT && file.signature.input(source.slot).is_none()
            || target.child == ChildId::PARENT && file.signature.output(target.slot).is_none()
        {
            return Err(GraphError::NotFound(
                "the graph no longer has that slot of its own".into(),
            ));
        }
        let [from, to] =
            [source.child, target.child].map(|id| graph.child(id).map(|child| child.symbol));
        let index = graph.sources(target.child, target.slot).len();
        self.document.apply(Edit::Connect(file.signature.id, wire, index))?;
        if let Some(operator) = from {
            let output = slot_name(self.catalog, operator, source.slot);
            self.document.remember_output(operator, source.slot, output);
            let lacking = self
                .document
                .signature(self.catalog, operator)
                .filter(|it| it.output(source.slot).is_none());
            if let Some(name) = lacking.map(|signature| signature.name.clone()) {
                let output =
                    if output.is_empty() { source.slot.to_string() } else { output.into() };
                self.note(
                    file,
                    format!(
                        "a wire is kept but carries nothing: {name} has no output {output} here"
                    ),
                );
            }
        }
        if let Some(operator) = to {
            self.document.remember_input(
                operator,
                target.slot,
                slot_name(self.catalog, operator, target.slot),
            );
        }
        Ok(())
    }

    fn tempo(&mut self, root: Option<&GraphFile>, files: &BTreeMap<SymbolId, GraphFile>) {
        if let Some((file, bpm)) = root.and_then(|file| Some((file, file.bpm?))) {
            self.apply(file, Edit::SetBpm(bpm));
        }
        let tempo = self.document.bpm();
        for (file, bpm) in
            files.values().filter_map(|file| Some((file, file.bpm.filter(|bpm| *bpm != tempo)?)))
        {
            self.note(
                file,
                format!("its own tempo of {bpm} BPM is not used; the project runs at {tempo}"),
            );
        }
    }

    fn report(&mut self, symbols: impl Iterator<Item = SymbolId>) -> ImportReport {
        let (document, catalog) = (&self.document, self.catalog);
        let mut report = ImportReport {
            problems: std::mem::take(&mut self.problems),
            ..ImportReport::default()
        };
        let [mut supported, mut missing, mut missing_inputs] =
            <[HashMap<String, usize>; 3]>::default();
        let or_id = |name: Option<&String>, id: String| {
            name.filter(|name| !name.is_empty()).cloned().unwrap_or(id)
        };
        for graph in symbols.filter_map(|id| document.symbol(id)) {
            report.symbols += 1;
            report.children += graph.children().len();
            report.connections += graph.wires().count();
            for child in graph.children() {
                let remembered = document.remembered(child.symbol);
                let Some(signature) = document.signature(catalog, child.symbol) else {
                    *missing
                        .entry(or_id(remembered.map(|it| &it.name), child.symbol.to_string()))
                        .or_default() += 1;
                    continue;
                };
                *supported.entry(signature.name.clone()).or_default() += 1;
                let set = child.values.keys().chain(child.animations.keys()).copied();
                let slots: BTreeSet<SlotId> =
                    set.chain(graph.wired_inputs(child.id).map(|(slot, _)| slot)).collect();
                for slot in slots.into_iter().filter(|slot| signature.input(*slot).is_none()) {
                    let name = or_id(
                        remembered.and_then(|it| it.input(slot)).map(|it| &it.name),
                        slot.to_string(),
                    );
                    *missing_inputs.entry(format!("{}.{name}", signature.name)).or_default() += 1;
                }
            }
        }
        [report.supported, report.missing, report.missing_inputs] =
            [supported, missing, missing_inputs].map(by_count);
        report
    }
}

/// Wires and keyframes carry no names of slots.
fn slot_name(catalog: &dyn Catalog, operator: SymbolId, slot: SlotId) -> &str {
    catalog.tixl_slot_name(operator, slot).unwrap_or_default()
}

fn by_count(counts: HashMap<String, usize>) -> Vec<(String, usize)> {
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by(|a, b| b.1.cmp(&a.1).then_with(|| a.0.cmp(&b.0)));
    counts
}
