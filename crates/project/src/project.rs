//! An open project: its document, its journal, and saving.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tiller_graph::{Catalog, Document, Edit, Symbol};

use crate::assets::addresses;
use crate::copy::{Links, copy_tree};
use crate::error::Result;
use crate::files::{StateFolder, read_text};
use crate::format::{self, Contents, VERSION, normalised};
use crate::home::{Home, Saved};
use crate::journal::{Journal, Record, count_steps};
use crate::recovery::recover;
use crate::{ASSETS_FOLDER, AssetResolver, ImportReport, Listing, PROJECT_FILE, STATE_FOLDER};
use crate::{OPERATORS_FOLDER, ProjectError, Projects, Sources, name};

/// A journal is rewritten as a snapshot once its edits take this much room, or four times the last snapshot's.
const COMPACT_BYTES: u64 = 32 << 20;

/// Whether an editor takes part in recovery.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// It recovers unsaved edits and journals its own.
    Journalled,
    /// It starts from the saved files, and neither reads nor writes a journal.
    Private,
}

/// What [`Project::refresh`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refresh {
    /// The document is as it was.
    Unchanged,
    /// The file changed and the document is a new one: forget its undo history and cached results.
    Reloaded,
    /// Both changed. The document stays, and saving will be refused.
    Conflict,
}

/// Which side holds something that the other lacks.
enum Changed {
    Neither,
    Editor,
    File,
    Both,
}

/// An open project. After every change to its document, [`record`](Self::record) the edits before acknowledging them.
/// Dropping it leaves unsaved edits in the journal.
pub struct Project {
    pub document: Document,
    /// What was odd in the files at the last opening, refresh or revert.
    pub warnings: Vec<String>,
    projects: Projects,
    home: Home,
    access: Access,
    from_tixl: bool,
    assets: AssetResolver,
    report: Option<ImportReport>,
    sources: Arc<Sources>,
    /// The text that the unsaved edits started from.
    base: String,
    unsaved: usize,
    recovered: usize,
    journal: Option<Journal>,
    compact_at: u64,
}

impl Project {
    pub(crate) fn open(
        projects: Projects,
        home: Home,
        catalog: &dyn Catalog,
        access: Access,
    ) -> Result<Self> {
        let mut project = Self::load(projects, home, catalog, access)?;
        let state = project.journal_state();
        let Self { document, from_tixl, warnings, .. } = &mut project;
        let on_disk = || format::write(document, catalog, *from_tixl);
        if let Some(work) = (access == Access::Journalled)
            .then(|| recover(&state, on_disk, catalog, warnings))
            .flatten()
        {
            if work.base != project.base {
                let source = project.home.name();
                project.warnings.push(format!(
                    "{source} changed on disk after the unsaved edits were made; they are shown on the older version"
                ));
            }
            project.compact_at += work.journal.length();
            (project.document, project.base, project.journal) =
                (work.contents.document, work.base, Some(work.journal));
            (project.unsaved, project.recovered) = (work.steps, work.steps);
        }
        Ok(project)
    }

    /// The project as its files have it.
    fn load(projects: Projects, home: Home, catalog: &dyn Catalog, access: Access) -> Result<Self> {
        let Saved { text: base, contents, assets, report, sources } =
            home.load(&projects, catalog)?;
        let Contents { document, from_tixl, warnings, .. } = contents;
        Ok(Self {
            document,
            warnings,
            projects,
            home,
            access,
            from_tixl,
            assets,
            report,
            sources: sources.into(),
            compact_at: COMPACT_BYTES + 4 * base.len() as u64,
            base,
            unsaved: 0,
            recovered: 0,
            journal: None,
        })
    }

    /// Its names, path and graphs.
    pub fn listing(&self) -> Listing {
        let symbols = self.document.symbols().map(Symbol::id).collect();
        Listing::new(
            &self.home,
            &self.document.root_symbol().signature.package,
            symbols,
            self.unsaved > 0,
        )
    }

    /// Its own folder. A built-in or TiXL project has none until it is saved.
    pub fn folder(&self) -> Option<&Path> {
        self.home.path().filter(|_| matches!(self.home, Home::Folder(_)))
    }

    /// Finds the files that its addresses mean. Ask again after a save, which may have moved the project.
    pub fn assets(&self) -> &AssetResolver {
        &self.assets
    }

    /// Where its files are. Ask again after a save or a refresh.
    pub fn sources(&self) -> &Arc<Sources> {
        &self.sources
    }

    /// The files and folders that hold its media, each after its place in the folder of a copy.
    pub fn media(&self, catalog: &dyn Catalog) -> Vec<(PathBuf, PathBuf)> {
        self.media_named(addresses(&self.document, catalog))
    }

    /// Like [`media`](Self::media), but of the files outside its own assets only those that one of `texts` addresses.
    pub fn media_named(&self, texts: BTreeSet<String>) -> Vec<(PathBuf, PathBuf)> {
        let mut media: Vec<_> = match &self.home {
            Home::Folder(_) => self.assets.media_in_folder(texts).into_iter().collect(),
            Home::Tixl(_) => (self.assets.media(texts).into_iter())
                .map(|(place, from)| (Path::new(ASSETS_FOLDER).join(place), from))
                .collect(),
            Home::BuiltIn(_) => Vec::new(),
        };
        media.retain(|(_, it)| {
            it.is_file() || it.read_dir().is_ok_and(|mut it| it.next().is_some())
        });
        media.dedup_by(|(inner, _), (outer, _)| inner.starts_with(outer));
        media
    }

    /// Whether it is, or was made from, a TiXL project, whose addresses are looked up TiXL's way.
    pub fn is_from_tixl(&self) -> bool {
        self.from_tixl
    }

    /// For a TiXL project, how much of it works here.
    pub fn import_report(&self) -> Option<&ImportReport> {
        self.report.as_ref()
    }

    /// How many steps (edits, undos and redos) were made since the last save.
    pub fn unsaved_edits(&self) -> usize {
        self.unsaved
    }

    /// How many steps came back from the journal when it was opened.
    pub fn recovered_edits(&self) -> usize {
        self.recovered
    }

    /// How many journalled steps a private editor is not using. It reads the journals, so keep the answer.
    pub fn ignored_edits(&self) -> usize {
        if self.access == Access::Private { count_steps(&self.journal_state()) } else { 0 }
    }

    fn journal_state(&self) -> StateFolder {
        self.projects.journal_state(&self.home)
    }

    /// Journals one committed step, which the document must already hold as its latest change. It then survives the
    /// end of this process. After an error nothing is recorded, and the caller must take the step back.
    pub fn record(&mut self, edits: &[Edit]) -> Result<()> {
        if edits.is_empty() {
            return Ok(());
        }
        if self.access == Access::Journalled {
            let mut record = Vec::with_capacity(512);
            Record::Step(edits.into()).append_to(&mut record);
            match &mut self.journal {
                Some(journal) => journal.append(&record)?,
                None => self.journal = Some(self.start_journal(&record)?),
            }
        }
        self.unsaved += 1;
        let length = self.journal.as_ref().map_or(0, Journal::length);
        if length > self.compact_at {
            self.compact(length);
        }
        Ok(())
    }

    fn start_journal(&self, records: &[u8]) -> Result<Journal> {
        let mut bytes = Vec::new();
        let text = self.base.as_str().into();
        Record::Base { format_version: VERSION, text, without_loops: true }.append_to(&mut bytes);
        bytes.extend(records);
        let elsewhere = || Journal::create(&self.projects.spare_state(&self.home), &bytes);
        Journal::create(&self.journal_state(), &bytes)
            .or_else(|error| elsewhere().map_err(|_| error))
    }

    /// If this fails, the old journal goes on.
    fn compact(&mut self, length: u64) {
        let mut snapshot = Vec::new();
        Record::Snapshot { steps: self.unsaved, text: self.text(&Vec::new()).into() }
            .append_to(&mut snapshot);
        self.compact_at = length + COMPACT_BYTES;
        if let Ok(journal) = self.start_journal(&snapshot) {
            self.compact_at = COMPACT_BYTES + 4 * journal.length();
            let _ = self.journal.replace(journal).map(Journal::delete);
        }
    }

    /// Its project file, as saving would write it now.
    pub fn text(&self, catalog: &dyn Catalog) -> String {
        format::write(&self.document, catalog, self.from_tixl)
    }

    /// Writes the project file in one step and drops the journal. A built-in or TiXL project becomes a new project.
    ///
    /// A file that changed on disk is never overwritten: with unsaved edits that is a conflict, and without any there
    /// is nothing to write. Call [`refresh`](Self::refresh) first to pick such a change up.
    pub fn save(&mut self, catalog: &dyn Catalog) -> Result<()> {
        let Some(path) = self.folder().map(|folder| folder.join(PROJECT_FILE)) else {
            return self.save_as(&self.projects.name_for(&self.home), catalog);
        };
        let (text, state) = (self.text(catalog), self.projects.state(&self.home));
        let locked = state.lock()?;
        // A file that cannot be read is somebody's work too, so it counts as changed.
        let on_disk = path.exists().then(|| read_text(&path).unwrap_or_default());
        if let Some(file) = on_disk.as_ref().filter(|file| **file != self.base) {
            match self.compare(&text, normalised(file, catalog).as_deref(), catalog) {
                Changed::Neither | Changed::Editor => {}
                Changed::File => return self.forget_edits(),
                Changed::Both => {
                    return Err(ProjectError::Conflict {
                        copy: locked.keep_conflict(&text, &self.base, catalog)?,
                        path,
                    });
                }
            }
        }
        if on_disk.as_ref() != Some(&text) {
            locked.replace(&path, &text)?;
        }
        self.base = text;
        self.forget_edits()
    }

    /// Saves into a new project in the projects folder, with a copy of what else this one's folder holds,
    /// and goes on there. The old project keeps its files and loses the unsaved edits.
    pub fn save_as(&mut self, name: &str, catalog: &dyn Catalog) -> Result<()> {
        let text = self.text(catalog);
        let fill = |folder: &Path| match &self.home {
            // All of it, as files refer to other files, and a graph can compute an address.
            Home::Folder(old) => {
                let [old, projects] = [old, self.projects.folder()]
                    .map(|path| path.canonicalize().unwrap_or_else(|_| path.into()));
                let mut except = [PROJECT_FILE, STATE_FOLDER, ".git"].map(Path::new).to_vec();
                // The projects folder may be this one or lie in it, and so may the copy.
                let within = projects.strip_prefix(&old).ok();
                let own = within.filter(|it| it.is_empty()).and(folder.file_name());
                except.extend(own.map(Path::new).or(within));
                copy_tree(&old, folder, &except, Links::Remake)
            }
            Home::Tixl(old) => {
                let operators = old.join(OPERATORS_FOLDER);
                if operators.is_dir() {
                    copy_tree(&operators, &folder.join(OPERATORS_FOLDER), &[], Links::Remake)?;
                }
                self.assets.gather(&self.document, catalog, &folder.join(ASSETS_FOLDER))
            }
            Home::BuiltIn(_) => Ok(()),
        };
        let folder = self.projects.build(name::short_name(name)?, Some(&self.home), &text, fill)?;
        self.assets = AssetResolver::new(&folder, &self.document, self.from_tixl);
        self.sources = Sources::of_folder(&folder).into();
        (self.home, self.base, self.report) = (Home::Folder(folder), text, None);
        self.forget_edits()
    }

    /// Drops the unsaved edits and reads the files again, giving a new document. Returns how many steps it dropped.
    /// If the files cannot be read, nothing changes.
    pub fn revert(&mut self, catalog: &dyn Catalog) -> Result<usize> {
        let fresh = Self::load(self.projects.clone(), self.home.clone(), catalog, self.access)?;
        let dropped = self.unsaved;
        self.forget_edits()?;
        *self = fresh;
        Ok(dropped)
    }

    /// Picks up a change to the files, unless that would lose unsaved edits. If they cannot be read, nothing changes.
    pub fn refresh(&mut self, catalog: &dyn Catalog) -> Result<Refresh> {
        if self.folder().is_some_and(|folder| {
            read_text(&folder.join(PROJECT_FILE)).is_ok_and(|it| it == self.base)
        }) {
            return Ok(Refresh::Unchanged);
        }
        let fresh = Self::load(self.projects.clone(), self.home.clone(), catalog, self.access)?;
        if self.sources != fresh.sources {
            self.sources = fresh.sources.clone();
        }
        if fresh.base == self.base {
            return Ok(Refresh::Unchanged);
        }
        match self.compare(&self.text(catalog), Some(&fresh.text(catalog)), catalog) {
            Changed::Neither => {
                self.base.clone_from(&fresh.base);
                self.forget_edits().map(|()| Refresh::Unchanged)
            }
            Changed::Editor => Ok(Refresh::Unchanged),
            Changed::Both => Ok(Refresh::Conflict),
            Changed::File => {
                self.forget_edits()?;
                *self = fresh;
                Ok(Refresh::Reloaded)
            }
        }
    }

    /// Takes both sides as Tiller would write them.
    fn compare(&self, editor: &str, file: Option<&str>, catalog: &dyn Catalog) -> Changed {
        let base = normalised(&self.base, catalog);
        match (
            self.unsaved > 0 && base.as_deref() != Some(editor),
            file.is_none() || base.as_deref() != file,
        ) {
            _ if file == Some(editor) => Changed::Neither,
            (true, true) => Changed::Both,
            (false, true) => Changed::File,
            (_, false) => Changed::Editor,
        }
    }

    fn forget_edits(&mut self) -> Result<()> {
        (self.unsaved, self.recovered) = (0, 0);
        self.journal.take().map_or(Ok(()), Journal::delete)
    }
}
