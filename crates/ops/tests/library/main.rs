//! What has to hold for every operator, and for the evaluator under them.
//!
//! `OPERATORS=Blur,Blend` narrows the tests that go through the whole library.

mod caching;
mod catalogue;
mod every_input;
mod extremes;
mod memory;
mod own_operators;
mod rig;
mod samples;
mod scripts;
mod shaders;
mod specimen;
mod state;
