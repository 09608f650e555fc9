//! The files that a cue names: paths in requests, projects to copy, and `write`.

use std::io;
use std::path::{Component, Path, PathBuf};

use serde_json::{Value, json};

use super::Player;
use crate::language::{Object, Write};
use crate::sandbox::{Purpose, copy_tree};
use crate::{Failure, Target};

const PROJECT_FILE: &str = "project.json";

impl Player<'_> {
    /// Copies the projects that a request needs, and points it at the copy where it gives a path.
    pub(super) fn bring_projects(&mut self, request: &mut Object) -> Result<(), Failure> {
        let (key, purpose) = match request.get("method").and_then(Value::as_str) {
            _ if matches!(self.runner.target, Target::Attached(_)) => return Ok(()),
            Some("openProject") => ("name", Purpose::Open),
            Some("listProjects") => ("name", Purpose::List),
            Some("reload") => ("project", Purpose::Change),
            _ => return Ok(()),
        };
        let name = request.get(key).and_then(Value::as_str).unwrap_or_default();
        let copy = self
            .bring_project(name, purpose)
            .map_err(|why| format!("cannot copy the project {name}: {why}"))?;
        request.extend(copy.map(|path| (key.into(), path.to_string_lossy().into())));
        Ok(())
    }

    fn bring_project(&mut self, name: &str, purpose: Purpose) -> io::Result<Option<PathBuf>> {
        let is_path = name.contains(std::path::is_separator) || name == "." || name == "..";
        let is_known = !is_path && self.sandbox.bring_named(name, purpose)?;
        let folder = self.current.at.folder().join(name.trim_suffix(PROJECT_FILE));
        (!is_known && !name.is_empty() && folder.is_dir())
            .then(|| self.sandbox.bring(&folder))
            .transpose()
    }

    pub(super) fn write(&mut self, path: &Path, content: &Write) -> Result<(), Failure> {
        let is_attached = matches!(self.runner.target, Target::Attached(_));
        let projects = if is_attached {
            let paths = self.link.call(json!({"method": "getPaths"}))?;
            paths["projects"]
                .as_str()
                .ok_or_else(|| Failure::new("getPaths names no projects folder"))?
                .into()
        } else {
            self.sandbox.projects()
        };
        let file = inside(&projects, path)?;
        if is_attached {
            self.require_harmless(&file)?;
        }
        self.claimed.insert(file.clone());
        let mut write = || {
            let project = path.iter().next().unwrap_or_default().to_string_lossy();
            self.sandbox.bring_named(&project, Purpose::Change)?;
            self.sandbox.written.push(file.clone());
            file.parent().map(std::fs::create_dir_all).transpose()?;
            match content {
                Write::Text(text) => std::fs::write(&file, text),
                Write::CopyOf(source) => {
                    copy_tree(&self.current.at.folder().join(source), &file, &[])
                }
            }
        };
        Ok(write().map_err(|why| format!("cannot write {}: {why}", path.display()))?)
    }

    /// Among a user's real projects, a cue replaces only what it wrote itself, and leaves TiXL's alone.
    fn require_harmless(&mut self, file: &Path) -> Result<(), Failure> {
        let is_foreign = |entry: walkdir::DirEntry| {
            !entry.file_type().is_dir()
                && !entry.path().ancestors().any(|it| self.claimed.contains(it))
        };
        if walkdir::WalkDir::new(file).into_iter().flatten().any(is_foreign) {
            let problem =
                format!("{} exists, and with --attach no file is replaced", file.display());
            return Err(problem.into());
        }
        // TiXL itself has no such method.
        let listed = self.link.ask(&json!({"method": "listProjects"}))?.unwrap_or_default();
        let projects = listed["projects"].as_array().into_iter().flatten();
        let mut folders = projects.filter_map(|project| project["path"].as_str()).map(Path::new);
        match folders.find(|it| file.starts_with(it) && !it.join(PROJECT_FILE).exists()) {
            Some(folder) => Err(Failure::new(format!(
                "{} is a TiXL project, which is never written into; `save` it as a Tiller project first",
                folder.display()
            ))),
            None => Ok(()),
        }
    }
}

/// `relative` under `folder`, unless it would leave it.
pub(super) fn inside(folder: &Path, relative: &Path) -> Result<PathBuf, String> {
    if relative.components().all(|part| matches!(part, Component::Normal(_))) {
        Ok(folder.join(relative))
    } else {
        Err(format!("`{}` must be a plain relative path, without `..`", relative.display()))
    }
}
