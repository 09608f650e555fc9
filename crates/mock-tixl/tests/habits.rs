//! The mock has the habits that its clients' tests count on, and the protocol's types read its replies.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;

use mock_tixl::{MockTixl, SETTLE_FRAMES};
use serde_json::{Value, json};
use tiller_protocol as protocol;

struct Session {
    stream: BufReader<TcpStream>,
    mock: MockTixl,
}

impl Session {
    fn open() -> Self {
        let mock = MockTixl::start().unwrap();
        let mut session = Self {
            stream: BufReader::new(TcpStream::connect(("127.0.0.1", mock.port())).unwrap()),
            mock,
        };
        session.ok(json!({ "method": "openProject", "name": "_agenttests" }));
        session
    }

    fn send(&mut self, lines: &str) -> Vec<Value> {
        self.stream.get_mut().write_all(lines.as_bytes()).unwrap();
        let replies = (&mut self.stream).lines().take(lines.lines().count());
        replies.map(|line| line.unwrap().parse().unwrap()).collect()
    }

    fn ok(&mut self, request: Value) -> Value {
        let reply = self.send(&format!("{request}\n")).remove(0);
        assert_eq!(reply["ok"], true, "{request} gave {reply}");
        reply["result"].clone()
    }

    fn code(&mut self, request: Value) -> Value {
        self.send(&format!("{request}\n"))[0]["error"]["code"].clone()
    }

    fn typed<M: protocol::Method>(&mut self, params: M) -> M::Reply {
        let request = protocol::RawJson::request(&params).unwrap().parse().unwrap();
        serde_json::from_value(self.ok(request)).unwrap()
    }

    fn add(&mut self, name: &str) -> Value {
        self.ok(json!({ "method": "addOp", "symbolName": name }))["childId"].clone()
    }

    fn set(&mut self, child: &Value, input: &str, value: Value) {
        self.ok(
            json!({ "method": "setInput", "childId": child, "inputName": input, "value": value }),
        );
    }

    fn pump(&mut self, count: u64) {
        self.ok(json!({ "method": "pumpFrames", "count": count }));
    }
}

#[test]
fn it_has_exactly_the_baseline_methods() {
    let mut session = Session::open();
    for method in protocol::METHODS {
        let known = session.code(json!({ "method": method.name })) != "UNKNOWN_METHOD";
        assert_eq!(known, method.origin == protocol::Origin::Baseline, "{}", method.name);
    }
}

#[test]
fn outputs_are_stale_until_selected_and_pumped() {
    let mut session = Session::open();
    let add = session.add("Add");
    session.set(&add, "input1", json!(2));
    let read = json!({ "method": "getOutput", "childId": add });
    session.pump(100);
    session.ok(json!({ "method": "select", "childId": add }));
    session.pump(SETTLE_FRAMES - 1);
    assert_eq!(session.ok(read.clone())["value"], 0.0);
    session.pump(1);
    assert_eq!(session.ok(read)["value"], 2.0);
    session.set(&add, "Input2", json!(3));
    assert_eq!(
        session.ok(json!({ "method": "getOutput", "childId": add, "update": true }))["value"],
        5.0
    );
}

#[test]
fn the_picture_lags_behind_edits() {
    let (mut session, folder) = (Session::open(), tempfile::tempdir().unwrap());
    let path = folder.path().join("shot.png");
    let centre = |session: &mut Session| {
        session.ok(json!({ "method": "screenshot", "path": path }));
        image::open(&path).unwrap().to_rgb8()[(160, 90)].0
    };
    let (mesh, draw) = (session.add("CubeMesh"), session.add("DrawMesh"));
    session.ok(json!({ "method": "connect", "sourceChildId": mesh, "targetChildId": draw }));
    session.ok(json!({ "method": "pin", "childId": draw }));
    assert_eq!(session.code(json!({ "method": "screenshot", "path": path })), "NO_OUTPUT");
    session.pump(SETTLE_FRAMES);
    session.set(&draw, "Color", json!({ "X": 1, "W": 1 }));
    assert_eq!(centre(&mut session), [255; 3]);
    session.pump(SETTLE_FRAMES);
    assert_eq!(centre(&mut session), [255, 0, 0]);
}

#[test]
fn mistakes_pass_in_silence_but_null_throws() {
    let mut session = Session::open();
    let sum =
        session.ok(json!({ "method": "addOp", "symbolName": "AddVec3", "name": "sum" }))["childId"]
            .clone();
    session.set(&sum, "Input1", json!([1, 2, 3]));
    session.ok(json!({ "method": "addOp", "symbolId": "11111111-1111-1111-1111-111111111111" }));
    let graph = session.typed(protocol::GetGraphState::default());
    assert_eq!(graph.children.len(), 1);
    assert_eq!(graph.children[0].inputs[0].value, json!({ "X": 0.0, "Y": 0.0, "Z": 0.0 }));
    assert_eq!(session.code(json!({ "method": "pin", "childId": "sum" })), "NOT_FOUND");
    assert_eq!(session.code(json!({ "method": "pumpFrames", "count": null })), "INTERNAL_ERROR");
    assert_eq!(session.code(json!({ "method": "addOp", "symbolName": "Twin" })), "AMBIGUOUS");
}

#[test]
fn wires_prepend_and_triggers_need_frames() {
    let mut session = Session::open();
    let [group, first, second, scene] =
        ["Group", "DrawMesh", "DrawMesh", "LoadGltfScene"].map(|name| session.add(name));
    for source in [&first, &second] {
        session.ok(json!({ "method": "connect", "sourceChildId": source, "targetChildId": group }));
    }
    assert_eq!(
        session.ok(json!({ "method": "getGraphState" }))["connections"][0]["sourceParentOrChildId"],
        second
    );

    session.ok(json!({ "method": "select", "childId": scene }));
    for frames_between in [false, false, true] {
        session.set(&scene, "TriggerUpdate", json!(false));
        if frames_between {
            session.pump(1);
        }
        session.set(&scene, "TriggerUpdate", json!(true));
        session.pump(1);
    }
    let log = session.typed(protocol::GetLogTail::default());
    assert_eq!(log.entries.iter().filter(|entry| entry.message == "Triggered").count(), 2);
}

#[test]
fn pipelined_requests_overtake_pumps() {
    let lines = [
        json!({ "id": 1, "method": "pumpFrames", "count": 5 }),
        json!({ "id": 2, "method": "pumpFrames" }),
    ];
    let replies = Session::open()
        .send(&format!("{}\n{}\n{{\"id\":3,\"method\":\"ping\"}}\n", lines[0], lines[1]));
    assert_eq!(replies.iter().map(|reply| &reply["id"]).collect::<Vec<_>>(), [3, 2, 1]);
}

#[test]
fn the_log_is_limited_before_it_is_filtered() {
    let mut session = Session::open();
    session.mock.log("Error", "old");
    session.mock.log("Info", "new");
    assert_eq!(
        session.ok(json!({ "method": "getLogTail", "minLevel": "error", "maxCount": 1 }))["entries"],
        json!([])
    );
}

#[test]
fn replies_without_tillers_additions_can_be_read() {
    let mut session = Session::open();
    assert_eq!(session.typed(protocol::GetVersion {}).product, None);
    assert_eq!(session.typed(protocol::Ping {}), protocol::Pong::default());
    assert_eq!(session.typed(protocol::GetContext {}).composition_name.unwrap(), "_agentTests");
    assert_eq!(session.typed(protocol::GetMetrics {}).resources, None);
    let added =
        session.typed(protocol::AddOp { symbol_name: Some("Add".into()), ..Default::default() });
    assert_eq!(added.command_id, None);
    assert!(!added.child_id.is_nil());
}
