//! The example works as `docs/embedding.md` says, through the client that `tixlctl` uses.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use serde_json::json;
use tiller_client::{Client, Session};
use tiller_cue::{Runner, Target, report, select};

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

fn start() -> (Running, u16) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_bridge-example"));
    let mut program =
        Running(command.env("TIXL_DEBUG_PORT", "0").stdout(Stdio::piped()).spawn().unwrap());
    let greeting =
        BufReader::new(program.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let port = greeting.strip_prefix("listening on 127.0.0.1:").unwrap().parse().unwrap();
    (program, port)
}

#[test]
fn cues_play_on_it() {
    let (_program, port) = start();
    let cue = tempfile::NamedTempFile::new().unwrap();
    let steps = r#"{"snapshot": "before"}
        {"method": "add", "amount": 2, "expect": {"total": 2}}
        {"logs": {"require": "adding 2", "errors": 0}, "since": "before"}
        {"picture": {"black": false}}"#;
    std::fs::write(&cue, steps).unwrap();
    let jobs = select(&[cue.path().into()], &[], None).unwrap();
    let text = report::cue_text(&Runner::new(Target::Attached(port)).run(&jobs, |_| {})[0], false);
    assert!(
        text.contains("2 passed, 1 failed") && text.contains(":4: screenshot failed"),
        "{text}"
    );
}

#[test]
fn it_serves_its_own_method_and_the_common_ones() {
    let (_program, port) = start();
    let mut session = Session::new(Client::connect(port).unwrap());
    let mut call = |request| session.send(request).unwrap();

    let before = call(json!({ "method": "add", "amount": 2 }));
    call(json!({ "method": "pumpFrames", "count": 3 }));
    let after = call(json!({ "method": "add", "amount": "0.5" }));
    assert_eq!(after["total"], 2.5);
    assert!(after["frame"].as_u64().unwrap() >= before["frame"].as_u64().unwrap() + 3);

    assert_eq!(call(json!({ "method": "getLogTail" }))["entries"][1]["message"], "adding 0.5");
    let methods = json!(["ping", "getVersion", "getLogTail", "describe", "pumpFrames", "add"]);
    assert_eq!(call(json!({ "method": "getVersion" }))["methods"], methods);
    let add = &call(json!({ "method": "describe", "name": "add" }))["methods"][0];
    assert_eq!(add["description"], "Adds to the total.");
    assert_eq!(
        add["params"]["properties"]["amount"],
        json!({ "description": "How much.", "type": "number" })
    );
}

#[test]
fn the_guide_shows_this_very_program() {
    let guide = include_str!("../../../docs/embedding.md").replace('\r', "");
    assert!(guide.contains(&include_str!("../src/main.rs").replace('\r', "")));
}
