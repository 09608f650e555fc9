//! Every operator of the library, with something typical wired into it.

use anyhow::Result;
use serde_json::{Value, json};

use crate::graph::cube;
use crate::rig::{Rig, items};

pub struct Specimen {
    pub name: String,
    /// The type of the output that `tree` ends in.
    pub output: String,
    pub tree: Value,
}

/// A picture with detail, as large as the output.
pub fn picture() -> Value {
    json!({"op": "FractalNoise", "Resolution": [0, 0], "Scale": 4})
}

pub fn all(rig: &mut Rig) -> Result<Vec<Specimen>> {
    let library = rig.call(json!({"method": "listSymbols"}))?;
    let describe = |symbol: &Value| json!({"method": "getSymbol", "symbolId": symbol["symbolId"]});
    let built_in = items(&library["symbols"]).iter().filter(|symbol| symbol["package"] == "Lib");
    built_in.map(|symbol| Ok(specimen(&rig.call(describe(symbol))?))).collect()
}

fn specimen(symbol: &Value) -> Specimen {
    let mut tree = json!({"op": symbol["name"]});
    for input in items(&symbol["inputs"]) {
        if let Some(source) = source(text(&input["type"])) {
            tree[text(&input["name"])] = source;
        }
    }
    // A field or a force does its work in the operator that takes it.
    let (output, tree) = match text(&symbol["outputs"][0]["type"]) {
        "Field" => ("Command", json!({"op": "RaymarchField", "SdfField": tree})),
        "Force" => (
            "Points",
            json!({"op": "ParticleSystem", "EmitPoints": points(), "ParticleForces": tree}),
        ),
        output => (output, tree),
    };
    Specimen { name: text(&symbol["name"]).to_owned(), output: output.to_owned(), tree }
}

fn source(ty: &str) -> Option<Value> {
    Some(match ty {
        "Texture" => picture(),
        "Points" => points(),
        "Command" => cube(),
        "Mesh" => json!({"op": "SphereMesh", "Radius": 0.3, "Segments": [24, 12]}),
        "Scene" => json!({"op": "LoadGltfScene"}),
        "Field" => json!({"op": "TorusSDF"}),
        _ => return None,
    })
}

fn points() -> Value {
    json!({"op": "LinePoints", "Count": 100})
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
