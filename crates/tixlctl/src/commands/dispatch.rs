//! `tixlctl dispatch`.

use anyhow::Result;
use serde_json::json;

use crate::context::Context;
use crate::input;

#[derive(clap::Args)]
pub struct Args {
    /// The edit: its method's name with a capital
    action: String,
    /// Its parameters as a JSON object, or @FILE, or - for standard input
    #[arg(value_name = "JSON")]
    args: Option<String>,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<()> {
        let args = input::object(self.args.as_deref())?;
        super::call::send(
            context,
            json!({"method": "dispatch", "action": self.action, "args": args}),
        )
    }
}
