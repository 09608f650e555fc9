//! The MCP server. The protocol runs on one thread and the tools on another, so a slow tool never delays a ping.

mod link;
mod reply;
mod schema;
mod tools;

use std::sync::mpsc;
use std::time::Duration;

use anyhow::Result;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, Implementation, JsonObject,
    ListToolsResult, PaginatedRequestParams, ServerCapabilities, ServerConfig,
};
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use tiller_client::Launch;
use tiller_protocol::did_you_mean;
use tokio::sync::oneshot;

use self::link::Link;
use self::tools::{Entry, TOOLS};
use crate::context::Context;

/// How long the end waits for a running tool. An editor that we launched also ends by itself once we are gone.
const EXIT_GRACE: Duration = Duration::from_secs(3);

struct Call {
    tool: &'static Entry,
    arguments: JsonObject,
    request: RequestContext<RoleServer>,
    answer: oneshot::Sender<CallToolResult>,
}

struct Server {
    calls: mpsc::Sender<Call>,
}

/// Serves until the client closes standard input. `launch` starts an editor if none answers on the port.
pub fn serve(context: Context, launch: Launch) -> Result<()> {
    let (calls, queue) = mpsc::channel::<Call>();
    let (finished, has_finished) = mpsc::channel::<()>();
    std::thread::spawn(move || {
        let mut link = Link::new(context, launch);
        for call in queue.into_iter().filter(|call| !call.request.ct.is_cancelled()) {
            // Nobody listens if the client has gone meanwhile.
            let _ = call.answer.send(call.tool.call(&mut link, call.arguments));
        }
        drop((link, finished));
    });
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    let outcome = runtime.block_on(async {
        match (Server { calls }).serve(rmcp::transport::stdio()).await {
            Ok(service) => Ok(service.waiting().await.map(drop)?),
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(error) => Err(error.into()),
        }
    });
    runtime.shutdown_background();
    let _ = has_finished.recv_timeout(EXIT_GRACE);
    outcome
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("tixlctl", env!("CARGO_PKG_VERSION")))
            .with_instructions(include_str!("guide.md"))
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(TOOLS.iter().map(Entry::listing).collect()))
    }

    async fn call_tool(
        &self,
        params: CallToolRequestParams,
        request: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let tool = TOOLS.iter().find(|tool| tool.name == params.name).ok_or_else(|| {
            let hint = did_you_mean(&params.name, TOOLS.iter().map(|tool| tool.name));
            ErrorData::invalid_params(format!("No tool '{:.80}'.{hint}", params.name), None)
        })?;
        let (answer, answered) = oneshot::channel();
        // A call that is never run drops its sender, which is reported below.
        let _ = self.calls.send(Call {
            tool,
            arguments: params.arguments.unwrap_or_default(),
            request,
            answer,
        });
        answered
            .await
            .map(Into::into)
            .map_err(|_| ErrorData::internal_error("The call was dropped.", None))
    }
}
