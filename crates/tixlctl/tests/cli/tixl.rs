//! The command line and the MCP server against a server with TiXL's habits: ids only, stale until pumped.

use mock_tixl::MockTixl;
use serde_json::json;

use crate::harness::Desk;
use crate::mcp_client::Mcp;

fn tixl() -> (MockTixl, Desk) {
    let (mock, mut desk) = (MockTixl::start().unwrap(), Desk::new());
    desk.port = mock.port();
    desk.ok(&["open", "_agentTests"]);
    (mock, desk)
}

#[test]
fn names_and_short_values_work_and_the_picture_is_never_stale() {
    let (_mock, desk) = tixl();
    desk.ok(&["add", "CubeMesh", "Scale=2", "--name", "cube"]);
    desk.ok(&["dispatch", "AddOp", r#"{"symbol":"DrawMesh","name":"draw"}"#]);
    desk.ok(&["connect", "cube", "draw.Mesh"]);
    desk.ok(&["pin", "draw"]);
    for (colour, expected) in [("#ff0000", [255, 0, 0]), ("0,0,1,1", [0, 0, 255])] {
        desk.ok(&["set", "draw.Color", colour]);
        desk.ok(&["shot", "new folder/shot.png"]);
        assert_eq!(desk.centre("new folder/shot.png"), expected);
    }
    desk.run(&["graph", "--depth", "1"])
        .exits(0)
        .says("cube = CubeMesh Scale=2\ndraw = DrawMesh Mesh<-cube Color=[0,0,1,1]");
    desk.ok(&["pump", "3"]);
    desk.run(&["reload", "_agentTests"]).exits(0).says("reloaded");
}

#[test]
fn outputs_are_fresh_and_new_wires_go_last() {
    let (_mock, desk) = tixl();
    desk.ok(&["add", "Add", "Input1=2", "Input2=0.5", "--name", "sum"]);
    assert_eq!(desk.json(&["output", "sum"])["value"], 2.5);
    for (symbol, name) in [("Group", "all"), ("DrawMesh", "first"), ("DrawMesh", "second")] {
        desk.ok(&["add", symbol, "--name", name]);
    }
    desk.ok(&["connect", "first", "all"]);
    desk.ok(&["dispatch", "Connect", r#"{"sourceChildId":"second","targetChildId":"all"}"#]);
    desk.run(&["graph"]).says("Commands<-first,second");
    for cube in ["old", "new"] {
        desk.ok(&["add", "CubeMesh", "--name", cube]);
        desk.ok(&["connect", cube, "first.Mesh"]);
    }
    desk.run(&["graph"]).says("Mesh<-new");
}

#[test]
fn a_failed_batch_is_undone() {
    let (_mock, desk) = tixl();
    let steps = br#"{"method":"addOp","symbolName":"Add","name":"a","inputs":{"Input1":1}}
                    {"method":"setInput","childId":"a","inputName":"Input3","value":1}"#;
    desk.run_with_input(&["batch"], steps).exits(1).says("input:2: request 1").says("Did you mean");
    desk.run(&["graph"]).says("0 operators");
}

#[test]
fn false_successes_become_errors() {
    let (_mock, desk) = tixl();
    desk.ok(&["add", "AddVec3", "--name", "sum"]);
    desk.run(&["set", "sum.Input1", "1,2"]).exits(1).says("3 numbers");
    desk.run(&["add", "11111111-2222-4333-8444-555555555555"]).exits(1).says("NOT_FOUND");
    desk.run(&["call", "pumpFrames", r#"{"cuont":2}"#]).exits(1).says("'count'");
    assert_eq!(desk.json(&["call", "setTime", r#"{"seconds":3}"#])["timeInSecs"], 3.0);
}

#[test]
fn what_tixl_lacks_is_named() {
    let (_mock, desk) = tixl();
    desk.ok(&["add", "Add", "--name", "sum"]);
    desk.run(&["diagnose"]).exits(1).says("lacks the method 'diagnose'");
    desk.run(&["disconnect", "sum"]).exits(1).says("lacks the method 'disconnect'");
    desk.run(&["shot", "a.png", "--fit"]).exits(1).says("lacks the parameter 'fit'");
    desk.run(&["shot", "a.png", "--target", "ui"]).exits(1).says("lacks the target 'ui'");
    desk.run(&["logs", "--command", "1"]).exits(1).says("lacks the parameter 'commandId'");
}

#[test]
fn old_errors_are_found_and_an_overflow_is_reported() {
    let (mock, desk) = tixl();
    mock.log("Error", "the old fault");
    (0..500).for_each(|_| mock.log("Debug", "noise"));
    desk.run(&["call", "getLogTail", r#"{"minLevel":"error"}"#]).says("the old fault");
    desk.run(&["logs", "--since-last", "--min-level", "warn"]).exits(0).says("the old fault");
    assert_eq!(desk.ok(&["logs", "--since-last"]), "");

    (0..4100).for_each(|_| mock.log("Debug", "noise"));
    desk.run(&["logs", "--since-last", "--min-level", "warn"])
        .exits(0)
        .says("overflowed: 4 entries");
}

#[test]
fn a_sheet_leaves_the_clock_and_the_values_as_they_were() {
    let (_mock, desk) = tixl();
    desk.run_with_input(&["batch"], crate::harness::CUBE.as_bytes()).exits(0);
    desk.ok(&["pin", "draw"]);
    desk.ok(&["time", "1"]);
    let before = desk.ok(&["graph"]);
    desk.ok(&["sheet", "times.png", "--count", "2"]);
    assert_eq!(
        desk.json(&[
            "sheet",
            "tints.png",
            "--input",
            "draw.Color",
            "--values",
            "#ff0000",
            "#00ff00"
        ])["allAlike"],
        false
    );
    assert_eq!(
        (desk.ok(&["graph"]), desk.json(&["time"])["timeInSecs"].take()),
        (before, json!(1.0))
    );
}

#[test]
fn mcp_edits_and_looks() {
    let (_mock, desk) = tixl();
    let mut mcp = Mcp::start(&desk);
    mcp.ok("edit", json!({"steps": crate::harness::CUBE, "show": "draw"}));
    let steps = json!([{"method": "setInput", "childId": "draw", "inputName": "Color", "value": "[0, 1, 0, 1]"}]);
    let picture = mcp.tool("edit", json!({"steps": steps, "look": true})).picture.unwrap();
    assert_eq!(picture.get_pixel(picture.width() / 2, picture.height() / 2).0, [0, 255, 0]);
    assert!(mcp.ok("read_graph", json!({})).contains("draw = DrawMesh Mesh<-cube"));
    assert!(
        mcp.fails("find_operators", json!({"query": "blur"}))
            .contains("lacks the method 'listSymbols'")
    );
}

#[test]
fn a_batch_reads_the_graph_a_few_times_however_long_it_is() {
    let (mock, desk) = tixl();
    let mut steps = vec![json!({"method": "addOp", "symbolName": "Group", "name": "all"})];
    for name in (0..20).map(|index| format!("d{index}")) {
        steps.extend([
            json!({"method": "addOp", "symbolName": "DrawMesh", "name": name, "inputs": {"Color": "#ff0000"}}),
            json!({"method": "connect", "sourceChildId": name, "targetChildId": "all"}),
        ]);
    }
    desk.run_with_input(&["batch"], json!(steps).to_string().as_bytes()).exits(0);
    let reads = mock.requests().iter().filter(|it| it["method"] == "getGraphState").count();
    assert!(reads <= 3, "{reads}");
    let order: Vec<_> = (0..20).map(|index| format!("d{index}")).collect();
    desk.run(&["graph"]).says(&format!("Commands<-{}", order.join(",")));

    let steps = br##"{"method":"setInput","childId":"d0","inputName":"Color","value":"#00ff00"}
        {"method":"deleteOp","childId":"d0"}
        {"method":"connect","sourceChildId":"d1","targetChildId":"all"}"##;
    desk.run_with_input(&["batch"], steps).exits(0);
    desk.run(&["graph"]).says("d18,d19,d1");
}
