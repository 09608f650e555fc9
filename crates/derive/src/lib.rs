//! Derive macros that declare Tiller's operators. `tiller-eval` re-exports them and shows their use.

mod choice;
mod docs;
mod operator;

use proc_macro::TokenStream;
use syn::{DeriveInput, Error, parse_macro_input};

/// Declares an operator: the struct's doc comment is its help, and its fields are its inputs.
///
/// On the struct:
/// - `#[output(Name, "Help.")]`, once for each output, in the order of `Eval::Output`.
/// - `#[op(name = "...")]` where the name is not the struct's.
/// - `#[op(stateful)]` if it remembers anything between frames, or `#[op(stateful_if(a, b))]` if it does so only
///   when one of those inputs is wired, keyframed or off its default.
/// - `#[op(time_clip)]` if its first output is a clip on the timeline.
///
/// On a field, in `#[input(...)]`: `name = "..."` where the name is not the field's in upper camel case,
/// `default = value`, `range = 0.0..=1.0`, `unit = "degrees"`, and one of `color`, `file`, `multiline`, `trigger`.
#[proc_macro_derive(Operator, attributes(op, input, output))]
pub fn derive_operator(item: TokenStream) -> TokenStream {
    operator::expand(&parse_macro_input!(item as DeriveInput))
        .unwrap_or_else(Error::into_compile_error)
        .into()
}

/// Lets a plain enum be an input. Members are numbered as Rust numbers them, and the first is the default.
///
/// `#[choice(name = "...")]` renames a member. `#[choice(by_name)]` on the enum sends members by name, not by number.
#[proc_macro_derive(Choice, attributes(choice))]
pub fn derive_choice(item: TokenStream) -> TokenStream {
    choice::expand(&parse_macro_input!(item as DeriveInput))
        .unwrap_or_else(Error::into_compile_error)
        .into()
}
