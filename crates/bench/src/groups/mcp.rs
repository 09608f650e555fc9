//! The MCP server, as an agent's client drives it.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::bench::Bench;
use crate::graph::{cube, set};
use crate::process::Process;
use crate::rig::{Rig, SHOWN, items};
use crate::timing::{median, timed};

pub fn run(bench: &mut Bench) -> Result<()> {
    let mut rig = bench.editor()?;
    rig.show(&cube())?;
    let start = median(|_| Ok(timed(|| Server::start(bench, &rig))?.1))?;
    bench.record_time("Start and `initialize`", start);

    let mut server = Server::start(bench, &rig)?;
    let (listing, _) = server.request("tools/list", json!({}))?;
    bench.record_time("`tools/list`", median(|_| Ok(server.request("tools/list", json!({}))?.1))?);
    for tool in items(&listing["tools"]).iter().filter_map(|tool| tool["name"].as_str()) {
        let time = median(|round| {
            let call = calls(round).into_iter().find(|(name, ..)| *name == tool);
            let (_, arguments, expected) =
                call.with_context(|| format!("the tool {tool} has no timing"))?;
            server.call(tool, &arguments, expected)
        })?;
        bench.record_time(format!("`{tool}`"), time);
    }
    let edit_and_look = median(|round| {
        let step = set(SHOWN, "Color", ["#ff0000", "#00ff00"][round % 2]);
        server.call("edit", &json!({"steps": [step], "show": SHOWN, "look": true}), "image/png")
    })?;
    bench.record_time("`edit` with its picture", edit_and_look);
    Ok(())
}

/// For each tool, its arguments and what its reply must contain.
fn calls(round: usize) -> Vec<(&'static str, Value, &'static str)> {
    let shader = "@fragment fn main() -> @location(0) vec4f { return vec4f(1.0); }";
    vec![
        ("project", json!({"action": "list"}), "_agentTests"),
        ("find_operators", json!({"query": "blur"}), "Blur"),
        ("edit", json!({"steps": [set(SHOWN, "Color", [1, round % 2, 0, 1])]}), ""),
        ("undo", json!({"redo": round % 2 == 1}), ""),
        ("read_graph", json!({}), "CubeMesh"),
        ("look", json!({}), "image/png"),
        ("sheet", json!({"endSecs": 3, "count": 12}), "image/"),
        ("diagnose", json!({}), ""),
        ("logs", json!({"all": true, "maxCount": 20}), ""),
        ("time", json!({"timeInSecs": 1.5}), "1.5"),
        ("write_operator", json!({"file": "White.wgsl", "source": shader}), "White"),
        (
            "run_cue",
            json!({"text": json!({"method": "getVersion", "expect": {"product": "tiller"}}).to_string()}),
            "1",
        ),
        (
            "export",
            json!({"path": "cube.gif", "durationSecs": 0.2, "width": 320, "height": 180}),
            "cube.gif",
        ),
        ("call", json!({"method": "getVersion"}), "tiller"),
    ]
}

struct Server {
    process: Process,
    requests: u64,
}

impl Server {
    fn start(bench: &Bench, rig: &Rig) -> Result<Self> {
        let mut command = bench.tixlctl(&rig.folder);
        command
            .args(["mcp", "--port", &rig.client.port().to_string(), "--projects"])
            .arg(&rig.folder);
        let mut server = Self { process: Process::start(&mut command)?, requests: 0 };
        let client = json!({"name": "tiller-bench", "version": env!("CARGO_PKG_VERSION")});
        server.request(
            "initialize",
            json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}),
        )?;
        server
            .process
            .write_line(json!({"jsonrpc": "2.0", "method": "notifications/initialized"}))?;
        Ok(server)
    }

    fn request(&mut self, method: &str, params: Value) -> Result<(Value, Duration)> {
        self.requests += 1;
        let request =
            json!({"jsonrpc": "2.0", "id": self.requests, "method": method, "params": params});
        let (line, time) =
            timed(|| self.process.write_line(&request).and_then(|()| self.process.read_line()))?;
        let mut reply: Value = serde_json::from_str(&line)?;
        ensure!(
            reply["result"].is_object() && reply["result"]["isError"] != true,
            "{request} gave {line:.1000}"
        );
        Ok((reply["result"].take(), time))
    }

    fn call(&mut self, tool: &str, arguments: &Value, expected: &str) -> Result<Duration> {
        let (result, time) =
            self.request("tools/call", json!({"name": tool, "arguments": arguments}))?;
        let content = result["content"].to_string();
        ensure!(content.contains(expected), "{tool} gave {content:.1000}, without {expected}");
        Ok(time)
    }
}
