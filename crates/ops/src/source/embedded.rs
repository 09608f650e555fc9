//! The built-in operators that are WGSL files: `wgsl/<category>/<Name>.wgsl`, with their helpers in `wgsl/lib`.

use std::sync::Arc;

use include_dir::{Dir, include_dir};
use tiller_eval::{Ids, Library};
use tiller_render::shader::{Diagnostic, Shader, SourceFile};

use super::Identity;
use super::wgsl::{WgslOperator, declare};

static FOLDER: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/wgsl");

/// Adds them all. None is read until it is first needed.
pub fn register(library: &mut Library) {
    for (identity, file) in operators() {
        library.add_deferred(identity.ids.symbol, identity.name, move || {
            match compile(identity, file) {
                Ok(operator) => Arc::new(operator),
                Err(errors) => panic!("a built-in operator does not compile: {errors:#?}"),
            }
        });
    }
}

fn operators() -> impl Iterator<Item = (Identity<'static>, SourceFile<'static>)> {
    FOLDER.dirs().filter(|folder| !folder.path().ends_with("lib")).flat_map(|folder| {
        folder.files().filter_map(|file| {
            let (name, category) = (file.path().file_stem()?.to_str()?, folder.path().to_str()?);
            Some((
                Identity {
                    ids: Ids::built_in(name),
                    name,
                    package: Ids::BUILT_IN_PACKAGE,
                    category,
                },
                source(file)?,
            ))
        })
    })
}

fn source(file: &'static include_dir::File) -> Option<SourceFile<'static>> {
    Some(SourceFile { name: file.path().to_str()?, text: file.contents_utf8()? })
}

fn compile(identity: Identity, file: SourceFile) -> Result<WgslOperator, Vec<Diagnostic>> {
    declare(
        identity,
        &Shader::compile(file, &|name| source(FOLDER.get_file(format!("{name}.wgsl"))?))?,
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_wgsl_operator_compiles() {
        let errors =
            operators().filter_map(|(identity, file)| compile(identity, file).err()).flatten();
        let errors: Vec<_> = errors.map(|error| error.to_string()).collect();
        assert!(errors.is_empty(), "\n{}\n", errors.join("\n"));
    }
}
