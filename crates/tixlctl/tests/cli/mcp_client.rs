//! A bare MCP client over `tixlctl mcp`'s standard streams.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::harness::Desk;

pub struct Mcp {
    pub process: Child,
    output: BufReader<ChildStdout>,
    /// The result of `initialize`.
    pub greeting: Value,
}

/// A tool's result.
pub struct Answer {
    pub text: String,
    pub picture: Option<image::RgbImage>,
    pub is_error: bool,
}

impl Mcp {
    pub fn start(desk: &Desk) -> Self {
        let mut command = desk.command(&["mcp", "--projects", "projects"]);
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut mcp = Self {
            output: BufReader::new(process.stdout.take().unwrap()),
            process,
            greeting: Value::Null,
        };
        let client = json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}});
        mcp.greeting = mcp.request("initialize", client);
        mcp.write(json!({"jsonrpc": "2.0", "method": "notifications/initialized"}));
        mcp
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.write(json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}));
        let mut line = String::new();
        self.output.read_line(&mut line).unwrap();
        let mut reply: Value = serde_json::from_str(&line).unwrap();
        assert!(reply["error"].is_null(), "{reply}");
        reply["result"].take()
    }

    pub fn tool(&mut self, name: &str, arguments: Value) -> Answer {
        let result = self.request("tools/call", json!({"name": name, "arguments": arguments}));
        let decode = |data| {
            image::load_from_memory(&BASE64_STANDARD.decode(data).unwrap()).unwrap().into_rgb8()
        };
        Answer {
            text: result["content"][0]["text"].as_str().unwrap().to_owned(),
            picture: result["content"][1]["data"].as_str().map(decode),
            is_error: result["isError"] == true,
        }
    }

    /// The text of a call that must succeed.
    #[track_caller]
    pub fn ok(&mut self, name: &str, arguments: Value) -> String {
        let answer = self.tool(name, arguments);
        assert!(!answer.is_error, "{}", answer.text);
        answer.text
    }

    /// The text of a call that must fail.
    #[track_caller]
    pub fn fails(&mut self, name: &str, arguments: Value) -> String {
        let answer = self.tool(name, arguments);
        assert!(answer.is_error, "{}", answer.text);
        answer.text
    }

    fn write(&mut self, message: Value) {
        writeln!(self.process.stdin.as_mut().unwrap(), "{message}").unwrap();
    }
}

impl Drop for Mcp {
    /// Waiting closes standard input, which ends the server.
    fn drop(&mut self) {
        self.process.wait().unwrap();
    }
}
