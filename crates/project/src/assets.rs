//! From an asset's address to its file.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};

use tiller_graph::{Catalog, Document, Type, Value, spelling};
use walkdir::WalkDir;

use crate::copy::{Links, copy_tree};
use crate::error::Result;
use crate::files::{entries, file_name, find_below, has_extension};
use crate::{ASSETS_FOLDER, OPERATORS_FOLDER, PROJECT_FILE, STATE_FOLDER, name};

/// The packages that come with TiXL. Their addresses never mean a project's own files.
const TIXL_PACKAGES: [&str; 2] = [TIXL_LIBRARY, "Examples"];
pub(crate) const TIXL_LIBRARY: &str = "Lib";

/// A folder of media, and the name by which addresses refer to it.
#[derive(Clone, Debug)]
pub(crate) struct Package {
    pub name: Option<String>,
    pub folder: PathBuf,
}

/// Finds the files that a project's addresses mean. It can be sent to the threads that load them.
#[derive(Clone, Debug)]
pub struct AssetResolver {
    /// The project's folder.
    pub(crate) folder: PathBuf,
    pub(crate) own: Package,
    pub(crate) others: Vec<Package>,
    /// Whether to find a misplaced file by its name alone, as TiXL does.
    pub(crate) repairs: bool,
}

impl AssetResolver {
    /// For a Tiller project in this folder.
    pub(crate) fn new(folder: &Path, document: &Document, from_tixl: bool) -> Self {
        let named = |name| Package { name: Some(name), folder: folder.join(ASSETS_FOLDER) };
        // The root keeps the project's first name, which addresses still use in a copy or a renamed folder.
        let first = (!from_tixl).then(|| named(document.root_symbol().signature.name.clone()));
        let (own, others) = (named(file_name(folder)), first.into_iter().collect());
        Self { folder: folder.into(), own, others, repairs: from_tixl }
    }

    /// The file that an address means. For one that is missing, where it should be.
    ///
    /// An address is an absolute path, a path below `assets/` or the project's folder, or `Package:path`.
    /// Case is ignored, and so is the direction of slashes.
    pub fn resolve(&self, address: &str) -> PathBuf {
        let slashed = address.replace('\\', "/");
        // Merely looking at a `//host/share` path would reach the network on Windows.
        let absolute = Some(Path::new(address))
            .filter(|path| path.is_absolute() && !slashed.starts_with("//"));
        if let Some(path) = absolute.filter(|path| !self.repairs || path.exists()) {
            return path.into();
        }
        let is_drive = |package: &str, path: &str| package.len() == 1 && path.starts_with('/');
        let (package, path) = match slashed.split_once(':') {
            Some((package, path))
                if !package.is_empty() && !package.contains('/') && !is_drive(package, path) =>
            {
                (Some(package), path)
            }
            _ => (None, slashed.as_str()),
        };
        let path = path.trim_start_matches('/');
        let (home, relative) = match package {
            Some(package) => self.in_package(package, path),
            None => (self.own.folder.as_path(), path.to_owned()),
        };
        let found = find_below(home, &relative)
            .or_else(|| match package {
                Some(package) => self.under_former_name(package, path),
                None => self.legacy(path),
            })
            .or_else(|| self.repair(path));
        found.or(absolute.map(PathBuf::from)).unwrap_or_else(|| home.join(relative))
    }

    fn packages(&self) -> impl Iterator<Item = &Package> {
        [&self.own].into_iter().chain(&self.others)
    }

    /// A package that is not known by name is a subfolder of the project's own assets.
    fn in_package(&self, package: &str, path: &str) -> (&Path, String) {
        let short = package.rsplit('.').next().unwrap_or(package);
        let is_named = |name: &str| spelling::same(name, package) || spelling::same(name, short);
        let named = self.packages().find(|it| it.name.as_deref().is_some_and(is_named));
        match named.filter(|_| find_below(&self.own.folder, &format!("{package}/{path}")).is_none())
        {
            Some(named) => (&named.folder, path.to_owned()),
            None => (&self.own.folder, format!("{package}/{path}")),
        }
    }

    /// Nothing records the names that a project had between its first and its present one, so any may be meant.
    fn under_former_name(&self, package: &str, path: &str) -> Option<PathBuf> {
        let is_other = TIXL_PACKAGES.iter().any(|name| name.eq_ignore_ascii_case(package))
            || find_below(&self.own.folder, package).is_some_and(|it| it.is_dir());
        (!self.repairs && !is_other).then(|| find_below(&self.own.folder, path))?
    }

    /// `assets/x`, and TiXL's `Resources/x` and `/Package/x`.
    fn legacy(&self, path: &str) -> Option<PathBuf> {
        find_below(&self.folder, path).or_else(|| {
            let (first, rest) = path.split_once('/')?;
            if first.eq_ignore_ascii_case("Resources") {
                return find_below(&self.own.folder, rest);
            }
            let (home, relative) = self.in_package(first, rest);
            find_below(home, &relative)
        })
    }

    /// The file of this name in the own package, else in any; of several, the one whose path is most alike.
    fn repair(&self, path: &str) -> Option<PathBuf> {
        let wanted = spelling::fold(path);
        let name = wanted.rsplit('/').next()?;
        if !self.repairs || !name.contains('.') || wanted.contains(['{', '}', '*', '\n']) {
            return None;
        }
        let best_in = |packages: &[Package]| {
            let files = packages
                .iter()
                .flat_map(|it| WalkDir::new(&it.folder).sort_by_file_name())
                .flatten();
            let namesakes = files.filter(|file| spelling::same(&file_name(file.path()), name));
            let distance = |path: &PathBuf| {
                strsim::levenshtein(&path.to_string_lossy().to_lowercase(), &wanted)
            };
            namesakes.map(walkdir::DirEntry::into_path).min_by_key(distance)
        };
        best_in(std::slice::from_ref(&self.own)).or_else(|| best_in(&self.others))
    }

    /// Copies a TiXL project's own media, and what the document uses of other packages, into an `assets` folder.
    pub(crate) fn gather(
        &self,
        document: &Document,
        catalog: &dyn Catalog,
        assets: &Path,
    ) -> Result<()> {
        let own = self.own.name.as_ref().and_then(|_| self.own.folder.canonicalize().ok());
        let mut media: Vec<_> = self.media(addresses(document, catalog)).into_iter().collect();
        // Links come last, so that nothing is written through one.
        media.sort_by_key(|(_, from)| Some(from) == own.as_ref());
        media.iter().try_for_each(|(place, from)| {
            let links = if Some(from) == own.as_ref() { Links::Remake } else { Links::Skip };
            copy_tree(from, &assets.join(place), &[], links)
        })
    }

    /// The files that those of `texts` mean which could be addresses. For a `.gltf` file its folder, as it refers to
    /// others beside it.
    fn used(&self, texts: BTreeSet<String>) -> impl Iterator<Item = PathBuf> {
        let is_address = |text: &String| {
            text.len() < 1024
                && text.contains(['.', '/', '\\'])
                && text.contains(char::is_alphabetic)
        };
        let paths = texts.into_iter().filter(is_address).map(|text| self.resolve(&text));
        paths.filter(|path| path.exists()).map(|mut path| {
            if has_extension(&path, "gltf") {
                path.pop();
            }
            path
        })
    }

    /// A Tiller project's `assets`, and what `texts` address elsewhere in its folder, by their place in that.
    pub(crate) fn media_in_folder(&self, texts: BTreeSet<String>) -> BTreeMap<PathBuf, PathBuf> {
        let used = self.used(texts).flat_map(|path| match path == self.folder {
            true => entries(&path),
            false => vec![path],
        });
        let placed = used.chain([self.own.folder.clone()]).filter_map(|path| {
            let place = path.strip_prefix(&self.folder).ok()?.to_owned();
            let is_plain = place.components().all(|part| matches!(part, Component::Normal(_)));
            let is_media = [PROJECT_FILE, OPERATORS_FOLDER, STATE_FOLDER, ".git"]
                .iter()
                .all(|other| !place.starts_with(other));
            (is_plain && is_media).then_some((place, path))
        });
        placed.collect()
    }

    /// The files and folders that `gather` copies for a document with these texts, by their place in `assets`.
    pub(crate) fn media(&self, texts: BTreeSet<String>) -> BTreeMap<PathBuf, PathBuf> {
        let own = self.own.name.is_some().then(|| self.own.folder.clone());
        let placed = self.used(texts).chain(own).filter_map(|path| {
            let path = path.canonicalize().ok()?;
            let within =
                |package: &Package| path.strip_prefix(package.folder.canonicalize().ok()?).ok();
            let (package, relative) = self.packages().find_map(|it| Some((it, within(it)?)))?;
            let subfolder = package.name.as_deref().filter(|it| name::short_name(it).is_ok());
            Some((Path::new(subfolder.unwrap_or_default()).join(relative), path.to_owned()))
        });
        placed.collect()
    }
}

/// The strings in a document, defaults included.
pub(crate) fn addresses(document: &Document, catalog: &dyn Catalog) -> BTreeSet<String> {
    let mut values = Vec::new();
    for symbol in document.symbols() {
        let signatures =
            symbol.uses().filter_map(|(id, _)| catalog.signature(id)).chain([&symbol.signature]);
        let inputs = signatures.flat_map(|signature| &signature.inputs);
        values.extend(inputs.filter(|input| input.ty == Type::String).map(|input| &input.default));
        values.extend(symbol.children().flat_map(|child| child.values.values()));
    }
    let texts = values.into_iter().filter_map(|value| match value {
        Value::String(text) => Some(&**text),
        Value::Opaque(json) => json.as_str(),
        _ => None,
    });
    texts.map(String::from).collect()
}
