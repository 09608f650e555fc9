//! Reading TiXL's projects. Nothing here writes a file.

mod build;
mod csharp;
mod folder;
mod graph_file;
mod node;
mod slots;
mod surroundings;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use tiller_graph::{Catalog, Document, SymbolId};

use crate::error::Result;
use crate::files::has_extension;
use crate::{AssetResolver, ProjectError, Sources};
pub(crate) use folder::{holds_graphs, is_project};
use graph_file::GraphFile;
use surroundings::Surroundings;

/// What a TiXL project holds, and what of it Tiller lacks.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ImportReport {
    /// Graphs read.
    pub symbols: usize,
    /// Operators in them, placeholders included.
    pub children: usize,
    /// Wires in them.
    pub connections: usize,
    /// The operators that work, with their numbers of uses, most used first.
    pub supported: Vec<(String, usize)>,
    /// The operators that became placeholders.
    pub missing: Vec<(String, usize)>,
    /// Inputs that are set or wired but that the operator lacks here, as `Operator.Input`.
    pub missing_inputs: Vec<(String, usize)>,
    /// Everything that was left out, and why.
    pub problems: Vec<String>,
}

pub(crate) struct Import {
    pub document: Document,
    pub assets: AssetResolver,
    pub report: ImportReport,
    pub sources: Sources,
}

/// The graphs that were read.
#[derive(Default)]
struct Graphs {
    files: BTreeMap<SymbolId, GraphFile>,
    /// Operators that run C# code, which become placeholders.
    code: Vec<GraphFile>,
    problems: Vec<String>,
}

/// Reads a project's folder, a folder of graphs, or one `.t3` file, with the graphs nearby that these use.
pub(crate) fn import(path: &Path, catalog: &dyn Catalog) -> Result<Import> {
    let around = Surroundings::of(path);
    let mut graphs = Graphs::default();
    let mut home = around.own.home;
    if path.is_file() && has_extension(path, "t3") {
        let file = GraphFile::read(path, &around.own, &mut graphs.problems)?;
        home = Some(file.signature.id);
        graphs.files.insert(file.signature.id, file);
    } else {
        let paths = folder::graphs_below(path.parent().filter(|_| path.is_file()).unwrap_or(path));
        let mut errors: Vec<_> =
            paths.iter().filter_map(|path| graphs.add(path, &around, catalog).err()).collect();
        if graphs.files.is_empty() {
            let none = || {
                ProjectError::NotFound(format!(
                    "{} holds no graph that Tiller can run",
                    path.display()
                ))
            };
            return Err(errors.pop().unwrap_or_else(none));
        }
        graphs.problems.extend(errors.iter().map(|error| format!("not read: {error}")));
    }
    graphs.add_nested(&around, catalog);
    slots::infer(&mut graphs.files, catalog);
    let name = crate::home::Home::Tixl(path.into()).name();
    let assets = around.assets();
    let read = graphs.files.values().chain(&graphs.code).filter_map(|file| file.path.parent());
    let folders = read.map(PathBuf::from).chain(around.searched).collect();
    let sources = Sources::of_tixl(path, &assets.own.folder, folders);
    let (document, report) = build::build(graphs, home, &name, catalog);
    Ok(Import { document, assets, report, sources })
}

impl Graphs {
    fn add(&mut self, path: &Path, around: &Surroundings, catalog: &dyn Catalog) -> Result<()> {
        let mut problems = Vec::new();
        let file = GraphFile::read(path, around.owner(path), &mut problems)?;
        let (id, name) = (file.signature.id, &file.signature.name);
        let is_home = around.own.home == Some(id);
        if let Some(first) = self.files.get(&id) {
            let (dropped, kept) = (path.display(), first.path.display());
            self.problems.push(format!("not read: {dropped} repeats the id {id} of {kept}"));
        } else if catalog.signature(id).is_some() && !is_home {
            self.problems
                .push(format!("{name}: Tiller's own operator of this id is used in its place"));
        } else if file.runs_code && !is_home {
            self.problems.push(format!("{name}: runs C# code, so it is a placeholder"));
            self.code.push(file);
        } else {
            self.problems
                .extend(file.runs_code.then(|| format!("{name}: its C# code does not run")));
            self.problems.append(&mut problems);
            self.files.insert(id, file);
        }
        Ok(())
    }

    /// Reads the graphs that the known ones use, to any depth.
    fn add_nested(&mut self, around: &Surroundings, catalog: &dyn Catalog) {
        let mut tried: BTreeSet<SymbolId> =
            self.code.iter().map(|file| file.signature.id).collect();
        loop {
            let used =
                self.files.values().flat_map(|file| &file.children).map(|entry| entry.child.symbol);
            let lacking =
                used.filter(|id| !self.files.contains_key(id) && catalog.signature(*id).is_none());
            let paths: Vec<&PathBuf> =
                lacking.filter(|id| tried.insert(*id)).filter_map(|id| around.graph(id)).collect();
            if paths.is_empty() {
                return;
            }
            for path in paths {
                if let Err(error) = self.add(path, around, catalog) {
                    self.problems.push(format!("not read: {error}"));
                }
            }
        }
    }
}
