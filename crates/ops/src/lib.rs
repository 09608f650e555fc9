//! Tiller's operator library, and user operators in WGSL and Luau.
//!
//! Each folder is a category with one file for each operator.

mod animation;
mod color;
mod flow;
mod image;
mod math;
mod numbers;
pub mod pass;
mod source;
mod strings;
mod vectors;

pub use source::{Changes, UserOperators};
use tiller_eval::Library;

/// Every built-in operator. None is defined until it is used.
pub fn library() -> Library {
    let mut library = Library::default();
    animation::register(&mut library);
    color::register(&mut library);
    flow::register(&mut library);
    image::register(&mut library);
    numbers::register(&mut library);
    source::register(&mut library);
    strings::register(&mut library);
    vectors::register(&mut library);
    library
}
