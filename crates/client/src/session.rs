//! A connection as the tools use it, whichever editor is on the other end.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::de::DeserializeOwned;
use serde_json::Value;
use tiller_protocol::{ErrorCode, GetVersion, Method, OpenProject, RawJson, Version};
use uuid::Uuid;

use crate::prepare::Prepare;
use crate::tixl::Tixl;
use crate::{Client, Error, request};

/// Custom names by the operator they were given to. TiXL's protocol cannot store them, so its clients do.
pub type Names = BTreeMap<Uuid, String>;

/// A connection that takes Tiller's requests and serves them from either editor.
///
/// Relative paths are made absolute. For TiXL it also resolves names, spells values out, pumps frames before a
/// picture, and builds `dispatch`, `batch` and `trigger` from baseline methods. What that cannot cover fails with
/// [`Error::Unsupported`], which names the missing method or parameter.
#[derive(Debug)]
pub struct Session {
    client: Client,
    folder: PathBuf,
    version: Option<Version>,
    names: Names,
    pub(crate) values_as_text: bool,
}

impl Session {
    /// Wraps a connection. Nothing is sent until the first request.
    pub fn new(client: Client) -> Self {
        Self {
            client,
            folder: PathBuf::from("."),
            version: None,
            names: Names::new(),
            values_as_text: false,
        }
    }

    /// Makes relative paths mean this folder instead of the working directory.
    pub fn set_folder(&mut self, folder: impl Into<PathBuf>) {
        self.folder = folder.into();
    }

    /// For callers that have only text, such as a command line: a value like `"1.5"` is then a number for a numeric
    /// input, and stays text for a text input.
    pub fn set_values_as_text(&mut self, values_as_text: bool) {
        self.values_as_text = values_as_text;
    }

    /// The connection itself, for its timeout and for requests that must go unchanged.
    pub fn client(&mut self) -> &mut Client {
        &mut self.client
    }

    /// The names kept for TiXL, so that a caller can carry them from one session to the next.
    pub fn names(&mut self) -> &mut Names {
        &mut self.names
    }

    /// What the editor says of itself. It is asked once.
    pub fn version(&mut self) -> Result<&Version, Error> {
        let version = self.version.take().map_or_else(|| self.client.call(&GetVersion {}), Ok)?;
        Ok(self.version.insert(version))
    }

    /// Whether the editor is TiXL, as opposed to Tiller or another program with its bridge.
    pub fn is_tixl(&mut self) -> Result<bool, Error> {
        Ok(self.version()?.product.is_none())
    }

    /// Calls a declared method.
    pub fn call<M: Method>(&mut self, method: &M) -> Result<M::Reply, Error> {
        self.send_as(request::of(method))
    }

    /// Sends `{"method": ..., parameters...}` and returns its `result`.
    pub fn send(&mut self, request: Value) -> Result<Value, Error> {
        self.send_as(request)
    }

    /// Sends `{"method": ..., parameters...}` and reads its `result` as an `R`.
    pub fn send_as<R: DeserializeOwned>(&mut self, mut request: Value) -> Result<R, Error> {
        let folder =
            std::path::absolute(&self.folder).map_err(Error::io("find the working directory"))?;
        Prepare::new(self, &folder).request(&mut request)?;
        let result = self.deliver(&request);
        // A bare word is a project's name first, and a folder here second.
        if matches!(&result, Err(Error::Protocol(error)) if error.code == ErrorCode::NotFound)
            && request::method(&request) == OpenProject::NAME
            && let Some(path) =
                request["name"].as_str().map(|name| folder.join(name)).filter(|path| path.is_dir())
        {
            request["name"] = path.to_string_lossy().into();
            return self.deliver(&request);
        }
        result
    }

    pub(crate) fn deliver<R: DeserializeOwned>(&mut self, request: &Value) -> Result<R, Error> {
        let method = request::method(request);
        if !self.is_tixl()? {
            return self.client.call_as(method, request::params(request));
        }
        let version = self.version()?.editor_version.clone();
        let result = Tixl::new(&mut self.client, &mut self.names, version).send(request)?;
        self.client.decode(method, &RawJson::of(&result)?)
    }
}
