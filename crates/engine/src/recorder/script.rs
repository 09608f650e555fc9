//! The cue file, written as the steps come so that a crash leaves them behind.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use serde_json::Value;

use crate::files::Unfinished;

/// The parameters that a drag changes.
const DRAGGED: [&str; 6] = ["value", "posX", "posY", "eye", "target", "timeInBars"];
const DRAGS: [&str; 4] = ["setInput", "moveOp", "setView", "setTime"];

pub(super) struct Script {
    /// The file, or the first error in writing it.
    file: io::Result<File>,
    /// The newest step and the length of its line.
    last: Option<(Value, usize)>,
    steps: usize,
}

impl Script {
    pub fn create(path: &Path) -> io::Result<Self> {
        let unfinished = Unfinished::new(path)?;
        let file = unfinished.file.as_file().try_clone()?;
        // Renaming replaces a link, where opening would write through it.
        unfinished.finish()?;
        Ok(Self { file: Ok(file), last: None, steps: 0 })
    }

    pub fn steps(&self) -> usize {
        self.steps
    }

    pub fn comment(&mut self, text: &str) {
        self.last = None;
        self.attempt(|file| writeln!(file, "// {}", text.replace(char::is_control, " ")));
    }

    pub fn push(&mut self, step: Value) {
        let line = format!("{step}\n");
        self.attempt(|file| file.write_all(line.as_bytes()));
        self.last = Some((step, line.len()));
        self.steps += 1;
    }

    /// Puts `step` in place of the newest one, if it sets the same thing to another value.
    pub fn overwrite_last(&mut self, step: &Value) -> bool {
        let Some((_, length)) = self.last.take_if(|(last, _)| sets_the_same(last, step)) else {
            return false;
        };
        self.attempt(|file| {
            let end = io::Seek::seek(file, io::SeekFrom::Current(-(length as i64)))?;
            file.set_len(end)
        });
        self.steps -= 1;
        self.push(step.clone());
        true
    }

    pub fn finish(&mut self) -> io::Result<()> {
        std::mem::replace(&mut self.file, Err(io::ErrorKind::BrokenPipe.into())).map(drop)
    }

    fn attempt(&mut self, write: impl FnOnce(&mut File) -> io::Result<()>) {
        if let Ok(Err(error)) = self.file.as_mut().map(write) {
            self.file = Err(error);
        }
    }
}

fn sets_the_same(a: &Value, b: &Value) -> bool {
    let is_drag = DRAGS.iter().any(|method| a["method"] == *method);
    a.as_object().zip(b.as_object()).is_some_and(|(a, b)| {
        is_drag
            && a.keys().eq(b.keys())
            && a.iter().all(|(key, value)| DRAGGED.contains(&&**key) || b[key] == *value)
    })
}
