//! One input of one operator, given a value that holds at every time.

use std::str::FromStr;

use serde_json::{Value, json};
use tiller_client::{Error, Session};
use tiller_protocol::ErrorCode;

use crate::failure::Usage;

/// An input, written `OPERATOR.INPUT`.
#[derive(Clone)]
pub struct Slot {
    pub operator: String,
    pub input: String,
}

impl FromStr for Slot {
    type Err = Usage;

    fn from_str(text: &str) -> Result<Self, Usage> {
        let (operator, input) = text
            .rsplit_once('.')
            .ok_or_else(|| Usage(format!("'{text}' is not OPERATOR.INPUT")))?;
        Ok(Self { operator: operator.into(), input: input.into() })
    }
}

impl Slot {
    /// The requests that take away its keyframes and wires, which would hide a value. TiXL has none for that.
    pub fn clearing(&self, session: &mut Session) -> Result<Vec<Value>, Error> {
        if session.is_tixl()? {
            return Ok(Vec::new());
        }
        let Self { operator, input } = self;
        let reset = json!({"method": "resetInput", "childId": operator, "inputName": input});
        let unwire =
            json!({"method": "disconnect", "targetChildId": operator, "targetInput": input});
        match session.send(json!({"method": "batch", "requests": [unwire], "dryRun": true})) {
            Ok(_) => Ok(vec![reset, unwire]),
            Err(Error::Protocol(error)) if error.code == ErrorCode::NotFound => Ok(vec![reset]),
            Err(error) => Err(error),
        }
    }

    /// The request that sets it.
    pub fn setting(&self, value: &Value) -> Value {
        json!({"method": "setInput", "childId": self.operator, "inputName": self.input, "value": value})
    }
}
