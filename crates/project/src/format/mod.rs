//! The project file: JSON that reads, hand-edits and merges well. `docs/projects.md` describes it.

mod print;
mod read;
mod reference;
mod schema;
mod text;
mod write;

use tiller_graph::{Catalog, Document};

use crate::loops::LeftOut;

pub use read::read;
pub(crate) use schema::{Head, HeadSymbol};
pub use write::write;

/// The format version of the project files and journals that this Tiller writes. It reads this and all earlier ones.
pub const VERSION: u64 = 1;

/// What a project file holds.
#[derive(Clone, Debug)]
pub struct Contents {
    pub document: Document,
    /// Whether it was made from a TiXL project, whose asset addresses are looked up more loosely.
    pub from_tixl: bool,
    /// What was odd but did not stop it from loading.
    pub warnings: Vec<String>,
    pub(crate) left_out: LeftOut,
}

impl Contents {
    /// The file as Tiller would write it.
    pub fn text(&self, catalog: &dyn Catalog) -> String {
        write(&self.document, catalog, self.from_tixl)
    }
}

/// A file's text as Tiller would write it, so that layout and line ends do not count as a difference.
pub(crate) fn normalised(text: &str, catalog: &dyn Catalog) -> Option<String> {
    read(crate::PROJECT_FILE.as_ref(), text, catalog).ok().map(|contents| contents.text(catalog))
}
