//! The folder that holds projects: listing, finding and making them.

use std::fs;
use std::path::{Path, PathBuf};

use tiller_graph::{Catalog, Document, Signature, SymbolId, spelling, unused_name};

use crate::error::{Result, cannot};
use crate::files::{StateFolder, entries, file_name, read_text};
use crate::format::{self, Head, HeadSymbol};
use crate::home::{Home, built_in};
use crate::journal::journals;
use crate::{
    ASSETS_FOLDER, Access, OPERATORS_FOLDER, PROJECT_FILE, Project, ProjectError, STATE_FOLDER,
    name, tixl,
};

/// The empty playground that TiXL's clients expect.
pub const PLAYGROUND: &str = "_agentTests";
/// The built-in project for tests.
pub const TESTS: &str = "_Tests";

/// A project that can be opened by name.
#[derive(Clone, Debug, PartialEq)]
pub struct Listing {
    /// The short name, which is its folder's.
    pub name: String,
    /// The short name and, in brackets, the namespace.
    pub display_name: String,
    /// `None` for a built-in project.
    pub path: Option<PathBuf>,
    /// The ids of its graphs, the root first. Empty for a TiXL project or a file that cannot be read.
    pub symbols: Vec<SymbolId>,
    /// Whether it has a journal.
    pub has_unsaved_edits: bool,
}

/// The projects folder. It need not exist yet.
#[derive(Clone, Debug)]
pub struct Projects {
    folder: PathBuf,
}

impl Projects {
    /// A relative path is taken from the current folder.
    pub fn new(folder: &Path) -> Self {
        Self { folder: std::path::absolute(folder).unwrap_or_else(|_| folder.into()) }
    }

    /// The folder's absolute path.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Gives the playground a folder, so that operators can be put in it. Until then it is built in.
    pub fn prepare_playground(&self) -> Result<()> {
        let folder = self.folder.join(PLAYGROUND);
        if folder.join(PROJECT_FILE).exists() || tixl::is_project(&folder) {
            return Ok(());
        }
        write_new(&folder, &format::write(&built_in(PLAYGROUND), &Vec::new(), false))
    }

    /// Every project, by name.
    pub fn list(&self) -> Vec<Listing> {
        self.homes().iter().map(|home| self.listing(home)).collect()
    }

    /// Makes an empty project. The last part of a dotted name is its short name.
    pub fn create(&self, namespace: &str) -> Result<Listing> {
        let short = name::short_name(namespace)?;
        let root =
            Signature { package: namespace.into(), ..Signature::new(SymbolId::random(), short) };
        let text = format::write(&Document::new(root), &Vec::new(), false);
        let folder = self.build(short, None, &text, |_| Ok(()))?;
        Ok(self.listing(&Home::Folder(folder)))
    }

    /// Opens a project by its name, display name or namespace (in any case), by a unique start of its name, or by
    /// the path of its folder, a TiXL project's folder or a `.t3` file.
    pub fn open(
        &self,
        name_or_path: &str,
        catalog: &dyn Catalog,
        access: Access,
    ) -> Result<Project> {
        Project::open(self.clone(), self.home(name_or_path)?, catalog, access)
    }

    /// The project that [`open`](Self::open) would open. Check this against [`Project::listing`] first: a project
    /// that is open holds its journal, so opening it a second time gives only its saved state.
    pub fn find(&self, name_or_path: &str) -> Result<Listing> {
        self.home(name_or_path).map(|home| self.listing(&home))
    }

    fn homes(&self) -> Vec<Home> {
        let at = |folder: PathBuf| match folder.join(PROJECT_FILE).exists() {
            true => Some(Home::Folder(folder)),
            false => tixl::is_project(&folder).then_some(Home::Tixl(folder)),
        };
        let visible =
            entries(&self.folder).into_iter().filter(|path| !file_name(path).starts_with('.'));
        let mut homes: Vec<Home> = visible.filter_map(at).collect();
        for name in [PLAYGROUND, TESTS] {
            if !homes.iter().any(|home| spelling::same(&home.name(), name)) {
                homes.push(Home::BuiltIn(name));
            }
        }
        homes.sort_by_cached_key(|home| spelling::fold(&home.name()));
        homes
    }

    fn home(&self, text: &str) -> Result<Home> {
        let homes = self.homes();
        let wanted = spelling::fold(text);
        let is_named = |home: &&Home| {
            let name = spelling::fold(&home.name());
            let namespace = wanted.strip_circumfix(&format!("{name} ("), ')');
            wanted == name
                || namespace.is_some_and(|namespace| namespace.rsplit('.').next() == Some(&name))
        };
        let in_full = |home: &&Home| {
            let display_name = spelling::fold(&self.listing(home).display_name);
            display_name == wanted || display_name.ends_with(&format!("({wanted})"))
        };
        if let Some(home) =
            homes.iter().find(|home| home.name() == text).or_else(|| homes.iter().find(is_named))
        {
            return Ok(home.clone());
        }
        let at_path = Path::new(text).canonicalize().ok();
        if let Some(home) = at_path
            .as_deref()
            .and_then(|path| at(path, &homes))
            .or_else(|| homes.iter().find(in_full).cloned())
        {
            return Ok(home);
        }
        let names: Vec<String> = homes.iter().map(Home::name).collect();
        let starts =
            |name: &String| !wanted.is_empty() && spelling::fold(name).starts_with(&wanted);
        let found: Vec<_> = homes.iter().zip(&names).filter(|(_, name)| starts(name)).collect();
        match found[..] {
            [(home, _)] => Ok(home.clone()),
            [] if at_path.is_some() => Err(ProjectError::NotFound(format!(
                "{text} is neither a project nor a .t3 file, nor does it hold any"
            ))),
            [] => {
                let hint = spelling::hint(text, names.iter().map(String::as_str));
                Err(ProjectError::NotFound(format!(
                    "there is no project '{text}' in {}{hint}",
                    self.folder.display()
                )))
            }
            _ => {
                let names: Vec<&str> = found.iter().map(|(_, name)| name.as_str()).collect();
                Err(ProjectError::Ambiguous(format!(
                    "'{text}' starts several projects: {}",
                    names.join(", ")
                )))
            }
        }
    }

    fn listing(&self, home: &Home) -> Listing {
        let head = |folder: &Path| {
            serde_json::from_str::<Head>(&read_text(&folder.join(PROJECT_FILE)).ok()?).ok()
        };
        let (symbols, namespace) = match home {
            Home::Folder(folder) => head(folder).map_or_else(Default::default, |head| {
                let ids = head.symbols.iter().map(HeadSymbol::id).collect();
                (ids, head.symbols.into_iter().next().and_then(|root| root.package))
            }),
            Home::BuiltIn(name) => (vec![built_in(name).root()], None),
            Home::Tixl(_) => Default::default(),
        };
        Listing::new(
            home,
            namespace.as_deref().unwrap_or_default(),
            symbols,
            !journals(&self.journal_state(home)).is_empty(),
        )
    }

    /// Projects without a Tiller folder of their own keep their journals under the projects folder.
    pub(crate) fn state(&self, home: &Home) -> StateFolder {
        match home {
            Home::Folder(folder) => StateFolder(folder.join(STATE_FOLDER)),
            _ => self.spare_state(home),
        }
    }

    /// A project's place under the projects folder. It also takes the journal of one whose own folder is read-only.
    pub(crate) fn spare_state(&self, home: &Home) -> StateFolder {
        let key = home.path().map_or_else(
            || home.name(),
            |path| {
                SymbolId::named(&path.canonicalize().as_deref().unwrap_or(path).to_string_lossy())
                    .to_string()
            },
        );
        StateFolder(self.folder.join(STATE_FOLDER).join(key))
    }

    /// Where to look for a project's journals.
    pub(crate) fn journal_state(&self, home: &Home) -> StateFolder {
        let spare = self.spare_state(home);
        if journals(&spare).is_empty() { self.state(home) } else { spare }
    }

    /// A free name for the Tiller project made from a built-in or TiXL one.
    pub(crate) fn name_for(&self, home: &Home) -> String {
        unused_name(&name::sanitised(&home.name()), |name| self.is_taken(name, Some(home)))
    }

    fn is_taken(&self, short: &str, except: Option<&Home>) -> bool {
        let others =
            [PLAYGROUND, TESTS].into_iter().filter(|name| except != Some(&Home::BuiltIn(name)));
        let mut names = entries(&self.folder)
            .into_iter()
            .map(|path| file_name(&path))
            .chain(others.map(String::from));
        names.any(|name| spelling::same(&name, short))
    }

    /// Makes a project's folder, whole or not at all. `fill` adds what else it holds.
    pub(crate) fn build(
        &self,
        short: &str,
        from: Option<&Home>,
        text: &str,
        fill: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<PathBuf> {
        let folder = self.folder.join(short);
        if self.is_taken(short, from) {
            let problem = format!("that name is taken in {}", self.folder.display());
            return Err(ProjectError::BadName { name: short.into(), problem });
        }
        fs::create_dir_all(&self.folder)
            .and_then(|()| fs::create_dir(&folder))
            .map_err(cannot("create", &folder))?;
        fill(&folder)
            .and_then(|()| write_new(&folder, text))
            .inspect_err(|_| drop(fs::remove_dir_all(&folder)))?;
        Ok(folder)
    }
}

impl Listing {
    pub(crate) fn new(
        home: &Home,
        namespace: &str,
        symbols: Vec<SymbolId>,
        has_unsaved_edits: bool,
    ) -> Self {
        let name = home.name();
        let namespace =
            if namespace.is_empty() || matches!(home, Home::Tixl(_)) { &name } else { namespace };
        let display_name = format!("{name} ({namespace})");
        Self {
            name,
            display_name,
            path: home.path().map(PathBuf::from),
            symbols,
            has_unsaved_edits,
        }
    }
}

/// The project at a canonical path. One of `listed` is preferred, so that a project has one path however it is named.
fn at(path: &Path, listed: &[Home]) -> Option<Home> {
    let path =
        path.parent().filter(|_| path.is_file() && path.ends_with(PROJECT_FILE)).unwrap_or(path);
    let is_here = |home: &&Home| {
        home.path().and_then(|it| it.canonicalize().ok()).is_some_and(|it| it == path)
    };
    listed.iter().find(is_here).cloned().or_else(|| match path.join(PROJECT_FILE).exists() {
        true => Some(Home::Folder(path.into())),
        false => tixl::holds_graphs(path).then(|| Home::Tixl(path.into())),
    })
}

fn write_new(folder: &Path, text: &str) -> Result<()> {
    for inner in [OPERATORS_FOLDER, ASSETS_FOLDER].map(|name| folder.join(name)) {
        if !inner.is_symlink() {
            fs::create_dir_all(&inner).map_err(cannot("create", &inner))?;
        }
    }
    let state = StateFolder(folder.join(STATE_FOLDER));
    let locked = state.lock()?;
    for (name, text) in
        [(".gitignore", format!("{STATE_FOLDER}/\n").as_str()), (PROJECT_FILE, text)]
    {
        if !folder.join(name).exists() {
            locked.replace(&folder.join(name), text)?;
        }
    }
    Ok(())
}
