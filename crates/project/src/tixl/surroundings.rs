//! The TiXL project that was opened, and the others whose graphs and media it can use.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use tiller_graph::SymbolId;

use super::folder::{Folder, folders_below};
use crate::AssetResolver;
use crate::assets::TIXL_LIBRARY;
use crate::files::entries;

pub(super) struct Surroundings {
    pub own: Folder,
    /// The projects in the folder that was opened, then those beside its own.
    others: Vec<Folder>,
    /// Where a new or changed file can change what is read.
    pub searched: BTreeSet<PathBuf>,
}

impl Surroundings {
    pub fn of(path: &Path) -> Self {
        let own = Folder::around(path);
        let tree = if own.is_project { &own.root } else { path };
        let searched: BTreeSet<_> = folders_below(tree).collect();
        let inside = searched.iter().filter(|folder| folder.starts_with(path));
        let beside = own.root.parent().filter(|_| own.is_project).map_or_default(entries);
        let roots = inside.chain(&beside).filter(|root| **root != own.root);
        let others = roots.filter_map(|root| Folder::at(root)).collect();
        Self { own, others, searched }
    }

    /// The innermost project that holds a file.
    pub fn owner(&self, file: &Path) -> &Folder {
        let holders = self.others.iter().filter(|folder| file.starts_with(&folder.root));
        holders.max_by_key(|folder| folder.root.iter().count()).unwrap_or(&self.own)
    }

    /// The `.t3` file of a graph that another one uses. TiXL's library is left out: its graphs consist of
    /// Direct3D steps, so a placeholder, which passes its picture on, does better.
    pub fn graph(&self, id: SymbolId) -> Option<&PathBuf> {
        let others = self.others.iter().filter(|folder| folder.package != TIXL_LIBRARY);
        [&self.own].into_iter().chain(others).find_map(|folder| folder.file_of(id, "t3"))
    }

    pub fn assets(&self) -> AssetResolver {
        let others =
            self.others.iter().map(Folder::media).filter(|it| it.folder.exists()).collect();
        AssetResolver {
            folder: self.own.root.clone(),
            own: self.own.media(),
            others,
            repairs: true,
        }
    }
}
