//! A scratch folder in which to run `tixlctl`, with an editor of its own if the test wants one.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;
use tiller_client::{Editor, Launch};

/// A batch that draws a cube: the operators `cube` and `draw`.
pub const CUBE: &str = r#"[
    {"method": "addOp", "symbolName": "CubeMesh", "name": "cube"},
    {"method": "addOp", "symbolName": "DrawMesh", "name": "draw"},
    {"method": "connect", "sourceChildId": "cube", "targetChildId": "draw", "targetInput": "Mesh"}
]"#;

/// The editor, which the workspace builds beside `tixlctl`.
pub fn tiller_exe() -> PathBuf {
    let exe = Path::new(env!("CARGO_BIN_EXE_tixlctl"))
        .with_file_name(format!("tiller{}", std::env::consts::EXE_SUFFIX));
    assert!(exe.exists(), "build the editor first: cargo build -p tiller");
    exe
}

/// A working directory and a home of its own, so that no test touches the user's files or editor.
pub struct Desk {
    /// The editor, unless the test has none. It comes first so that it ends before its folder goes.
    pub editor: Option<Editor>,
    /// The port that `tixlctl` is pointed at. Nothing can listen on 0.
    pub port: u16,
    folder: TempDir,
}

impl Desk {
    /// With no editor.
    pub fn new() -> Self {
        Self {
            editor: None,
            port: 0,
            folder: tempfile::Builder::new().prefix("tixlctl é ").tempdir().unwrap(),
        }
    }

    /// With a private editor that has the playground open, keeps its projects in `projects` and draws at 160x90.
    pub fn with_editor() -> Self {
        let mut desk = Self::new();
        desk.launch();
        desk
    }

    /// With an editor that shows the [`CUBE`].
    pub fn with_cube() -> Self {
        let desk = Self::with_editor();
        desk.run_with_input(&["batch"], CUBE.as_bytes()).exits(0);
        desk.ok(&["pin", "draw"]);
        desk
    }

    /// Starts an editor, on the same port as the last one if there was one.
    pub fn launch(&mut self) {
        self.editor = None;
        let launch =
            Launch::new().exe(tiller_exe()).port(self.port).projects(self.path("projects"));
        let editor = launch.project("_agentTests").window(160, 90).start().unwrap();
        (self.port, self.editor) = (editor.port(), Some(editor));
    }

    /// A path in the working directory.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Writes a file in the working directory, and the folders above it.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, content).unwrap();
        path
    }

    /// The red, green and blue in the middle of a picture in the working directory.
    pub fn centre(&self, name: &str) -> [u8; 3] {
        let picture = image::open(self.path(name)).unwrap().into_rgb8();
        picture.get_pixel(picture.width() / 2, picture.height() / 2).0
    }

    /// `tixlctl` with these arguments, ready to spawn.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tixlctl"));
        command
            .args(args)
            .current_dir(self.folder.path())
            .env("TIXL_DEBUG_PORT", self.port.to_string());
        command.env("HOME", self.path("home")).env_remove("TIXL_EXE");
        for variable in ["XDG_STATE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"] {
            command.env_remove(variable);
        }
        // Editors that `tixlctl` launches still share the driver's shader cache.
        command.envs(dirs::cache_dir().map(|cache| ("XDG_CACHE_HOME", cache)));
        command
    }

    /// Runs `tixlctl` to its end.
    pub fn run(&self, args: &[&str]) -> Outcome {
        self.run_with_input(args, b"")
    }

    /// Runs `tixlctl` with this on its standard input.
    pub fn run_with_input(&self, args: &[&str], input: &[u8]) -> Outcome {
        Outcome::of(&mut self.command(args), input)
    }

    /// The standard output of a run that must succeed.
    #[track_caller]
    pub fn ok(&self, args: &[&str]) -> String {
        self.run(args).exits(0).stdout
    }

    /// The result of a run with `--json` that must succeed.
    #[track_caller]
    pub fn json(&self, args: &[&str]) -> Value {
        serde_json::from_str(&self.ok(&[&["--json"], args].concat())).unwrap()
    }
}

/// How a run ended.
#[derive(Debug)]
pub struct Outcome {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    /// Runs `command` to its end, with this on its standard input.
    pub fn of(command: &mut Command, input: &[u8]) -> Self {
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdin.take().unwrap().write_all(input).unwrap();
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    /// Asserts the exit code.
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that one of the two streams holds this text.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(
            self.stdout.contains(text) || self.stderr.contains(text),
            "no {text:?} in:\n{}\n{}",
            self.stdout,
            self.stderr
        );
        self
    }
}
