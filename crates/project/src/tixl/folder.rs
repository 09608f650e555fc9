//! Finding the parts of a TiXL project in any of its layouts.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;
use tiller_graph::SymbolId;
use walkdir::{DirEntry, WalkDir};

use super::csharp;
use crate::assets::Package;
use crate::files::{entries, file_name, find_below, has_extension, read_start, read_text};

const SKIPPED: [&str; 4] = ["bin", "obj", "dependencies", "Export"];
const BUILT_MANIFEST: &str = "OperatorPackage.json";
const MAX_DEPTH: usize = 12;
/// Outside a project, how deep to look for graphs that were not asked for.
const NEARBY_DEPTH: usize = 3;
/// A search stops after this many entries, so that a graph in a home folder does not start a search of the disk.
const MAX_ENTRIES: usize = 200_000;

/// A project, or a folder of graphs that is in none.
pub(super) struct Folder {
    pub root: PathBuf,
    /// Whether it has a manifest.
    pub is_project: bool,
    pub package: String,
    pub home: Option<SymbolId>,
    /// For `.t3`, `.t3ui` and `.cs` files, which file belongs to which symbol.
    indexes: [(&'static str, OnceCell<HashMap<SymbolId, PathBuf>>); 3],
}

/// Whether a folder is the root of a TiXL project.
pub(crate) fn is_project(folder: &Path) -> bool {
    manifest_in(folder).is_some()
}

/// Whether a path is a `.t3` or `.csproj` file, or a folder with graphs in it.
pub(crate) fn holds_graphs(path: &Path) -> bool {
    has_extension(path, "csproj")
        || walk(path, MAX_DEPTH).any(|file| has_extension(&file, "t3") && file.is_file())
}

/// The `.t3` files, in the order of [`files_below`].
pub(super) fn graphs_below(folder: &Path) -> Vec<PathBuf> {
    files_below(folder, MAX_DEPTH, "t3")
}

/// Of two files with one id, the real one comes first: a copy has a longer name, and a leftover has lost its `.cs`.
fn files_below(folder: &Path, depth: usize, extension: &str) -> Vec<PathBuf> {
    let mut paths: Vec<_> = walk(folder, depth)
        .filter(|path| has_extension(path, extension) && path.is_file())
        .collect();
    paths.sort_by_cached_key(|path| {
        (!path.with_extension("cs").is_file(), file_name(path).len(), path.iter().count())
    });
    paths
}

/// The files and folders that are searched, `folder` included.
fn walk(folder: &Path, depth: usize) -> impl Iterator<Item = PathBuf> + use<> {
    let is_searched = |entry: &DirEntry| {
        let name = file_name(entry.path());
        entry.depth() == 0 || !(name.starts_with('.') || SKIPPED.contains(&name.as_str()))
    };
    let entries = WalkDir::new(folder)
        .max_depth(depth)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_searched);
    entries.take(MAX_ENTRIES).flatten().map(DirEntry::into_path)
}

/// `folder` and those below it that are searched for graphs.
pub(super) fn folders_below(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    walk(folder, MAX_DEPTH).filter(|path| path.is_dir())
}

fn manifest_in(folder: &Path) -> Option<PathBuf> {
    entries(folder)
        .into_iter()
        .find(|path| has_extension(path, "csproj") || path.ends_with(BUILT_MANIFEST))
}

fn media_in(folder: &Path) -> Option<PathBuf> {
    ["Assets", "Resources"].into_iter().find_map(|name| find_below(folder, name))
}

/// The package name and home symbol that a `.csproj` or a built package's manifest states.
fn read_manifest(path: &Path) -> (String, Option<SymbolId>) {
    let text = read_text(path).unwrap_or_default();
    let (xml, json) = (
        roxmltree::Document::parse(&text).ok(),
        serde_json::from_str::<serde_json::Value>(&text).ok(),
    );
    let property = |name: &str| {
        let in_xml = || {
            xml.as_ref()?
                .descendants()
                .filter(|node| node.has_tag_name(name))
                .find_map(|node| node.text())
        };
        in_xml().or_else(|| json.as_ref()?.get(name)?.as_str()).map(str::trim)
    };
    let package = property("RootNamespace")
        .map_or_else(|| file_name(path.parent().unwrap_or(path)), String::from);
    (package, property("HomeGuid").and_then(SymbolId::parse))
}

impl Folder {
    pub fn around(path: &Path) -> Self {
        let start = path.parent().filter(|_| path.is_file()).unwrap_or(path);
        let project = start
            .ancestors()
            .take(MAX_DEPTH)
            .find_map(|folder| Some((folder, manifest_in(folder)?)));
        if let Some((root, manifest)) = project {
            return Self::new(root, true, read_manifest(&manifest));
        }
        let with_media = start.ancestors().take(2).find(|folder| media_in(folder).is_some());
        Self::new(with_media.unwrap_or(start), false, (file_name(start), None))
    }

    /// The project whose root this is, if it is one's.
    pub fn at(root: &Path) -> Option<Self> {
        Some(Self::new(root, true, read_manifest(&manifest_in(root)?)))
    }

    fn new(root: &Path, is_project: bool, (package, home): (String, Option<SymbolId>)) -> Self {
        let indexes = ["t3", "t3ui", "cs"].map(|extension| (extension, OnceCell::new()));
        Self { root: root.into(), is_project, package, home, indexes }
    }

    pub fn media(&self) -> Package {
        let folder = media_in(&self.root).unwrap_or_else(|| self.root.join("Assets"));
        Package { name: self.is_project.then(|| self.package.clone()), folder }
    }

    /// The symbol's file of this kind, wherever it is and whatever its name.
    pub fn file_of(&self, id: SymbolId, extension: &str) -> Option<&PathBuf> {
        let index = || {
            let mut index = HashMap::new();
            let depth = if self.is_project { MAX_DEPTH } else { NEARBY_DEPTH };
            for path in files_below(&self.root, depth, extension) {
                for id in ids_in(&path) {
                    index.entry(id).or_insert_with(|| path.clone());
                }
            }
            index
        };
        self.indexes.iter().find(|(kind, _)| *kind == extension)?.1.get_or_init(index).get(&id)
    }

    /// The file of this kind that goes with a `.t3` file.
    pub fn companion(&self, graph: &Path, id: SymbolId, extension: &str) -> Option<PathBuf> {
        let beside = Some(graph.with_extension(extension))
            .filter(|path| path.is_file() && ids_in(path).contains(&id));
        beside.or_else(|| self.file_of(id, extension).cloned())
    }
}

/// The symbols that a file describes.
fn ids_in(path: &Path) -> Vec<SymbolId> {
    static ID: LazyLock<Regex> = LazyLock::new(|| csharp::pattern(r#""Id"\s*:\s*"([^"]+)""#));
    if has_extension(path, "cs") {
        return csharp::read(path).into_iter().map(|class| class.signature.id).collect();
    }
    ID.captures(&read_start(path))
        .and_then(|found| SymbolId::parse(&found[1]))
        .into_iter()
        .collect()
}
