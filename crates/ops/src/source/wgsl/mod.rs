//! Operators that are one WGSL file: a fragment shader makes an image, a compute shader makes points.

mod declare;
mod formula;
mod output;
mod run;
mod settings;

use tiller_graph::Signature;
use tiller_render::shader::Shader;

pub use declare::declare;
use formula::Formula;

pub struct WgslOperator {
    signature: Signature,
    shader: Shader,
    /// One for each input.
    roles: Vec<Role>,
    /// What holds unless an input with that role says otherwise.
    settings: settings::Settings,
    output: Output,
}

/// Where an input's value goes.
enum Role {
    /// A uniform or a field of one.
    Uniform {
        path: String,
        unsigned: bool,
    },
    /// An `override`.
    Constant {
        unsigned: bool,
    },
    /// A texture or points input, or a gradient or curve.
    Resource {
        optional: bool,
    },
    Resolution,
    Mips,
    Format,
    /// `first` is the number of the enum's first member.
    Wrap {
        first: i32,
    },
    Filter,
}

enum Output {
    Image { size: Option<[Formula<Quantity>; 2]> },
    Points { count: Formula<Quantity> },
}

/// What a name in a formula stands for.
enum Quantity {
    /// A part of a value, or how many points there are.
    Input { index: usize, part: usize },
    /// The width or height that the image would otherwise have.
    Size { axis: usize },
}
