//! The files of a project's own operators, and what a new one starts as.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tiller_client::Session;
use tiller_protocol::{GetContext, GetPaths, Reload, Reloaded};

use crate::failure::Usage;

/// The kinds of operator that a user can write.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Kind {
    /// A WGSL fragment shader that makes or filters an image
    Image,
    /// A WGSL compute shader that makes or changes points
    Points,
    /// A Luau script for values, text, points or meshes
    Script,
}

impl Kind {
    /// The operator's name in `file`, and the kind that its extension suggests.
    pub fn of_file(file: &str) -> (&str, Option<Self>) {
        match file.rsplit_once('.') {
            Some((name, end)) if end.eq_ignore_ascii_case("wgsl") => (name, Some(Self::Image)),
            Some((name, end)) if end.eq_ignore_ascii_case("luau") => (name, Some(Self::Script)),
            _ => (file, None),
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Image | Self::Points => "wgsl",
            Self::Script => "luau",
        }
    }

    /// The templates for every kind with this one's extension, as one file that compiles.
    pub fn templates(self) -> String {
        match self {
            Self::Script => self.template().to_owned(),
            _ => format!(
                "{}\n/* Or, in place of all the above, for points:\n\n{}*/\n",
                Self::Image.template(),
                Self::Points.template()
            ),
        }
    }

    /// A working operator with comments on how to go on.
    pub fn template(self) -> &'static str {
        match self {
            Self::Image => include_str!("../templates/image.wgsl"),
            Self::Points => include_str!("../templates/points.wgsl"),
            Self::Script => include_str!("../templates/script.luau"),
        }
    }
}

/// Where an operator of the open project is, or would be.
pub struct OperatorFile {
    pub path: PathBuf,
    project: String,
}

impl OperatorFile {
    pub fn locate(session: &mut Session, name: &str, kind: Kind) -> Result<Self> {
        let is_name = !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_');
        ensure!(
            is_name,
            Usage(format!("an operator's name is letters, digits and _, and '{name}' is not"))
        );
        let project = session.call(&GetContext {})?.project.context("no Tiller project is open")?;
        let folder = project.path.context("this project is built in; make a new one")?;
        let folder = Path::new(&folder).join("operators");
        let files = std::fs::read_dir(&folder).into_iter().flatten().flatten().map(|it| it.path());
        let namesakes = files.filter(|path| {
            path.file_stem().is_some_and(|stem| stem == name)
                && path.extension().is_some_and(|it| it.eq_ignore_ascii_case(kind.extension()))
        });
        // Of `A.WGSL` and `A.wgsl`, the editor reads the second.
        let path =
            namesakes.max().unwrap_or_else(|| folder.join(name).with_extension(kind.extension()));
        Ok(Self { path, project: project.name })
    }

    /// Writes the file and reloads its project.
    pub fn write(&self, session: &mut Session, source: &str) -> Result<Reloaded> {
        ensure!(
            session.call(&GetPaths {})?.project.is_some(),
            "{} is a TiXL project, which is never written into; `save` it as a Tiller project first",
            self.project
        );
        let link = self.path.ancestors().take(2).find(|path| path.is_symlink());
        if let Some(link) = link {
            anyhow::bail!(
                "{} is a link, and may lead out of the project. Edit the file that it names",
                link.display()
            );
        }
        let folder = self.path.parent().map_or(Ok(()), std::fs::create_dir_all);
        let written = folder.and_then(|()| std::fs::write(&self.path, source));
        written.with_context(|| format!("cannot write {}", self.path.display()))?;
        Ok(session.call(&Reload { project: self.project.clone() })?)
    }
}
