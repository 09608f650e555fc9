//! Tiller's operator library, and user operators in WGSL and Luau.
//!
//! Each folder is a category with one file for each operator.

mod animation;
mod camera;
mod color;
mod drawing;
mod fields;
mod flow;
mod image;
mod load;
mod math;
mod mesh;
mod numbers;
mod particles;
mod pass;
mod points;
mod shading;
mod source;
mod strings;
mod text;
mod vectors;

pub use points::plain_dots;
pub use source::{Changes, Failure, SourceTexts, UserOperators};
use tiller_eval::Library;

/// Every built-in operator. None is defined until it is used.
pub fn library() -> Library {
    let mut library = Library::default();
    animation::register(&mut library);
    color::register(&mut library);
    shading::register(&mut library);
    mesh::register(&mut library);
    load::register(&mut library);
    drawing::register(&mut library);
    camera::register(&mut library);
    fields::register(&mut library);
    flow::register(&mut library);
    image::register(&mut library);
    numbers::register(&mut library);
    particles::register(&mut library);
    points::register(&mut library);
    source::register(&mut library);
    strings::register(&mut library);
    text::register(&mut library);
    vectors::register(&mut library);
    library
}
