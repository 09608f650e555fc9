//! The two ways to make an operator: derive [`Operator`] in Rust, or implement [`Definition`] for one read from a file.

mod declaration;
mod inputs;
mod outputs;

use smallvec::SmallVec;
use tiller_graph::Signature;

pub(crate) use declaration::Native;
pub use declaration::{Declaration, InputDeclaration};
pub(crate) use inputs::{Argument, Item};
pub use inputs::{Input, Inputs, Lazy, Sourced};
pub use outputs::Outputs;

use crate::{Cx, Data, Result};

/// One result for each output, in the signature's order.
pub type OutputData = SmallVec<Data, 1>;

/// Whether an operator remembers anything between frames. Only graphs with such an operator are simulated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Statefulness {
    Never,
    Always,
    /// When an input at one of these positions is wired, keyframed or off its default.
    WhenSet(&'static [usize]),
}

/// An operator, as the evaluator sees it.
pub trait Definition: Send + Sync {
    fn signature(&self) -> &Signature;

    fn eval(&self, inputs: &Inputs, cx: &mut Cx) -> Result<OutputData>;

    /// Whether the operator pulls the input at this position itself, if at all.
    fn is_lazy(&self, _input: usize) -> bool {
        false
    }

    fn statefulness(&self) -> Statefulness {
        Statefulness::Never
    }
}

/// What `#[derive(Operator)]` writes.
pub trait Operator: Eval + 'static {
    const NAME: &'static str;

    fn declare() -> Declaration;

    fn gather(inputs: &Inputs) -> Result<Self>;
}

/// What an operator does with its inputs.
pub trait Eval: Sized {
    /// A slot type, an `Option` of one, or a tuple of those for several outputs.
    type Output: Outputs;

    fn eval(self, cx: &mut Cx) -> Result<Self::Output>;
}
