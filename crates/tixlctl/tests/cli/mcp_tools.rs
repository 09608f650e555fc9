//! The MCP tools against a real editor.

use serde_json::json;

use crate::harness::{CUBE, Desk};
use crate::mcp_client::Mcp;

#[test]
fn vectors_in_text_are_understood_and_text_stays_text() {
    let desk = Desk::with_editor();
    let mut mcp = Mcp::start(&desk);
    let steps = json!([
        {"method": "addOp", "symbolName": "CubeMesh", "name": "cube", "inputs": "{\"Scale\": \"0.5\"}"},
        {"method": "setInput", "childId": "cube", "inputName": "Center", "value": "[1, 2, 3]"},
        {"method": "addOp", "symbolName": "String", "name": "list", "inputs": {"InputString": "[1, 2, 3]"}},
        {"method": "addOp", "symbolName": "String", "name": "number", "inputs": {"InputString": "0.50"}},
    ]);
    mcp.ok("edit", json!({"steps": steps}));
    let graph = mcp.ok("read_graph", json!({}));
    for part in ["Scale=0.5 Center=[1,2,3]", r#"InputString="[1, 2, 3]""#, r#"InputString="0.50""#]
    {
        assert!(graph.contains(part), "{graph}");
    }
}

#[test]
fn an_edit_reports_its_warnings_and_only_a_failed_one_is_an_error() {
    let desk = Desk::with_editor();
    let mut mcp = Mcp::start(&desk);
    let image = json!({"method": "addOp", "symbolName": "LoadImage", "name": "image", "inputs": {"Path": "absent.png"}});
    assert!(mcp.ok("edit", json!({"steps": [image]})).contains("absent.png"));
    assert!(mcp.ok("edit", json!({"steps": CUBE, "show": "drow"})).contains("but then: NOT_FOUND"));
    let failure =
        mcp.fails("edit", json!({"steps": [image, {"method": "deleteOp", "childId": "nobody"}]}));
    assert!(failure.contains("nothing changed, because step 1 failed"), "{failure}");
    mcp.ok("undo", json!({}));
    mcp.ok("undo", json!({}));
    assert!(mcp.fails("undo", json!({})).contains("nothing to undo"));
}

#[test]
fn replies_and_pictures_are_bounded_and_say_so() {
    let desk = Desk::with_cube();
    let mut mcp = Mcp::start(&desk);
    let wide = mcp.tool("look", json!({"width": 2560, "height": 64}));
    assert!(wide.text.contains("scaled down"), "{}", wide.text);
    assert_eq!(wide.picture.unwrap().dimensions(), (1280, 32));
    assert!(mcp.tool("call", json!({"method": "screenshot"})).picture.is_some());

    mcp.ok("edit", json!({"steps": vec![json!({"method": "addOp", "symbolName": "Add"}); 1000]}));
    let graph = mcp.ok("read_graph", json!({}));
    assert!(
        graph.len() < 12_500
            && graph.contains("1002 operators")
            && graph.contains("left out. Read a part"),
        "{graph}"
    );
}

#[test]
fn it_finds_a_restarted_editor_and_leaves_it_running() {
    let mut desk = Desk::with_cube();
    let mut mcp = Mcp::start(&desk);
    mcp.ok("read_graph", json!({}));
    desk.launch();
    let text = mcp.ok("edit", json!({"steps": CUBE}));
    assert!(text.contains("has restarted") && text.contains("applied 3 steps"), "{text}");
    drop(mcp);
    desk.run(&["graph"]).says("2 operators");
}

#[test]
fn an_editor_that_it_launched_comes_back_with_its_work_and_ends_with_it() {
    let mut desk = Desk::new();
    desk.port = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let mut mcp = Mcp::start(&desk);
    assert!(
        mcp.ok("project", json!({"action": "new", "name": "Sting"}))
            .contains("Started a headless editor")
    );
    mcp.ok("edit", json!({"steps": CUBE}));
    desk.ok(&["stop"]);
    let graph = mcp.ok("read_graph", json!({}));
    assert!(graph.contains("has restarted") && graph.contains("Sting: 2 operators"), "{graph}");
    drop(mcp);
    desk.run(&["ping"]).exits(3).says("no editor is running");
}

#[test]
fn operators_are_written_broken_and_mended() {
    let desk = Desk::with_editor();
    let mut mcp = Mcp::start(&desk);
    for file in ["Mine.wgsl", "Script.luau"] {
        let template = mcp.ok("write_operator", json!({"file": file}));
        assert!(
            mcp.fails("write_operator", json!({"file": file, "source": "\n???"}))
                .contains(&format!("{file}:2:"))
        );
        assert!(
            mcp.ok("write_operator", json!({"file": file, "source": template})).contains("  out ")
        );
    }
    mcp.fails("write_operator", json!({"file": "../Out.wgsl", "source": ""}));
}

#[test]
fn cues_run_and_exports_finish() {
    let desk = Desk::with_cube();
    let mut mcp = Mcp::start(&desk);
    let cue = |black| {
        format!(
            "{{\"method\":\"openProject\",\"name\":\"_agentTests\"}}\n{{\"show\":{{\"op\":\"DrawMesh\",\"Mesh\":{{\"op\":\"CubeMesh\"}}}}}}\n{{\"picture\":{{\"black\":{black}}},\"size\":[64,36]}}"
        )
    };
    mcp.ok("run_cue", json!({"text": cue(false)}));
    assert!(mcp.fails("run_cue", json!({"text": cue(true)})).contains("text.cue:3"));
    assert!(
        mcp.ok("export", json!({"path": "out.gif", "durationSecs": 0.5, "fps": 10}))
            .contains("5 of 5 frames")
    );
    assert!(desk.path("out.gif").exists());

    let steps = json!([
        {"method": "setKeyframe", "childId": "cube", "inputName": "Scale", "timeInSecs": 3, "value": 1},
        {"method": "addOp", "symbolName": "LoadImage", "name": "lost", "inputs": {"Path": "lost.png"}},
        {"method": "addOp", "symbolName": "Layer2d", "name": "layer"},
        {"method": "addOp", "symbolName": "Group", "name": "both"},
        {"method": "connect", "sourceChildId": "lost", "targetChildId": "layer"},
        {"method": "connect", "sourceChildId": "layer", "targetChildId": "both"},
        {"method": "connect", "sourceChildId": "draw", "targetChildId": "both"}
    ]);
    mcp.ok("edit", json!({"steps": steps, "show": "both"}));
    let reply = mcp.ok("export", json!({"path": "keys.gif", "startSecs": 1, "fps": 1}));
    assert!(reply.contains("2 of 2 frames") && reply.contains("lost.png"), "{reply}");
}
