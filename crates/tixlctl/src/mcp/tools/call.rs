//! The tool that reaches any method.

use anyhow::Result;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};
use tiller_client::request;
use tiller_protocol::{Describe, Method, Screenshot};

use super::{Link, Reply, Tool};
use crate::view;

/// Calls any method of the editor, such as getOutput (an operator's value, or a summary of its mesh, texture or
/// points), readPixels (exact floats), getUpdateStats, getMetrics, getContext or setAgentState. `describe` lists
/// them all, and with {"name": METHOD} gives one's parameters.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Call {
    /// The method's name.
    method: String,
    /// Its parameters.
    #[serde(default)]
    params: Map<String, Value>,
}

impl Tool for Call {
    const NAME: &str = "call";
    const MORE: &str = "Narrow the request with the method's parameters, which `describe` gives.";

    fn run(self, link: &mut Link) -> Result<Reply> {
        let (session, has_params) = (link.session()?, !self.params.is_empty());
        let request = request::new(&self.method, self.params);
        match self.method.as_str() {
            Describe::NAME => Ok(view::methods(&session.send_as(request)?, has_params).into()),
            <Screenshot as Method>::NAME => {
                let shot = session.send_as(request)?;
                super::look::show(session, &shot)
            }
            _ => Ok(view::outline(&session.send(request)?).into()),
        }
    }
}
