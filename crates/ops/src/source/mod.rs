//! Operators that are read from source files: built-in WGSL, and a project's own WGSL and Luau.

mod doc;
mod embedded;
mod files;
mod folder;
mod luau;
mod slots;
mod wgsl;

use tiller_eval::Ids;

pub(crate) use embedded::register;
pub use folder::{Changes, Failure, SourceTexts, UserOperators};

/// What an operator takes from where its file is, and not from what the file says.
#[derive(Clone, Copy)]
pub(crate) struct Identity<'a> {
    ids: Ids,
    name: &'a str,
    package: &'a str,
    category: &'a str,
}
