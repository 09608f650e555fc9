//! One TiXL symbol, as its `.t3`, `.t3ui` and `.cs` files state it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use glam::Vec2;
use serde_json::Value as Json;
use tiller_graph::{
    Child, ChildId, Curve, InputDef, Origin, OutputDef, Signature, SlotId, Source, SymbolId, Target,
};
use tiller_graph::{TimeClip, Type, Usage, Wire, canvas};

use super::csharp;
use super::folder::Folder;
use super::node::{self, Node};
use crate::error::Result;
use crate::files::{broken_at, file_name, read_text};

pub(super) struct GraphFile {
    pub path: PathBuf,
    /// Without a `.cs` file the slots' types are `Unknown` until they are inferred.
    pub signature: Signature,
    /// Whether a `.cs` file declares the slots.
    pub is_declared: bool,
    pub runs_code: bool,
    pub defaults: HashMap<SlotId, Json>,
    pub children: Vec<ChildEntry>,
    pub wires: Vec<Wire>,
    pub curves: Vec<(Target, usize, Curve)>,
    pub positions: HashMap<ChildId, Vec2>,
    pub bpm: Option<f64>,
}

pub(super) struct ChildEntry {
    /// Without values, keyframes and position.
    pub child: Child,
    /// Empty if the child has a custom name, which hides it.
    pub operator_name: String,
    pub values: Vec<StoredValue>,
    /// The outputs that are disabled.
    pub disabled: Vec<SlotId>,
}

pub(super) struct StoredValue {
    pub slot: SlotId,
    pub name: String,
    pub type_name: String,
    pub json: Json,
}

impl GraphFile {
    pub fn read(path: &Path, folder: &Folder, problems: &mut Vec<String>) -> Result<Self> {
        let text = read_text(path)?;
        let tree = node::parse(path, &text)?;
        let root = Node::new(tree.as_ref(), &text);
        let id = SymbolId::parse(root.get("Id").text()).ok_or_else(|| {
            broken_at(path, &text, 0, "this is not a TiXL graph: it has no \"Id\"".into())
        })?;
        let classes = folder.companion(path, id, "cs").map_or_default(|path| csharp::read(&path));
        let class = classes.into_iter().find(|class| class.signature.id == id);
        let stem = file_name(&path.with_extension(""));
        let name = [root.get("Id").comment(), root.get("Name").text()]
            .into_iter()
            .find(|name| !name.is_empty());
        let mut file = Self {
            path: path.into(),
            is_declared: class.is_some(),
            runs_code: class.as_ref().is_some_and(|class| class.runs_code),
            signature: class
                .map_or_else(|| Signature::new(id, name.unwrap_or(&stem)), |class| class.signature),
            defaults: HashMap::new(),
            children: Vec::new(),
            wires: Vec::new(),
            curves: Vec::new(),
            positions: HashMap::new(),
            bpm: None,
        };
        file.signature.package.clone_from(&folder.package);
        let mut notes = Vec::new();
        file.read_graph(root, &mut notes);
        let layout =
            folder.companion(path, id, "t3ui").map(|path| file.read_layout(&path, &mut notes));
        notes.extend(
            layout.and_then(Result::err).map(|error| format!("its layout was not read: {error}")),
        );
        if !file.is_declared && file.signature.outputs.is_empty() {
            file.outputs_from_wires();
        }
        problems.extend(notes.iter().map(|note| format!("{}: {note}", file.signature.name)));
        Ok(file)
    }

    fn read_graph(&mut self, root: Node, notes: &mut Vec<String>) {
        for (id, input) in with_slot_ids(root.get("Inputs"), "Id") {
            if !self.is_declared && self.signature.input(id).is_none() {
                self.signature.inputs.push(InputDef {
                    id,
                    ..InputDef::new(slot_name(input.get("Id")), Type::Unknown)
                });
            }
            self.defaults.insert(id, input.get("DefaultValue").json());
        }
        self.children = read_all(root.get("Children"), "an operator", notes, child);
        self.wires = read_all(root.get("Connections"), "a wire", notes, wire);
        self.curves = read_all(root.get("Animator"), "a keyframe curve", notes, curve);

        let (old, new) = (root.get("PlaybackSettings"), root.get("ProjectSettings"));
        let (settings, playback) =
            if new.exists() { (new, new.get("Playback")) } else { (old, old) };
        self.bpm = playback.get("Bpm").number().filter(|_| settings.get("Enabled").flag());
        notes.extend(playback.get("AudioClips").items().map(|clip| {
            format!(
                "the audio clip '{}' was left out: Tiller plays no sound",
                clip.get("FilePath").text()
            )
        }));
    }

    fn read_layout(&mut self, path: &Path, notes: &mut Vec<String>) -> Result<()> {
        let text = read_text(path)?;
        let tree = node::parse(path, &text)?;
        let root = Node::new(tree.as_ref(), &text);
        self.signature.description = root.get("Description").text().into();
        let mut remarks = root.get("Annotations").items().count();
        for ui in root.get("SymbolChildUis").items() {
            let position = ui
                .get("Position")
                .point()
                .filter(|it| it.abs().max_element() <= canvas::MAX_COORDINATE);
            self.positions.extend(ChildId::parse(ui.get("ChildId").text()).zip(position));
            remarks += usize::from(!ui.get("Comment").text().is_empty());
        }
        notes.extend(
            (remarks > 0)
                .then(|| format!("canvas annotations and comments were left out: {remarks}")),
        );

        let mut declared_order = Vec::new();
        for (id, ui) in with_slot_ids(root.get("InputUis"), "InputId") {
            declared_order.push(id);
            if let Some(input) = self.signature.inputs.iter_mut().find(|input| input.id == id) {
                describe(input, ui);
            }
        }
        if !self.is_declared {
            let rank = |input: &InputDef| {
                declared_order.iter().position(|id| *id == input.id).unwrap_or(usize::MAX)
            };
            self.signature.inputs.sort_by_key(rank);
            for (id, ui) in with_slot_ids(root.get("OutputUis"), "OutputId") {
                self.add_output(id, slot_name(ui.get("OutputId")));
            }
        }
        Ok(())
    }

    fn outputs_from_wires(&mut self) {
        for wire in
            self.wires.clone().into_iter().filter(|wire| wire.target.child == ChildId::PARENT)
        {
            let is_taken =
                |name: &str| self.signature.outputs.iter().any(|output| output.name == name);
            self.add_output(wire.target.slot, &tiller_graph::unused_name("Output", is_taken));
        }
    }

    fn add_output(&mut self, id: SlotId, name: &str) {
        if self.signature.output(id).is_none() {
            self.signature.outputs.push(OutputDef { id, ..OutputDef::new(name, Type::Unknown) });
        }
    }
}

fn with_slot_ids<'a>(
    list: Node<'a>,
    key: &'static str,
) -> impl Iterator<Item = (SlotId, Node<'a>)> {
    list.items().filter_map(move |item| Some((SlotId::parse(item.get(key).text())?, item)))
}

fn slot_name(id: Node<'_>) -> &str {
    if id.comment().is_empty() { id.text().get(..8).unwrap_or_default() } else { id.comment() }
}

fn read_all<T>(
    list: Node,
    what: &str,
    notes: &mut Vec<String>,
    read: fn(Node) -> Option<T>,
) -> Vec<T> {
    let read = |(index, item)| {
        let value = read(item);
        notes.extend(
            value
                .is_none()
                .then(|| format!("{what} (entry {index}) is malformed and was left out")),
        );
        value
    };
    (1..).zip(list.items()).filter_map(read).collect()
}

fn describe(input: &mut InputDef, ui: Node) {
    let bound =
        |key| ui.get(key).number().map(|bound| bound as f32).filter(|bound| bound.is_finite());
    input.help = ui.get("Description").text().into();
    input.range = bound("Min").zip(bound("Max")).filter(|(min, max)| min < max);
    input.usage = match ui.get("Usage").text() {
        "FilePath" | "DirectoryPath" => Usage::File,
        "Multiline" => Usage::Multiline,
        _ => Usage::Plain,
    };
}

fn child(node: Node) -> Option<ChildEntry> {
    let name = Some(node.get("Name").text()).filter(|name| !name.is_empty()).map(String::from);
    let outputs = || with_slot_ids(node.get("Outputs"), "Id");
    let value = |(slot, value): (SlotId, Node)| StoredValue {
        slot,
        name: value.get("Id").comment().into(),
        type_name: value.get("Type").text().into(),
        json: value.get("Value").json(),
    };
    Some(ChildEntry {
        operator_name: if name.is_none() { node.get("Id").comment().into() } else { String::new() },
        values: with_slot_ids(node.get("InputValues"), "Id").map(value).collect(),
        disabled: outputs()
            .filter(|(_, output)| output.get("IsDisabled").flag())
            .map(|(id, _)| id)
            .collect(),
        child: Child {
            name,
            bypassed: node.get("IsBypassed").flag(),
            clip: outputs().find_map(|(_, output)| clip(output.get("OutputData").get("TimeClip"))),
            ..Child::new(
                ChildId::parse(node.get("Id").text())?,
                SymbolId::parse(node.get("SymbolId").text())?,
            )
        },
    })
}

fn clip(node: Node) -> Option<TimeClip> {
    let range = |key| node.get(key).get("Start").number().zip(node.get(key).get("End").number());
    let (start, end) = range("TimeRange")?;
    let (source_start, source_end) = range("SourceRange").unwrap_or((start, end));
    Some(TimeClip {
        start,
        end,
        source_start,
        source_end,
        layer: node.get("LayerIndex").number().unwrap_or(0.0) as i32,
    })
}

fn end(node: Node, child: &str, slot: &str) -> Option<Target> {
    Some(Target {
        child: ChildId::parse(node.get(child).text())?,
        slot: SlotId::parse(node.get(slot).text())?,
    })
}

fn wire(node: Node) -> Option<Wire> {
    let Target { child, slot } = end(node, "SourceParentOrChildId", "SourceSlotId")?;
    Some(Wire {
        source: Source { child, slot },
        target: end(node, "TargetParentOrChildId", "TargetSlotId")?,
    })
}

fn curve(node: Node) -> Option<(Target, usize, Curve)> {
    let component = Some(node.get("Index").number().unwrap_or(0.0))
        .filter(|index| (0.0..4.0).contains(index))?;
    let curve = Curve::from_json(&node.get("Curve").json(), Origin::Tixl).ok()?;
    Some((end(node, "InstanceId", "InputId")?, component as usize, curve))
}
