//! `tixlctl new-operator`.

use anyhow::{Result, bail, ensure};
use serde_json::json;
use tiller_protocol::GetSymbol;

use crate::context::Context;
use crate::failure::Usage;
use crate::operator_file::{Kind, OperatorFile};
use crate::view;

#[derive(clap::Args)]
pub struct Args {
    /// The operator's name, which may end in .wgsl or .luau
    name: String,
    /// What it is [default: script for .luau, otherwise image]
    #[arg(long)]
    kind: Option<Kind>,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<()> {
        let (name, suggested) = Kind::of_file(&self.name);
        let kind = self.kind.or(suggested).unwrap_or(Kind::Image);
        let extension = kind.extension();
        ensure!(
            suggested.is_none_or(|it| it.extension() == extension),
            Usage(format!("that kind ends in .{extension}"))
        );
        context.with_session(|session| {
            let file = OperatorFile::locate(session, name, kind)?;
            let mut rivals = [Kind::Image, Kind::Script]
                .map(|it| file.path.with_extension(it.extension()))
                .into_iter();
            if let Some(rival) = rivals.find(|path| path.exists()) {
                bail!("{} exists already", rival.display());
            }
            let lookup = GetSymbol { symbol_name: Some(name.to_owned()), symbol_id: None };
            ensure!(
                session.call(&lookup).is_err(),
                "there is an operator named {name} already; choose another name"
            );
            file.write(session, kind.template())?;
            let symbol = session.call(&lookup)?;
            context.report(&json!({"path": file.path, "symbol": symbol}), |_| {
                Ok(format!("wrote {}\n{}", file.path.display(), view::symbol(&symbol)))
            })
        })
    }
}
