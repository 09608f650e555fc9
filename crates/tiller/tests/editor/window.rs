//! A real window on a private X server, used with a real pointer while a client edits too.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tiller_client::Client;
use tiller_cue::{Runner, Target};

use crate::harness::{Editor, json, list};

const PATIENCE: Duration = Duration::from_secs(45);

/// Ends with the test.
struct Process(Child);

impl Process {
    /// Returns it with the first line that it prints.
    fn start(command: &mut Command) -> std::io::Result<(Self, String)> {
        let mut process = Self(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?);
        let mut line = String::new();
        BufReader::new(process.0.stdout.as_mut().unwrap()).read_line(&mut line)?;
        Ok((process, line.trim().to_owned()))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

struct Desk {
    client: Client,
    editor: Process,
    display: String,
    window: String,
    folder: tempfile::TempDir,
    _server: Process,
}

/// Starts `tiller` without `--headless`.
fn launch(projects: &std::path::Path, display: &str) -> (Process, Client) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tiller"));
    command
        .args(["--debug-server", "0", "--window", "1280x720", "--exit-with-stdin", "--projects"])
        .arg(projects);
    command
        .env("DISPLAY", display)
        .env("WINIT_X11_SCALE_FACTOR", "1")
        .env_remove("WAYLAND_DISPLAY");
    let (editor, line) = Process::start(&mut command).unwrap();
    let port = line.rsplit(':').next().unwrap().parse().unwrap();
    (editor, Client::connect_within(port, PATIENCE).unwrap())
}

impl Desk {
    fn new() -> Option<Self> {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            "1280x720x24",
            "-nolisten",
            "tcp",
            "-terminate",
            "5",
        ]);
        let Ok((server, number)) =
            Command::new("xdotool").arg("version").output().and_then(|_| Process::start(&mut xvfb))
        else {
            eprintln!("skipped: Xvfb and xdotool are not both installed");
            return None;
        };
        let (folder, display) = (tempfile::tempdir().unwrap(), format!(":{number}"));
        let (editor, client) = launch(folder.path(), &display);
        let mut desk =
            Self { client, editor, display, window: String::new(), folder, _server: server };
        // The title names the project once the first frame is there.
        desk.window = desk.xdotool("search --sync --name _agentTests");
        desk.xdotool(&format!("windowfocus --sync {}", desk.window));
        Some(desk)
    }

    fn xdotool(&self, words: &str) -> String {
        let output = Command::new("xdotool")
            .args(words.split(' '))
            .env("DISPLAY", &self.display)
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "xdotool {words}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    #[track_caller]
    fn call(&mut self, method: &str, params: Value) -> Value {
        self.client.call_raw(method, params).unwrap()
    }

    /// Asks until the reply gives something. Input reaches the editor by another way than requests do.
    #[track_caller]
    fn until<T>(&mut self, method: &str, find: impl Fn(&Value) -> Option<T>) -> T {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let reply = self.call(method, json!({}));
            if let Some(found) = find(&reply) {
                return found;
            }
            assert!(Instant::now() < deadline, "{method} still gives {reply}");
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    #[track_caller]
    fn until_graph(&mut self, holds: impl Fn(&Value) -> bool) {
        self.until("getGraphState", |graph| holds(graph).then_some(()));
    }

    #[track_caller]
    fn at(&mut self, name: &str) -> [i64; 2] {
        self.until("getUiState", |state| {
            let rect = &list(&state["widgets"])
                .iter()
                .find(|it| it["name"] == name && it["visible"] == true)?["rect"];
            let middle = |start: &str, size: &str| {
                (rect[start].as_f64().unwrap() + rect[size].as_f64().unwrap() / 2.0) as i64
            };
            Some([middle("x", "width"), middle("y", "height")])
        })
    }

    fn drag(&self, [x, y]: [i64; 2], [to_x, to_y]: [i64; 2]) {
        let halfway = format!("{} {}", (x + to_x) / 2, (y + to_y) / 2);
        self.xdotool(&format!(
            "mousemove {x} {y} mousedown 1 mousemove {halfway} mousemove {to_x} {to_y} mouseup 1"
        ));
    }
}

fn child<'a>(graph: &'a Value, symbol: &str) -> &'a Value {
    list(&graph["children"])
        .iter()
        .find(|child| child["symbolName"] == symbol)
        .unwrap_or(&Value::Null)
}

/// The children and wires, with each id replaced by its operator's place in the list.
fn without_ids(graph: &Value) -> String {
    let text = json!([graph["children"], graph["connections"]]).to_string();
    let ids = list(&graph["children"]).iter().map(|child| child["childId"].as_str().unwrap());
    ids.enumerate().fold(text, |text, (index, id)| text.replace(id, &index.to_string()))
}

#[test]
fn mouse_and_protocol_edits_interleave_and_the_recording_replays_headless() {
    let Some(mut desk) = Desk::new() else { return };
    let cue = desk.folder.path().join("session.cue");
    desk.call("startRecording", json!({"path": cue}));
    desk.call("addOp", json!({"symbolName": "CubeMesh", "name": "cube", "posX": 0, "posY": 0}));
    desk.call("setGraphView", json!({"centerX": 250, "centerY": 60, "scale": 1}));

    let [x, y] = desk.at("cube");
    desk.xdotool(&format!("mousemove {} {y} key Tab type drawmesh", x + 200));
    desk.xdotool("key Return");
    desk.until_graph(|graph| child(graph, "DrawMesh").is_object());
    let (from, to) = (desk.at("cube.Data"), desk.at("DrawMesh.Mesh"));
    desk.drag(from, to);
    desk.until_graph(|graph| list(&graph["connections"]).len() == 1);

    desk.call("setInput", json!({"childId": "cube", "inputName": "Scale", "value": 0.5}));
    desk.drag([x, y], [x + 40, y + 100]);
    desk.until_graph(|graph| child(graph, "CubeMesh")["posY"] == 100.0);

    let scale = |graph: &Value| child(graph, "CubeMesh")["inputs"][0]["value"].as_f64().unwrap();
    let [x, y] = desk.at("Scale");
    desk.drag([x, y], [x + 60, y]);
    desk.xdotool("key ctrl+d");
    desk.until_graph(|graph| list(&graph["children"]).len() == 3);
    assert!(scale(&desk.call("getGraphState", json!({}))) > 0.5);
    desk.call("undo", json!({}));
    desk.xdotool("key ctrl+z");
    desk.until_graph(|graph| scale(graph) == 0.5);
    desk.call("redo", json!({}));

    desk.xdotool("key ctrl+a key ctrl+x");
    desk.until_graph(|graph| list(&graph["children"]).is_empty());
    desk.xdotool("key ctrl+v");
    desk.until_graph(|graph| list(&graph["connections"]).len() == 1);
    desk.call("renameOp", json!({"childId": "cube", "name": "pasted"}));
    desk.call("stopRecording", json!({}));
    let recorded = desk.call("getGraphState", json!({}));

    let mut headless = Editor::start();
    let jobs = tiller_cue::select(&[cue], &[], None).unwrap();
    let outcomes = Runner::new(Target::Attached(headless.process.port())).run(&jobs, |_| {});
    assert!(
        outcomes[0].passed(),
        "{:?}",
        outcomes[0]
            .failures()
            .map(|(step, failure)| (&step.text, &failure.summary))
            .collect::<Vec<_>>()
    );
    assert_eq!(without_ids(&headless.graph()), without_ids(&recorded));
}

#[test]
fn methods_work_behind_a_dialog_and_with_the_window_hidden() {
    let Some(mut desk) = Desk::new() else { return };
    desk.xdotool("mousemove 300 200 key ctrl+n");
    desk.at("New name");
    let pointer = desk.xdotool("getmouselocation");
    for (name, is_hidden) in [("behind", false), ("hidden", true)] {
        if is_hidden {
            assert_eq!(desk.xdotool("getmouselocation"), pointer);
            desk.xdotool(&format!("windowunmap --sync {}", desk.window));
        }
        desk.call("addOp", json!({"symbolName": "CubeMesh", "name": name}));
        desk.call("pin", json!({"childId": name}));
        desk.call("pumpFrames", json!({"count": 3}));
        desk.call("focusGraphView", json!({"all": true, "smooth": true}));
        desk.at(name);
        for target in ["output", "ui"] {
            assert_eq!(
                desk.call("screenshot", json!({"target": target, "width": 64}))["height"],
                36
            );
        }
    }
    assert_eq!(desk.call("getLogTail", json!({"minLevel": "warning"}))["entries"], json!([]));
    desk.call("shutdown", json!({}));
    assert!(desk.editor.0.wait().unwrap().success());
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_a_debug_server_goes_headless() {
    let folder = tempfile::tempdir().unwrap();
    let (_editor, mut client) = launch(folder.path(), "");
    assert_eq!(client.call_raw("getContext", json!({})).unwrap()["hasOpenProject"], true);
}
