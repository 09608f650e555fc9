//! What an operator shows to the outside: its name and slots.

use serde::{Deserialize, Serialize};

use crate::{GraphError, Origin, SlotId, SymbolId, Type, Value, spelling};

/// The operators that are made of code, as opposed to a document's graphs.
pub trait Catalog {
    /// The operator with this id.
    fn signature(&self, id: SymbolId) -> Option<&Signature>;

    /// Every operator's name and id.
    fn names(&self) -> Box<dyn Iterator<Item = (&str, SymbolId)> + '_>;

    /// The operators with this name, in any case.
    fn ids_named(&self, wanted: &str) -> Vec<SymbolId> {
        self.names().filter(|(name, _)| spelling::same(name, wanted)).map(|(_, id)| id).collect()
    }

    /// TiXL's name for a slot of one of these operators, even if the operator here leaves that slot out.
    fn tixl_slot_name(&self, _operator: SymbolId, _slot: SlotId) -> Option<&str> {
        None
    }
}

impl Catalog for Vec<Signature> {
    fn signature(&self, id: SymbolId) -> Option<&Signature> {
        self.iter().find(|signature| signature.id == id)
    }

    fn names(&self) -> Box<dyn Iterator<Item = (&str, SymbolId)> + '_> {
        Box::new(self.iter().map(|signature| (signature.name.as_str(), signature.id)))
    }
}

/// Which widget suits an input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Usage {
    #[default]
    Plain,
    Color,
    File,
    Multiline,
    Trigger,
}

/// The members of an enum input.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Choices {
    /// Each member's name and number.
    pub members: Vec<(String, i32)>,
    /// Whether TiXL sends the name (graphics enums) or the number (operator enums).
    pub by_name: bool,
}

impl Choices {
    /// The name of the member with this number.
    pub fn name(&self, number: i32) -> Option<&str> {
        self.members.iter().find(|member| member.1 == number).map(|member| member.0.as_str())
    }
}

/// One input of an operator.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct InputDef {
    pub id: SlotId,
    pub name: String,
    pub ty: Type,
    /// Whether it takes any number of wires, in order.
    pub multi: bool,
    pub default: Value,
    pub help: String,
    /// The span of its widget. Values outside it are allowed.
    pub range: Option<(f32, f32)>,
    pub unit: Option<String>,
    pub choices: Option<Choices>,
    pub usage: Usage,
}

impl InputDef {
    /// A plain input whose id follows from its name.
    pub fn new(name: impl Into<String>, ty: Type) -> Self {
        let name = name.into();
        Self {
            id: SlotId::named(&name),
            name,
            ty,
            multi: false,
            default: ty.default_value(),
            help: String::new(),
            range: None,
            unit: None,
            choices: None,
            usage: Usage::Plain,
        }
    }

    /// A stored value as this input's type. `None` if it does not fit, as after a user's operator changed the slot.
    pub fn conform(&self, stored: &Value) -> Option<Value> {
        match stored {
            Value::Opaque(json) => self.decode_from(json, Origin::Tixl).ok(),
            _ => (stored.ty() == self.ty).then(|| stored.clone()),
        }
    }
}

/// One output of an operator.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OutputDef {
    pub id: SlotId,
    pub name: String,
    pub ty: Type,
    pub help: String,
    /// Whether the child's [`TimeClip`](crate::TimeClip) governs it.
    pub time_clip: bool,
}

impl OutputDef {
    /// A plain output whose id follows from its name.
    pub fn new(name: impl Into<String>, ty: Type) -> Self {
        let name = name.into();
        Self { id: SlotId::named(&name), name, ty, help: String::new(), time_clip: false }
    }
}

/// An operator's identity and slots.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Signature {
    pub id: SymbolId,
    pub name: String,
    pub package: String,
    pub category: String,
    pub description: String,
    pub inputs: Vec<InputDef>,
    pub outputs: Vec<OutputDef>,
}

impl Signature {
    /// A signature without slots.
    pub fn new(id: SymbolId, name: impl Into<String>) -> Self {
        let (package, category, description) = Default::default();
        Self {
            id,
            name: name.into(),
            package,
            category,
            description,
            inputs: Vec::new(),
            outputs: Vec::new(),
        }
    }

    /// The input with this id.
    pub fn input(&self, id: SlotId) -> Option<&InputDef> {
        self.inputs.iter().find(|input| input.id == id)
    }

    /// The output with this id.
    pub fn output(&self, id: SlotId) -> Option<&OutputDef> {
        self.outputs.iter().find(|output| output.id == id)
    }

    /// The input with this GUID or name (in any case); the first one for `None`.
    pub fn find_input(&self, text: Option<&str>) -> Result<&InputDef, GraphError> {
        self.find_slot("input", &self.inputs, |input| (input.id, &input.name), text)
    }

    /// The output with this GUID or name (in any case); the first one for `None`.
    pub fn find_output(&self, text: Option<&str>) -> Result<&OutputDef, GraphError> {
        self.find_slot("output", &self.outputs, |output| (output.id, &output.name), text)
    }

    fn find_slot<'a, S>(
        &self,
        side: &str,
        slots: &'a [S],
        identity: impl Fn(&'a S) -> (SlotId, &'a String),
        text: Option<&str>,
    ) -> Result<&'a S, GraphError> {
        let Some(text) = text else {
            return slots
                .first()
                .ok_or_else(|| GraphError::NotFound(format!("{} has no {side}s", self.name)));
        };
        let found = match SlotId::parse(text) {
            Some(id) => slots.iter().find(|slot| identity(slot).0 == id),
            None => (slots.iter().find(|slot| identity(slot).1 == text))
                .or_else(|| slots.iter().find(|slot| spelling::same(identity(slot).1, text))),
        };
        found.ok_or_else(|| {
            let hint = spelling::hint(text, slots.iter().map(|slot| identity(slot).1.as_str()));
            GraphError::NotFound(format!("{} has no {side} '{text}'{hint}", self.name))
        })
    }

    /// Whether the first input can stand in for the first output.
    pub fn can_bypass(&self) -> bool {
        use Type::*;
        self.inputs.first().zip(self.outputs.first()).is_some_and(|(input, output)| {
            input.ty == output.ty
                && matches!(
                    input.ty,
                    Command | Texture | Points | Mesh | Float | Vector2 | Vector3 | String | Field
                )
        })
    }
}
