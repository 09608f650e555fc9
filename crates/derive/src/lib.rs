//! Derive macros that declare Tiller's operators.
