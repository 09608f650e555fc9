//! The tools that find operators and write new ones.

use anyhow::{Context, Result};
use schemars::JsonSchema;
use serde::Deserialize;
use tiller_client::{Error, Session};
use tiller_protocol::{GetSymbol, ListSymbols};

use super::{Link, Reply, Tool};
use crate::operator_file::{Kind, OperatorFile};
use crate::view;

/// Finds operators by words, or gives the slots of those in `names`: types, defaults, ranges and enum members. With
/// neither, it lists every name by category.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct FindOperators {
    /// Words to look for in names and descriptions.
    query: Option<String>,
    /// The most matches to list. Default: 12.
    max_count: Option<usize>,
    /// Operators to describe in full.
    #[serde(default)]
    names: Vec<String>,
}

impl Tool for FindOperators {
    const NAME: &str = "find_operators";
    const READ_ONLY: bool = true;
    const MORE: &str = "Ask again for the names that are missing.";

    fn run(self, link: &mut Link) -> Result<Reply> {
        let session = link.session()?;
        let mut parts = Vec::new();
        if self.query.is_some() {
            parts.push(view::symbols(&session.call(&ListSymbols {
                query: self.query,
                max_count: self.max_count.or(Some(12)),
            })?));
        } else if self.names.is_empty() {
            parts.push(view::catalogue(
                &session.call(&ListSymbols { query: None, max_count: self.max_count })?,
            ));
        }
        for name in self.names {
            parts.push(match describe(session, name) {
                // One wrong name does not cost the others.
                Err(Error::Protocol(error)) => error.to_string(),
                other => other?,
            });
        }
        Ok(parts.join("\n").into())
    }
}

fn describe(session: &mut Session, name: String) -> Result<String, Error> {
    Ok(view::symbol(&session.call(&GetSymbol { symbol_name: Some(name), symbol_id: None })?))
}

/// Writes an operator into the open project and reloads it. The reply has its slots, or the compile errors while the
/// last good version keeps running. Without `source` it returns the file as it is, or a commented template: start there.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WriteOperator {
    /// The operator's name with .wgsl for a shader or .luau for a script, such as Ripple.wgsl.
    file: String,
    /// The whole file.
    source: Option<String>,
}

impl Tool for WriteOperator {
    const NAME: &str = "write_operator";
    const MORE: &str = "The file is in the project's operators folder.";

    fn run(self, link: &mut Link) -> Result<Reply> {
        let (name, kind) = Kind::of_file(&self.file);
        let kind = kind.context("`file` must end in .wgsl or .luau")?;
        let session = link.session()?;
        let file = OperatorFile::locate(session, name, kind)?;
        let reloaded = match self.source {
            Some(source) => file.write(session, &source)?,
            None if file.path.exists() => return Ok(crate::input::text(&file.path)?.into()),
            None => return Ok(kind.templates().into()),
        };
        Ok(format!(
            "{}\n{}",
            view::reloaded(session, &reloaded),
            describe(session, name.to_owned())?
        )
        .into())
    }
}
