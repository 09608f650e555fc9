//! The wire format, and the documents that are generated from the declarations.

mod reference;
mod requests;
