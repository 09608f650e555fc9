//! Loads a cue file with everything it includes.

use std::fmt;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;

use super::fields::Fields;
use super::syntax::{self, Written};
use super::{Action, Object, Variables};

const MAX_FILE_BYTES: u64 = 256 << 20;
const MAX_INCLUDES: usize = 1000;
const MAX_INCLUDE_DEPTH: usize = 16;

/// A line of a cue file. Line 0 stands for the whole file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    pub file: Arc<Path>,
    pub line: usize,
}

impl Location {
    pub(crate) fn whole(file: &Path) -> Self {
        Self { file: file.into(), line: 0 }
    }

    /// The absolute folder that paths written here are relative to.
    pub(crate) fn folder(&self) -> PathBuf {
        let file = std::path::absolute(&self.file).unwrap_or_else(|_| self.file.to_path_buf());
        file.parent().map_or_default(Path::to_path_buf)
    }

    fn error(&self, message: impl fmt::Display) -> CueError {
        CueError { at: self.clone(), message: message.to_string() }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.file.display())?;
        if self.line > 0 { write!(f, ":{}", self.line) } else { Ok(()) }
    }
}

/// Why a cue file cannot be played.
#[derive(Debug, thiserror::Error)]
#[error("{at}: {message}")]
pub struct CueError {
    pub at: Location,
    pub message: String,
}

/// A parsed cue file.
#[derive(Clone, Debug)]
pub struct Cue {
    pub(crate) path: PathBuf,
    pub(crate) steps: Vec<Step>,
}

/// One step, with its variables still unexpanded.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub at: Location,
    pub fields: Object,
    pub kind: Kind,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    Plain,
    Loop(Vec<Step>),
    Include(Vec<Step>),
}

impl Cue {
    /// Reads a cue, and checks every step that does not depend on a variable.
    pub fn load(path: &Path) -> Result<Self, CueError> {
        let whole = Location::whole(path);
        let steps = Loader::default().file(path, &whole)?;
        if steps.is_empty() {
            return Err(whole.error("the cue has no steps"));
        }
        Ok(Self { path: path.to_path_buf(), steps })
    }

    /// Every step, those in loops and included files too.
    pub(crate) fn all_steps(&self) -> Vec<&Step> {
        let mut found = Vec::new();
        let mut pending: Vec<_> = self.steps.iter().collect();
        while let Some(step) = pending.pop() {
            found.push(step);
            if let Kind::Loop(body) | Kind::Include(body) = &step.kind {
                pending.extend(body);
            }
        }
        found
    }
}

impl Step {
    /// The step as it would be written in a file.
    pub fn to_json(&self) -> Value {
        let mut fields = self.fields.clone();
        if let Kind::Loop(body) = &self.kind {
            fields.insert("do".into(), body.iter().map(Step::to_json).collect());
        }
        fields.into()
    }
}

#[derive(Default)]
struct Loader {
    open: Vec<PathBuf>,
    loaded: usize,
}

impl Loader {
    fn file(&mut self, path: &Path, from: &Location) -> Result<Vec<Step>, CueError> {
        let unreadable = |error| from.error(format!("cannot read {}: {error}", path.display()));
        let identity = path.canonicalize().map_err(unreadable)?;
        if self.open.contains(&identity) {
            return Err(from.error(format!("{} includes itself", path.display())));
        }
        self.loaded += 1;
        if self.loaded > MAX_INCLUDES || self.open.len() > MAX_INCLUDE_DEPTH {
            return Err(from.error(format!(
                "more than {MAX_INCLUDES} includes, or nested over {MAX_INCLUDE_DEPTH} deep"
            )));
        }
        let text = read_text(path).map_err(unreadable)?;
        let file: Arc<Path> = path.into();
        let written = syntax::parse(&text)
            .map_err(|(line, why)| Location { file: file.clone(), line }.error(why))?;
        self.open.push(identity);
        let steps = self.steps(written, &file);
        self.open.pop();
        steps
    }

    fn steps(&mut self, written: Vec<Written>, file: &Arc<Path>) -> Result<Vec<Step>, CueError> {
        written.into_iter().map(|step| self.step(step, file)).collect()
    }

    fn step(
        &mut self,
        Written { line, fields, body }: Written,
        file: &Arc<Path>,
    ) -> Result<Step, CueError> {
        let at = Location { file: file.clone(), line };
        let verb = Action::verb(&fields).map_err(|why| at.error(why))?;
        let kind = match (verb, body) {
            ("repeat" | "each", Some(body)) => Kind::Loop(self.steps(body, file)?),
            ("repeat" | "each", None) => {
                return Err(at.error(format!("`{verb}` needs its steps under `do`")));
            }
            (_, Some(_)) => return Err(at.error("`do` belongs to `repeat` or `each`")),
            ("include", None) => {
                let target = included_path(fields.clone()).map_err(|why| at.error(why))?;
                let steps = self.file(&file.with_file_name(target), &at)?;
                return Ok(Step { at, fields, kind: Kind::Include(steps) });
            }
            (_, None) => Kind::Plain,
        };
        if !Variables::appear_in(&fields) {
            Action::parse(fields.clone()).map_err(|why| at.error(why))?;
        }
        Ok(Step { at, fields, kind })
    }
}

fn included_path(fields: Object) -> Result<PathBuf, String> {
    let mut fields = Fields::new(fields);
    let path = fields.required("include")?;
    fields.finish().map(|()| path)
}

/// Reads UTF-8, or UTF-16 that starts with a byte order mark.
pub(crate) fn read_text(path: &Path) -> std::io::Result<String> {
    let mut bytes = Vec::new();
    if std::fs::File::open(path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64
        > MAX_FILE_BYTES
    {
        return Err(std::io::Error::other(format!(
            "it is larger than {} MiB",
            MAX_FILE_BYTES >> 20
        )));
    }
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.into_owned()),
        _ => Err(std::io::Error::other("it is not UTF-8 text; save it as UTF-8")),
    }
}
