//! The MCP server against an editor that drops the connection in the middle of a request.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::mpsc::{Receiver, channel};

use serde_json::{Value, json};

use crate::harness::{CUBE, Desk};
use crate::mcp_client::Mcp;

/// Hangs up the first time that it gets `fatal`, and gives every other request a bare result. Yields the methods it got.
fn flaky_editor(desk: &mut Desk, fatal: &'static str) -> Receiver<String> {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    desk.port = listener.local_addr().unwrap().port();
    let (seen, methods) = channel();
    std::thread::spawn(move || {
        let mut fatal = Some(fatal);
        for stream in listener.incoming().map(Result::unwrap) {
            for line in BufReader::new(&stream).lines().map_while(Result::ok) {
                let request: Value = serde_json::from_str(&line).unwrap();
                seen.send(request["method"].as_str().unwrap().to_owned()).unwrap();
                if fatal.take_if(|fatal| request["method"] == *fatal).is_some() {
                    break;
                }
                let reply = json!({"ok": true, "result": {"product": "flaky"}, "id": request["id"], "frame": 0, "playbackFrame": 0, "structureVersion": 0});
                writeln!(&stream, "{reply}").unwrap();
            }
        }
    });
    methods
}

#[test]
fn an_edit_of_unknown_fate_is_never_sent_again() {
    let mut desk = Desk::new();
    let methods = flaky_editor(&mut desk, "batch");
    let mut mcp = Mcp::start(&desk);
    let text = mcp.fails("edit", json!({"steps": CUBE}));
    assert!(text.contains("may or may not have run") && text.contains("not sent again"), "{text}");
    mcp.ok("read_graph", json!({}));
    assert_eq!(methods.try_iter().filter(|method| method == "batch").count(), 1);
}

#[test]
fn a_read_is_tried_again() {
    let mut desk = Desk::new();
    let methods = flaky_editor(&mut desk, "diagnose");
    assert_eq!(Mcp::start(&desk).ok("diagnose", json!({})), "no findings");
    assert_eq!(methods.try_iter().filter(|method| method == "diagnose").count(), 2);
}
