//! The one way that WGSL runs: for draws, full-screen passes and compute kernels, built in or a user's.
//!
//! A [`Shader`] is WGSL plus `#import name` lines, which bring in the shared helpers of this crate's `wgsl` folder.
//! It has one entry point for each stage that it uses. [`Bindings`] give it values by name.

mod bindings;
mod call;
mod diagnostic;
mod explain;
mod interface;
mod outline;
mod parse;
mod passes;
mod program;
mod remains;
mod source;
mod uniforms;

use std::sync::{Arc, LazyLock};

pub use bindings::Bindings;
pub use call::Call;
pub use diagnostic::{Diagnostic, ErrorSearch};
pub use naga;
pub use program::DrawPipeline;
pub use source::{SourceFile, imports, library};
pub use uniforms::Uniforms;

use crate::RenderError;
use interface::Resource;
use source::Joined;

/// A shader that is part of the program, compiled on first use. See [`shader!`](crate::shader!).
pub type Builtin = LazyLock<Shader>;

/// Embeds a WGSL file, named relative to the calling file, as a [`Builtin`].
///
/// Further files can be imported by their stem: `shader!("draw.wgsl", "../common.wgsl")` may `#import common`.
#[macro_export]
macro_rules! shader {
    ($($file:literal),+) => {
        $crate::shader::Builtin::new(|| {
            $crate::shader::Shader::builtin(&[$($crate::shader::SourceFile { name: $file, text: include_str!($file) }),+])
        })
    };
}

/// Valid WGSL. Its pipelines are made on demand and freed with the last clone. Two are equal when they are clones.
#[derive(Clone)]
pub struct Shader(Arc<Inner>);

struct Inner {
    source: Joined,
    module: naga::Module,
    resources: Vec<Resource>,
    programs: program::Programs,
}

impl Shader {
    /// Parses and validates `main` without a device. `local` finds imports among its author's own files.
    pub fn compile<'a>(
        main: SourceFile<'_>,
        local: &dyn Fn(&str) -> Option<SourceFile<'a>>,
    ) -> Result<Self, Vec<Diagnostic>> {
        Self::compile_into(main, local, |shader| Ok(shader.clone()))
    }

    /// As [`Shader::compile`], and then makes something of the shader's declarations. So that one reply can list every
    /// error, `make` also sees a shader whose faults lie only inside functions; what it makes of that is dropped.
    pub fn compile_into<'a, T>(
        main: SourceFile<'_>,
        local: &dyn Fn(&str) -> Option<SourceFile<'a>>,
        make: impl FnOnce(&Self) -> Result<T, Vec<Diagnostic>>,
    ) -> Result<T, Vec<Diagnostic>> {
        let source = Joined::new(main, local);
        let (declared, mut errors) = parse::parse(&source);
        if let Some((module, info)) = declared {
            let (resources, refused) = interface::resources(&module, &info);
            errors.extend(refused.into_iter().map(|(global, message)| {
                let span = module.global_variables.get_span(global).to_range();
                source.diagnostic(span.map_or(0, |range| range.start), message)
            }));
            let inner = Inner { source, module, resources, programs: Default::default() };
            match make(&Self(Arc::new(inner))) {
                Ok(made) if errors.is_empty() => return Ok(made),
                made => errors.extend(made.err().into_iter().flatten()),
            }
        }
        errors.sort();
        errors.dedup();
        Err(errors)
    }

    /// Compiles the first of `files`, which may import the others by their stem.
    ///
    /// # Panics
    /// If it does not compile. Use [`Shader::compile`] for anything that a user has a hand in.
    pub fn builtin(files: &[SourceFile<'_>]) -> Self {
        let has_stem = |file: &SourceFile, stem: &str| {
            std::path::Path::new(file.name).with_extension("").ends_with(stem)
        };
        Self::compile(files[0], &|name| files.iter().copied().find(|file| has_stem(file, name)))
            .unwrap_or_else(|errors| panic!("a built-in shader does not compile: {errors:#?}"))
    }

    /// The main file, without a byte-order mark.
    pub fn source(&self) -> SourceFile<'_> {
        self.0.source.main()
    }

    /// The main file and then its imports, with comments blanked. The module's spans point into this.
    pub fn code(&self) -> &str {
        &self.0.source.code
    }

    /// The parsed code.
    pub fn module(&self) -> &naga::Module {
        &self.0.module
    }

    /// The file that byte `offset` of [`Shader::code`] comes from and the offset there, unless it is a shared helper.
    pub fn own_file_at(&self, offset: usize) -> Option<(SourceFile<'_>, usize)> {
        self.0.source.own_file_at(offset)
    }

    /// The names of the sampler variables in use.
    pub fn samplers(&self) -> impl Iterator<Item = &str> {
        let samplers =
            self.0.resources.iter().filter(|it| matches!(it.ty, wgpu::BindingType::Sampler(_)));
        samplers.map(|sampler| sampler.name.as_str())
    }

    /// An error at byte `offset` of [`Shader::code`].
    pub fn diagnostic(&self, offset: usize, message: impl Into<String>) -> Diagnostic {
        self.0.source.diagnostic(offset, message.into())
    }

    /// Whether an entry point touches the uniform, texture, sampler or buffer called `name`.
    pub fn uses(&self, name: &str) -> bool {
        self.0.resources.iter().any(|resource| resource.name == name)
    }

    fn entry_point(&self, stage: naga::ShaderStage) -> Option<&naga::EntryPoint> {
        self.0.module.entry_points.iter().find(|entry| entry.stage == stage)
    }

    fn error(&self, reason: impl std::fmt::Display) -> RenderError {
        RenderError::Invalid(format!("{}: {reason}", self.source().name))
    }
}

impl PartialEq for Shader {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl std::fmt::Debug for Shader {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Shader({})", self.source().name)
    }
}

#[cfg(test)]
mod tests;
