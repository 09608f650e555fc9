//! A temporary projects folder with one project, `demo`.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use tiller_graph::Transaction;
use tiller_project::{Access, Project, Projects};

use crate::support::{catalog, operator};

pub struct Desk {
    pub root: TempDir,
    pub projects: Projects,
}

impl Desk {
    pub fn new() -> Self {
        let root = tempfile::Builder::new().prefix("tiller é ").tempdir().unwrap();
        let projects = Projects::new(&root.path().join("projects"));
        projects.create("user.demo").unwrap();
        Self { root, projects }
    }

    pub fn open(&self) -> Project {
        self.projects.open("demo", &catalog(), Access::Journalled).unwrap()
    }

    pub fn file(&self) -> PathBuf {
        self.projects.folder().join("demo/project.json")
    }

    pub fn text(&self) -> String {
        fs::read_to_string(self.file()).unwrap()
    }

    pub fn edit_by_hand(&self, from: &str, to: &str) {
        assert!(self.text().contains(from));
        fs::write(self.file(), self.text().replace(from, to)).unwrap();
    }

    /// The files in the project's `.tiller` whose names end so.
    pub fn state_files(&self, ending: &str) -> Vec<PathBuf> {
        let paths = fs::read_dir(self.file().with_file_name(".tiller"))
            .unwrap()
            .map(|entry| entry.unwrap().path());
        paths.filter(|path| path.to_string_lossy().ends_with(ending)).collect()
    }

    /// Writes a file below the desk and returns its path.
    pub fn put(&self, path: impl AsRef<Path>, text: &str) -> PathBuf {
        let path = self.root.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        path
    }
}

/// Adds a named operator, as an editor would before it acknowledges that.
pub fn add(project: &mut Project, name: &str) {
    let (root, catalog) = (project.document.root(), catalog());
    let mut tx = Transaction::new(&mut project.document, &catalog);
    let child = tx.add(root, operator("Add"), None).unwrap();
    tx.rename(root, child, name).unwrap();
    let step = tx.commit();
    project.record(step.edits()).unwrap();
}

pub fn names(project: &Project) -> Vec<&str> {
    project.document.root_symbol().children().filter_map(|child| child.name.as_deref()).collect()
}
