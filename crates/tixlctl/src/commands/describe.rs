//! `tixlctl describe`.

use anyhow::Result;
use tiller_client::Error;
use tiller_protocol::{Describe, Description, METHODS, MethodInfo};

use crate::context::Context;
use crate::view;

#[derive(clap::Args)]
pub struct Args {
    /// The method. Default: list them all
    method: Option<String>,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<()> {
        let asked = context
            .connect()
            .and_then(|mut session| session.call(&Describe { name: self.method.clone() }));
        let description = match asked {
            Err(error @ (Error::NotRunning { .. } | Error::Unsupported { .. })) => {
                eprintln!("note: these are Tiller's methods, because {error}");
                declared(self.method.as_deref()).map_err(Error::from)?
            }
            other => other?,
        };
        context.report(&description, |description| {
            Ok(view::methods(description, self.method.is_some()))
        })
    }
}

fn declared(name: Option<&str>) -> Result<Description, tiller_protocol::Error> {
    let Some(name) = name else {
        return Ok(Description { methods: METHODS.iter().map(MethodInfo::describe).collect() });
    };
    let unknown =
        || tiller_protocol::Error::unknown_method(name, METHODS.iter().map(|method| method.name));
    Ok(Description { methods: vec![MethodInfo::find(name).ok_or_else(unknown)?.describe()] })
}
