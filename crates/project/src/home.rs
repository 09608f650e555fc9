//! The three places that a project can come from.

use std::path::{Path, PathBuf};

use tiller_graph::{Catalog, Document, Signature, SymbolId};

use crate::error::Result;
use crate::files::{file_name, has_extension, read_text};
use crate::format::{self, Contents};
use crate::{AssetResolver, ImportReport, PROJECT_FILE, Projects, Sources, tixl};

/// A project without unsaved edits.
pub(crate) struct Saved {
    /// Its project file, or what that would be.
    pub text: String,
    pub contents: Contents,
    pub assets: AssetResolver,
    pub report: Option<ImportReport>,
    pub sources: Sources,
}

/// Where a project comes from.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Home {
    Folder(PathBuf),
    BuiltIn(&'static str),
    Tixl(PathBuf),
}

impl Home {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Home::Folder(path) | Home::Tixl(path) => Some(path),
            Home::BuiltIn(_) => None,
        }
    }

    pub fn name(&self) -> String {
        match self {
            Home::Tixl(path)
                if has_extension(path, "t3") || has_extension(path, "csproj") && path.is_file() =>
            {
                file_name(&path.with_extension(""))
            }
            Home::Folder(path) | Home::Tixl(path) => file_name(path),
            Home::BuiltIn(name) => (*name).into(),
        }
    }

    pub fn load(&self, projects: &Projects, catalog: &dyn Catalog) -> Result<Saved> {
        let (document, assets, report, sources) = match self {
            Home::Folder(folder) => {
                let path = folder.join(PROJECT_FILE);
                let text = read_text(&path)?;
                let contents = format::read(&path, &text, catalog)?;
                let assets = AssetResolver::new(folder, &contents.document, contents.from_tixl);
                let sources = Sources::of_folder(folder);
                return Ok(Saved { text, contents, assets, report: None, sources });
            }
            Home::BuiltIn(name) => {
                let document = built_in(name);
                let assets = AssetResolver::new(&projects.folder().join(name), &document, false);
                (document, assets, None, Sources::default())
            }
            Home::Tixl(path) => {
                let import = tixl::import(path, catalog)?;
                (import.document, import.assets, Some(import.report), import.sources)
            }
        };
        let (warnings, left_out) = Default::default();
        let contents = Contents { document, from_tixl: report.is_some(), warnings, left_out };
        Ok(Saved { text: contents.text(catalog), contents, assets, report, sources })
    }
}

/// The empty document of a built-in project.
pub(crate) fn built_in(name: &str) -> Document {
    let id = SymbolId::named(&format!("projects/{name}"));
    Document::new(Signature { package: name.into(), ..Signature::new(id, name) })
}
