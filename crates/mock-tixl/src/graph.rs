//! A composition, and what its operators give.

use serde_json::{Value, json};
use uuid::Uuid;

use crate::library::{Symbol, Type};
use crate::params::{Outcome, not_found};

#[derive(Clone)]
pub struct Child {
    pub id: Uuid,
    pub symbol: &'static Symbol,
    pub position: [f64; 2],
    /// For each input; `None` is the default.
    pub values: Vec<Option<Value>>,
    pub bypassed: bool,
}

#[derive(Clone, Copy)]
pub struct Wire {
    pub source: Uuid,
    pub target: Uuid,
    pub input: usize,
}

#[derive(Clone, Default)]
pub struct Graph {
    pub children: Vec<Child>,
    pub wires: Vec<Wire>,
}

impl Child {
    pub fn value(&self, input: usize) -> Value {
        self.values[input].clone().unwrap_or_else(|| self.symbol.inputs[input].default_value())
    }
}

impl Graph {
    pub fn child(&self, id: Option<Uuid>) -> Outcome<&Child> {
        self.children.iter().find(|child| Some(child.id) == id).ok_or_else(|| not_found("child"))
    }

    pub fn child_mut(&mut self, id: Option<Uuid>) -> Outcome<&mut Child> {
        self.children
            .iter_mut()
            .find(|child| Some(child.id) == id)
            .ok_or_else(|| not_found("child"))
    }

    /// The child and all that feed it.
    pub fn upstream(&self, id: Uuid) -> Vec<Uuid> {
        let sources = self.wires.iter().filter(|wire| wire.target == id);
        sources.flat_map(|wire| self.upstream(wire.source)).chain([id]).collect()
    }

    /// A command's value is the colour that it draws, or null. A mesh's or a scene's is `true`.
    pub fn evaluate(&self, child: &Child) -> Value {
        let input = |index| {
            let wire =
                self.wires.iter().rfind(|wire| wire.target == child.id && wire.input == index);
            let source = self.child(wire.map(|wire| wire.source));
            source.map_or_else(|_| child.value(index), |source| self.evaluate(source))
        };
        let sum = |a: &Value, b: &Value| a.as_f64().unwrap_or(0.0) + b.as_f64().unwrap_or(0.0);
        match child.symbol.name {
            _ if child.bypassed => input(0),
            "Add" => json!(sum(&input(0), &input(1))),
            "AddVec3" => Type::Vector3.vector(|key| sum(&input(0)[key], &input(1)[key])),
            "CubeMesh" | "LoadGltfScene" => json!(true),
            "DrawMesh" | "DrawScene" if input(0).is_null() => Value::Null,
            "DrawMesh" | "DrawScene" => input(1),
            "Twin" => json!(0.0),
            _ => input(0),
        }
    }
}
