//! Tiller's operator library, and user operators in WGSL and Luau.
