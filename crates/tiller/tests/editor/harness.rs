//! A real editor on a scratch projects folder, with short ways to say what tests say most.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use base64::prelude::{BASE64_STANDARD, Engine as _};
use image::RgbaImage;
use serde_json::Value;
pub use serde_json::json;
use tempfile::TempDir;
use tiller_client::{Client, Launch};
use tiller_protocol::Error;

/// The id that stands for the composition itself at the end of a wire.
pub const PARENT: &str = "00000000-0000-0000-0000-000000000000";

/// A headless editor that draws at 160x90, and one connection to it.
pub struct Editor {
    pub client: Client,
    /// It comes before the folder so that it ends before that goes.
    pub process: tiller_client::Editor,
    launch: Launch,
    folder: TempDir,
}

impl Editor {
    /// With `_agentTests` open.
    pub fn start() -> Self {
        Self::start_with(|launch| launch)
    }

    /// With further arguments or environment.
    pub fn start_with(configure: impl FnOnce(Launch) -> Launch) -> Self {
        let folder = tempfile::Builder::new().prefix("tiller é ").tempdir().unwrap();
        let launch = Launch::new().exe(env!("CARGO_BIN_EXE_tiller")).journal(true);
        let launch = configure(launch.projects(folder.path().join("projects")).window(160, 90));
        let process = launch.start().unwrap();
        Self { client: process.connect().unwrap(), process, launch, folder }
    }

    /// Kills the editor as `kill -9` does, and starts another on the same projects.
    pub fn crash_and_restart(&mut self) {
        self.process.kill();
        self.process = self.start_another();
        self.client = self.connect();
    }

    /// A second editor on the same projects.
    pub fn start_another(&self) -> tiller_client::Editor {
        self.launch.start().unwrap()
    }

    /// A further connection.
    pub fn connect(&self) -> Client {
        self.process.connect().unwrap()
    }

    /// A path in the scratch folder, which holds `projects`.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Writes a file in the scratch folder, and the folders above it.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, content).unwrap();
        path
    }

    /// The result of a call that must succeed.
    #[track_caller]
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        match self.client.call_raw(method, params.clone()) {
            Ok(result) => result,
            Err(error) => {
                panic!("{method} {:.300}: {error}\n{}", params.to_string(), self.process.stderr())
            }
        }
    }

    /// The error of a call that must fail with this code.
    #[track_caller]
    pub fn fails(&mut self, method: &str, params: Value, code: &str) -> Error {
        match self.client.call_raw(method, params.clone()) {
            Err(tiller_client::Error::Protocol(error)) if error.code.as_str() == code => error,
            other => panic!("{method} {:.300}: expected {code}, got {other:?}", params.to_string()),
        }
    }

    /// Adds an operator under a custom name, with these inputs set. Returns its id.
    #[track_caller]
    pub fn add(&mut self, symbol: &str, name: &str, inputs: Value) -> String {
        let added =
            self.call("addOp", json!({"symbolName": symbol, "name": name, "inputs": inputs}));
        added["childId"].as_str().unwrap().to_owned()
    }

    /// Wires `"name"` or `"name.Output"` to `"name"` or `"name.Input"`, after any wires that are there.
    #[track_caller]
    pub fn wire(&mut self, source: &str, target: &str) -> Value {
        let ((source, output), (target, input)) = (split(source), split(target));
        let wire = json!({"sourceChildId": source, "sourceOutput": output, "targetChildId": target, "targetInput": input});
        self.call("dispatch", json!({"action": "Connect", "args": wire}))
    }

    /// Sets `"name.Input"`.
    #[track_caller]
    pub fn set(&mut self, input: &str, value: Value) -> Value {
        let (child, input) = split(input);
        self.call("setInput", json!({"childId": child, "inputName": input, "value": value}))
    }

    /// The value of `"name"` or `"name.Output"`.
    #[track_caller]
    pub fn output(&mut self, output: &str) -> Value {
        let (child, output) = split(output);
        self.call("getOutput", json!({"childId": child, "outputName": output}))["value"].take()
    }

    /// Keeps an operator in the output view.
    #[track_caller]
    pub fn pin(&mut self, child: &str) {
        self.call("pin", json!({"childId": child}));
    }

    /// Steps frames.
    #[track_caller]
    pub fn pump(&mut self, count: u32) {
        self.call("pumpFrames", json!({"count": count}));
    }

    /// Adds the mesh `cube`, wires it into `draw`, and pins that.
    #[track_caller]
    pub fn show_cube(&mut self) {
        self.add("CubeMesh", "cube", json!({}));
        self.add("DrawMesh", "draw", json!({}));
        self.wire("cube", "draw.Mesh");
        self.pin("draw");
    }

    /// The graph in focus.
    #[track_caller]
    pub fn graph(&mut self) -> Value {
        self.call("getGraphState", json!({}))
    }

    /// The picture that `screenshot` takes with these parameters.
    #[track_caller]
    pub fn picture(&mut self, params: Value) -> RgbaImage {
        let png = BASE64_STANDARD
            .decode(self.call("screenshot", params)["pngBase64"].as_str().unwrap())
            .unwrap();
        image::load_from_memory(&png).unwrap().into_rgba8()
    }

    /// Asks until the editor has noticed something by itself.
    #[track_caller]
    pub fn eventually(&mut self, holds: impl Fn(&mut Self) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !holds(self) {
            assert!(Instant::now() < deadline, "the change was never picked up");
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    /// The messages in the log from this level up.
    #[track_caller]
    pub fn log(&mut self, min_level: &str) -> Vec<String> {
        let tail = self.call("getLogTail", json!({"minLevel": min_level, "maxCount": 4096}));
        list(&tail["entries"])
            .iter()
            .map(|entry| entry["message"].as_str().unwrap().to_owned())
            .collect()
    }
}

fn split(slot: &str) -> (&str, Option<&str>) {
    slot.split_once('.').map_or((slot, None), |(child, slot)| (child, Some(slot)))
}

/// The elements of a JSON array.
#[track_caller]
pub fn list(array: &Value) -> &[Value] {
    array.as_array().unwrap_or_else(|| panic!("not an array: {array}"))
}

/// The colour in the middle of a picture.
pub fn centre(picture: &RgbaImage) -> [u8; 4] {
    picture.get_pixel(picture.width() / 2, picture.height() / 2).0
}

/// A path in the sample data beside the workspace. Where that is absent it reports a skip and gives `None`.
pub fn sample_data(name: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data").join(name);
    path.canonicalize()
        .inspect_err(|_| eprintln!("skipped: the sample data {name} is not there"))
        .ok()
}
