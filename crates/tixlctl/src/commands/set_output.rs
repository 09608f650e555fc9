//! `tixlctl set-output`.

use anyhow::Result;
use serde_json::json;
use tiller_client::{Error, Session, request};
use tiller_protocol::{
    self as protocol, AddOutput, Connect, GetContext, GetGraphState, GetSymbol, GraphState,
    OutputInfo, RemoveOutput,
};
use uuid::Uuid;

use crate::context::Context;

#[derive(clap::Args)]
#[command(
    after_help = "The wire goes to the first output of the graph in focus, which is made if there is none."
)]
pub struct Args {
    /// The operator, and after a dot its output [default: the first]
    #[arg(value_name = "OPERATOR[.OUTPUT]")]
    source: String,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<()> {
        context.with_session(|session| {
            let (operator, output) = match self.source.rsplit_once('.') {
                Some((operator, output)) => (operator, Some(output)),
                None => (&*self.source, None),
            };
            let child_ids = Some(vec![operator.to_owned()]);
            let graph = session.call(&GetGraphState { child_ids, ..Default::default() })?;
            let source = find_output(session, &graph, operator, output)?;
            let is_root =
                session.call(&GetContext {})?.composition_path.is_some_and(|path| path.is_empty());
            let name = graph.outputs.first().map_or("Output", |output| &output.name).to_owned();

            let mut steps = Vec::new();
            // No wire leaves the root's output, so it can change its type at no loss.
            let is_replaced =
                is_root && matches!(&graph.outputs[..], [only] if only.r#type != source.r#type);
            if is_replaced {
                steps.push(request::of(&RemoveOutput { name: name.clone(), composition_id: None }));
            }
            if is_replaced || graph.outputs.is_empty() {
                steps.push(request::of(&AddOutput {
                    name: name.clone(),
                    r#type: source.r#type,
                    ..Default::default()
                }));
            }
            steps.push(request::of(&Connect {
                source_child_id: operator.into(),
                source_output: Some(source.id.to_string()),
                target_child_id: Uuid::nil().to_string(),
                ..Default::default()
            }));
            let result = session.send(json!({"method": "batch", "requests": steps}))?;
            context.report(&result, |_| {
                Ok(format!("{}: {name}<-{operator}.{}", graph.symbol_name, source.name))
            })
        })
    }
}

/// An output of the one operator that `graph` was read for.
fn find_output(
    session: &mut Session,
    graph: &GraphState,
    operator: &str,
    name: Option<&str>,
) -> Result<OutputInfo, Error> {
    let outputs = match graph.children.first().map(|child| child.symbol_id.to_string()) {
        Some(id) => session.call(&GetSymbol { symbol_id: Some(id), symbol_name: None })?.outputs,
        None => Vec::new(),
    };
    let found =
        outputs.iter().find(|it| name.is_none_or(|name| it.name.eq_ignore_ascii_case(name)));
    found.cloned().ok_or_else(|| {
        let hint = protocol::hint(name.unwrap_or_default(), outputs.iter().map(|it| &*it.name));
        protocol::Error::not_found(format!("{operator} has no such output{hint}")).into()
    })
}
