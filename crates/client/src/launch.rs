//! Starting an editor process and waiting until it listens.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use crate::{Client, Error};

/// TiXL's own clients wait this long for an editor to come up.
const STARTUP_LIMIT: Duration = Duration::from_secs(120);
/// How long an editor may take to end by itself before it is killed.
const EXIT_GRACE: Duration = Duration::from_secs(2);
const POLL_INTERVAL: Duration = Duration::from_millis(1);

/// How to start a headless editor. The default is a private one: a free port and no recovery journal.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    exe: Option<PathBuf>,
    port: u16,
    journal: bool,
    current_dir: Option<PathBuf>,
    args: Vec<OsString>,
    env: Vec<(OsString, OsString)>,
}

impl Launch {
    /// A private editor: `TIXL_EXE`, or else the `tiller` beside this program.
    pub fn new() -> Self {
        Self::default()
    }

    /// Runs this program as the editor.
    pub fn exe(mut self, exe: impl Into<PathBuf>) -> Self {
        self.exe = Some(exe.into());
        self
    }

    /// Listens on this port; 0 picks a free one.
    pub fn port(mut self, port: u16) -> Self {
        self.port = port;
        self
    }

    /// Whether unsaved edits are recovered from, and written to, the projects' journals.
    pub fn journal(mut self, journal: bool) -> Self {
        self.journal = journal;
        self
    }

    /// Opens this project (a name, a folder or a `.t3` file) at the start.
    pub fn project(self, project: impl Into<OsString>) -> Self {
        self.arg(project)
    }

    /// Keeps projects in this folder.
    pub fn projects(self, folder: impl AsRef<Path>) -> Self {
        self.arg("--projects").arg(folder.as_ref())
    }

    /// Runs it in this folder instead of the caller's.
    pub fn current_dir(mut self, folder: impl Into<PathBuf>) -> Self {
        self.current_dir = Some(folder.into());
        self
    }

    /// Sets the size of the output picture.
    pub fn window(self, width: u32, height: u32) -> Self {
        self.arg("--window").arg(format!("{width}x{height}"))
    }

    /// Adds any other command-line argument.
    pub fn arg(mut self, arg: impl Into<OsString>) -> Self {
        self.args.push(arg.into());
        self
    }

    /// Sets an environment variable for the editor.
    pub fn env(mut self, key: impl Into<OsString>, value: impl Into<OsString>) -> Self {
        self.env.push((key.into(), value.into()));
        self
    }

    /// Starts an editor that ends when the returned handle is dropped or this process dies, however it dies.
    pub fn start(&self) -> Result<Editor, Error> {
        let exe = self.program();
        let spawn = || {
            let log = tempfile::NamedTempFile::new()?;
            let output = log.reopen()?;
            let mut command = self.command(&exe, log.into_file())?;
            io::Result::Ok((
                command.arg("--exit-with-stdin").stdin(Stdio::piped()).spawn()?,
                output,
            ))
        };
        let (mut child, output) = spawn().map_err(|error| cannot_run(&exe, &error))?;
        let port = self.await_port(&exe, &mut child, &output)?;
        Ok(Editor { child, port, output })
    }

    /// Starts an editor that outlives this process and prints to `log`. Returns its process id and port.
    pub fn start_detached(&self, log: &Path) -> Result<(u32, u16), Error> {
        let exe = self.program();
        let spawn = || {
            let mut command = self.command(&exe, File::create(log)?)?;
            // A group of its own keeps the terminal's Ctrl-C away from it.
            #[cfg(unix)]
            std::os::unix::process::CommandExt::process_group(&mut command, 0);
            io::Result::Ok((command.stdin(Stdio::null()).spawn()?, File::open(log)?))
        };
        let (mut child, output) = spawn().map_err(|error| cannot_run(&exe, &error))?;
        Ok((child.id(), self.await_port(&exe, &mut child, &output)?))
    }

    fn program(&self) -> PathBuf {
        let from_env =
            || std::env::var_os("TIXL_EXE").filter(|exe| !exe.is_empty()).map(PathBuf::from);
        self.exe.clone().or_else(from_env).unwrap_or_else(|| {
            let name = format!("tiller{}", std::env::consts::EXE_SUFFIX);
            std::env::current_exe().unwrap_or_default().with_file_name(name)
        })
    }

    fn command(&self, exe: &Path, log: File) -> io::Result<Command> {
        // A bare name is looked up in PATH. Any other relative path must not depend on `current_dir`.
        let mut command = Command::new(if exe.components().count() > 1 {
            std::path::absolute(exe)?
        } else {
            exe.into()
        });
        if let Some(folder) = &self.current_dir {
            command.current_dir(folder);
        }
        command.args(["--debug-server", &self.port.to_string(), "--headless", "--no-splash"]);
        if !self.journal {
            command.args(["--no-journal", "--no-reopen"]);
        }
        command
            .args(&self.args)
            .envs(self.env.iter().cloned())
            .stdout(log.try_clone()?)
            .stderr(log);
        Ok(command)
    }

    fn await_port(&self, exe: &Path, child: &mut Child, output: &File) -> Result<u16, Error> {
        let started = Instant::now();
        let reason = loop {
            if let Some(port) = announced_port(&read_all(output)) {
                return Ok(port);
            }
            if let Ok(Some(status)) = child.try_wait() {
                break format!("it ended at once ({status})");
            }
            // TiXL announces nothing, and is never this quick.
            if self.port != 0
                && started.elapsed() > Duration::from_secs(1)
                && Client::connect(self.port).is_ok()
            {
                return Ok(self.port);
            }
            if started.elapsed() > STARTUP_LIMIT {
                kill(child);
                break format!("it did not listen within {} s", STARTUP_LIMIT.as_secs());
            }
            std::thread::sleep(POLL_INTERVAL.max(started.elapsed() / 50));
        };
        let reason = format!("{reason}\n{}", read_all(output)).trim_end().to_owned();
        Err(Error::Launch { exe: exe.to_owned(), reason })
    }
}

/// An editor that this process started. Dropping it ends the editor.
#[derive(Debug)]
pub struct Editor {
    child: Child,
    port: u16,
    output: File,
}

impl Editor {
    /// The port it listens on.
    pub fn port(&self) -> u16 {
        self.port
    }

    /// Its process id.
    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    /// Opens a new connection to it.
    pub fn connect(&self) -> Result<Client, Error> {
        Client::connect(self.port)
    }

    /// Everything it has printed so far, on either stream.
    pub fn stderr(&self) -> String {
        read_all(&self.output)
    }

    /// Waits up to `limit` for it to end by itself; `None` if it is still running.
    pub fn wait(&mut self, limit: Duration) -> Option<ExitStatus> {
        let started = Instant::now();
        loop {
            let status = self.child.try_wait().ok().flatten();
            if status.is_some() || started.elapsed() >= limit {
                return status;
            }
            std::thread::sleep(POLL_INTERVAL);
        }
    }

    /// Ends it at once, as `kill -9` does.
    pub fn kill(&mut self) {
        kill(&mut self.child);
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        drop(self.child.stdin.take());
        if self.wait(EXIT_GRACE).is_none() {
            self.kill();
        }
    }
}

fn kill(child: &mut Child) {
    // Both fail only when the process is already gone.
    let _ = child.kill();
    let _ = child.wait();
}

fn cannot_run(exe: &Path, error: &io::Error) -> Error {
    let hint = if error.kind() == io::ErrorKind::NotFound {
        "; set TIXL_EXE to the editor's path"
    } else {
        ""
    };
    Error::Launch { exe: exe.to_owned(), reason: format!("{error}{hint}") }
}

fn read_all(mut file: &File) -> String {
    let mut bytes = Vec::new();
    // The output only adds detail to messages, so what could not be read is left out.
    let _ = file.rewind().and_then(|()| file.read_to_end(&mut bytes));
    String::from_utf8_lossy_owned(bytes)
}

fn announced_port(output: &str) -> Option<u16> {
    let (_, rest) = output.split_once("listening on 127.0.0.1:")?;
    rest.split_once('\n')?.0.trim().parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_half_written_announcement_is_not_a_port() {
        assert_eq!(announced_port("noise\nlistening on 127.0.0.1:43"), None);
        assert_eq!(announced_port("noise\nlistening on 127.0.0.1:4321\r\n"), Some(4321));
    }

    #[test]
    fn a_missing_program_names_the_variable_to_set() {
        let error = Launch::new().exe("no-such-folder/tiller").start().unwrap_err().to_string();
        assert!(error.contains("no-such-folder/tiller") && error.contains("TIXL_EXE"), "{error}");
    }
}
