//! What a method is, and what can be learnt from its declaration.

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{Dispatch, Error, METHODS, MethodDescription, Request};

/// The parameters of one method. The type's doc comments are the method's help.
pub trait Method: Serialize + DeserializeOwned + JsonSchema {
    /// The name on the wire, such as `addOp`.
    const NAME: &'static str;
    /// What the method may change.
    const KIND: Kind;
    /// Who defined the method.
    const ORIGIN: Origin = Origin::Custom;
    /// The `result` of a successful reply. It serialises as an object.
    type Reply: Serialize + DeserializeOwned + JsonSchema;
}

choices! {
    /// What a method may change.
    #[serde(rename_all = "camelCase")]
    pub enum Kind {
        /// Nothing in the editor. Allowed in a batch.
        Read,
        /// The graph, as one undo step; `trigger` alone leaves the graph as it is. Allowed in a batch and as an
        /// action.
        Edit,
        /// Anything else: the view, the clock, the history, files.
        Control,
    }

    /// Who defined a method.
    #[serde(rename_all = "camelCase")]
    pub enum Origin {
        /// One of the 27 methods that every TiXL server has.
        Baseline,
        /// Later versions of TiXL.
        LaterTixl,
        /// Tiller.
        Tiller,
        /// A program that embeds the bridge.
        Custom,
    }
}

/// A [`Method`] as a value, for listing.
#[derive(Clone, Copy, Debug)]
pub struct MethodInfo {
    /// The name on the wire.
    pub name: &'static str,
    /// What the method may change.
    pub kind: Kind,
    /// Who defined the method.
    pub origin: Origin,
    check: fn(&Request<'_>) -> Result<(), Error>,
    params: fn(SchemaGenerator) -> Schema,
    reply: fn(SchemaGenerator) -> Schema,
}

impl MethodInfo {
    /// The entry for `M`.
    pub const fn of<M: Method>() -> Self {
        Self {
            name: M::NAME,
            kind: M::KIND,
            origin: M::ORIGIN,
            check: |request| request.params::<M>().map(drop),
            params: SchemaGenerator::into_root_schema_for::<M>,
            reply: SchemaGenerator::into_root_schema_for::<M::Reply>,
        }
    }

    /// The editor's method of exactly this name.
    pub fn find(name: &str) -> Option<&'static Self> {
        METHODS.iter().find(|method| method.name == name)
    }

    /// Checks that a request's parameters suit this method, as the editor would before running it.
    pub fn check(&self, request: &Request<'_>) -> Result<(), Error> {
        (self.check)(request)
    }

    /// Whether `dispatch` can run this method.
    pub fn is_action(&self) -> bool {
        self.kind == Kind::Edit && self.name != Dispatch::NAME
    }

    /// The name that `dispatch` knows an edit by: `AddOp` for `addOp`.
    pub fn action(&self) -> Option<String> {
        let (initial, rest) = self.name.split_at_checked(1)?;
        self.is_action().then(|| initial.to_uppercase() + rest)
    }

    /// The help and the JSON Schemas. Only recursive types use `$ref`, and parameters have none.
    pub fn describe(&self) -> MethodDescription {
        let settings = || {
            SchemaSettings::draft2020_12()
                .with(|settings| (settings.inline_subschemas, settings.meta_schema) = (true, None))
                .with_transform(RecursiveTransform(tidy))
        };
        let mut params = (self.params)(
            settings().with_transform(RecursiveTransform(forbid_null)).into_generator(),
        );
        let result = (self.reply)(settings().for_serialize().into_generator());
        let description =
            params.remove("description").and_then(|text| text.as_str().map(str::to_owned));
        params
            .ensure_object()
            .entry("properties")
            .or_insert_with(|| Value::Object(Default::default()));
        MethodDescription {
            name: self.name.to_owned(),
            action: self.action(),
            kind: self.kind,
            origin: self.origin,
            description: description.unwrap_or_default(),
            params: params.to_value(),
            result: result.to_value(),
        }
    }
}

/// Drops what only reflects Rust (type names, number widths, derived defaults) and unwraps doc comments' lines.
fn tidy(schema: &mut Schema) {
    schema.remove("title");
    schema.remove("default");
    if schema.get("format").is_some_and(|format| format != "uuid") {
        schema.remove("format");
    }
    if let Some(Value::String(text)) = schema.get_mut("description") {
        let paragraphs: Vec<String> =
            text.split("\n\n").map(|paragraph| paragraph.replace('\n', " ")).collect();
        *text = paragraphs.join("\n\n");
    }
}

/// A `null` parameter counts as omitted, but TiXL fails on it, so the schema does not offer it.
fn forbid_null(schema: &mut Schema) {
    if let Some(Value::Array(members)) = schema.get_mut("enum") {
        members.retain(|member| !member.is_null());
    }
    if let Some(Value::Array(types)) = schema.get_mut("type") {
        types.retain(|name| name != "null");
        if let [only] = types.as_slice() {
            let only = only.clone();
            schema.insert("type".to_owned(), only);
        }
    }
}
