//! Other programs: running them, and reading what they use.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::timing::timed;

/// A program that is spoken to in lines, and is killed when this is dropped.
pub struct Process {
    child: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Process {
    pub fn start(command: &mut Command) -> Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().with_context(|| format!("cannot run {command:?}"))?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).context("no pipes")?;
        Ok(Self { child, input, output: BufReader::new(output) })
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn write_line(&mut self, line: impl ToString) -> Result<()> {
        Ok(self.input.write_all((line.to_string() + "\n").as_bytes())?)
    }

    pub fn read_line(&mut self) -> Result<String> {
        let mut line = String::new();
        ensure!(self.output.read_line(&mut line)? > 0, "the program ended without answering");
        Ok(line.trim_end().to_owned())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Both fail only if it has ended already.
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// Runs a program that must succeed. Returns what it printed, and its time from start to exit.
pub fn run(command: &mut Command) -> Result<(String, Duration)> {
    let (output, time) =
        timed(|| Ok(command.output()?)).with_context(|| format!("cannot run {command:?}"))?;
    let [printed, complaints] =
        [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
    ensure!(output.status.success(), "{command:?} failed: {complaints}{printed:.2000}");
    Ok((printed.into_owned(), time))
}

pub fn is_installed(program: &str) -> bool {
    Command::new(program).arg("-version").output().is_ok()
}

/// The processor time of all live threads of a process. Linux only.
pub fn cpu_time(pid: u32) -> Option<Duration> {
    let threads = std::fs::read_dir(format!("/proc/{pid}/task")).ok()?;
    let times = threads.filter_map(|thread| {
        let statistics = std::fs::read_to_string(thread.ok()?.path().join("schedstat")).ok()?;
        statistics.split(' ').next()?.parse().ok().map(Duration::from_nanos)
    });
    times.reduce(|sum, time| sum + time)
}

/// The memory of a process in MiB, with shared pages divided among their users. Linux only.
pub fn proportional_memory(pid: u32) -> Option<f64> {
    let summary = std::fs::read_to_string(format!("/proc/{pid}/smaps_rollup")).ok()?;
    let size = summary.lines().find_map(|line| line.strip_prefix("Pss:"))?;
    size.split_whitespace().next()?.parse().ok().map(|kibibytes: f64| kibibytes / 1024.0)
}
