//! Settles what only the caller's side knows: the folder that relative paths mean, and that a number came as text.

use std::collections::HashMap;
use std::path::{Component, Path};

use serde_json::{Number, Value, json};
use tiller_protocol::{GraphState, InputInfo, SymbolInfo, parse_guid};

use crate::{Error, Session, request};

enum SlotKind {
    File,
    /// A number, or something made of numbers.
    Number,
    Other,
}

/// One pass over one request.
pub(crate) struct Prepare<'a> {
    session: &'a mut Session,
    folder: &'a Path,
    /// The symbols of the operators that earlier steps of a batch add or rename, by lowercase custom name.
    symbols: HashMap<String, String>,
    /// The inputs of each symbol that was looked up.
    inputs: HashMap<String, Vec<InputInfo>>,
}

impl<'a> Prepare<'a> {
    pub fn new(session: &'a mut Session, folder: &'a Path) -> Self {
        Self { session, folder, symbols: HashMap::new(), inputs: HashMap::new() }
    }

    pub fn request(&mut self, request: &mut Value) -> Result<(), Error> {
        let method = request::method(request).to_ascii_lowercase();
        self.params(&method, request)
    }

    fn params(&mut self, method: &str, params: &mut Value) -> Result<(), Error> {
        match method {
            "screenshot" | "screenshotwindow" | "startrender" | "startrecording" => {
                self.anchor(params.get_mut("path"))
            }
            "getoutput" => self.anchor(params.get_mut("dumpObj")),
            "openproject" if params["name"].as_str().is_some_and(is_project_path) => {
                self.anchor(params.get_mut("name"))
            }
            "dispatch" => {
                let action = params["action"].as_str().unwrap_or_default().to_ascii_lowercase();
                params.get_mut("args").map_or(Ok(()), |args| self.params(&action, args))?;
            }
            "batch" => {
                let mut steps =
                    params.get_mut("requests").and_then(Value::as_array_mut).into_iter().flatten();
                steps.try_for_each(|step| self.request(step))?;
            }
            "addop" => self.add_op(params)?,
            "renameop" => {
                let symbol = self.symbol_of_child(params)?;
                self.note_name(params, &symbol);
            }
            "setinput" | "setkeyframe" if self.depends_on_slot(&params["value"]) => {
                let symbol = self.symbol_of_child(params)?;
                let input = first_text(params, &["inputId", "inputName"]).to_owned();
                self.value(&symbol, &input, &mut params["value"])?;
            }
            _ => {}
        }
        Ok(())
    }

    fn add_op(&mut self, params: &mut Value) -> Result<(), Error> {
        let symbol = first_text(params, &["symbolId", "symbolName", "symbol"]).to_owned();
        self.note_name(params, &symbol);
        for (input, value) in
            params.get_mut("inputs").and_then(Value::as_object_mut).into_iter().flatten()
        {
            if self.depends_on_slot(value) {
                self.value(&symbol, input, value)?;
            }
        }
        Ok(())
    }

    fn note_name(&mut self, params: &Value, symbol: &str) {
        self.symbols
            .extend(params["name"].as_str().map(|name| (name.to_lowercase(), symbol.into())));
    }

    /// Few values do, so most requests need no look-up.
    fn depends_on_slot(&self, value: &Value) -> bool {
        self.number_in_text(value).is_some() || self.is_local_file(value)
    }

    fn value(&mut self, symbol: &str, input: &str, value: &mut Value) -> Result<(), Error> {
        match (self.slot_kind(symbol, input)?, self.number_in_text(value)) {
            (SlotKind::File, _) if self.is_local_file(value) => self.anchor(Some(value)),
            (SlotKind::Number, Some(number)) => *value = number.into(),
            _ => {}
        }
        Ok(())
    }

    fn number_in_text(&self, value: &Value) -> Option<Number> {
        let text = value.as_str().filter(|_| self.session.values_as_text)?.trim();
        text.parse().ok().or_else(|| Number::from_f64(text.parse().ok()?))
    }

    fn anchor(&self, path: Option<&mut Value>) {
        if let Some(Value::String(path)) = path
            && !path.is_empty()
        {
            let joined = self.folder.join(&*path);
            *path = std::path::absolute(&joined).unwrap_or(joined).to_string_lossy().into_owned();
        }
    }

    /// Other relative paths are left to the editor, where they mean the project's folder.
    fn is_local_file(&self, value: &Value) -> bool {
        value.as_str().map(Path::new).is_some_and(|path| match path.components().next() {
            Some(Component::CurDir | Component::ParentDir) => true,
            Some(Component::Normal(_)) => self.folder.join(path).exists(),
            _ => false,
        })
    }

    fn symbol_of_child(&mut self, params: &Value) -> Result<String, Error> {
        let child = first_text(params, &["childId"]);
        if let Some(symbol) = self.symbols.get(&child.to_lowercase()) {
            return Ok(symbol.clone());
        }
        let composition = params.get("compositionId").or(params.get("composition"));
        let graph: GraphState = self.look_up(
            &json!({"method": "getGraphState", "childIds": [child], "compositionId": composition}),
        )?;
        Ok(graph.children.first().map_or_default(|child| child.symbol_id.to_string()))
    }

    fn slot_kind(&mut self, symbol: &str, input: &str) -> Result<SlotKind, Error> {
        if self.session.is_tixl()? {
            // TiXL does not describe slots, but it names those that take files consistently.
            let is_file =
                ["path", "file", "folder"].iter().any(|word| input.to_lowercase().contains(word));
            return Ok(if is_file { SlotKind::File } else { SlotKind::Other });
        }
        if !self.inputs.contains_key(symbol) {
            let key = if parse_guid(symbol).is_some() { "symbolId" } else { "symbolName" };
            let info: SymbolInfo = self.look_up(&json!({"method": "getSymbol", key: symbol}))?;
            self.inputs.insert(symbol.to_owned(), info.inputs);
        }
        let is_named = |slot: &InputInfo| {
            slot.name.eq_ignore_ascii_case(input) || Some(slot.id) == parse_guid(input)
        };
        Ok(match self.inputs[symbol].iter().find(|slot| is_named(slot)) {
            Some(slot) if slot.usage.as_deref() == Some("File") => SlotKind::File,
            Some(slot) if !slot.default.is_string() && !slot.default.is_null() => SlotKind::Number,
            _ => SlotKind::Other,
        })
    }

    /// A name that the editor does not know is for the request itself to report.
    fn look_up<R: serde::de::DeserializeOwned + Default>(
        &mut self,
        request: &Value,
    ) -> Result<R, Error> {
        match self.session.deliver(request) {
            Err(Error::Protocol(_)) => Ok(R::default()),
            other => other,
        }
    }
}

fn is_project_path(name: &str) -> bool {
    name.contains(std::path::is_separator)
        || name.ends_with(".t3")
        || [".", "..", "project.json"].contains(&name)
}

fn first_text<'a>(params: &'a Value, keys: &[&str]) -> &'a str {
    keys.iter().find_map(|key| params[key].as_str()).unwrap_or_default()
}
