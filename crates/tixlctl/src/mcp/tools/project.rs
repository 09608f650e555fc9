//! The tool for projects.

use anyhow::{Context, Result, ensure};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;
use tiller_client::Session;
use tiller_protocol::{ListProjects, NewProject, OpenProject, Revert, Save};

use super::{Link, Reply, Tool};
use crate::view;

/// Lists projects, makes and opens a new one, opens one, saves the open one, or reverts it to its files (which drops
/// its unsaved edits). _agentTests is an empty playground that is always there.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Project {
    action: Action,
    /// For new: a name. For open: a name, or the path of a Tiller or TiXL project. For save: a name to save it as.
    name: Option<String>,
}

#[derive(Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Action {
    List,
    New,
    Open,
    Save,
    Revert,
}

impl Tool for Project {
    const NAME: &str = "project";

    fn run(self, link: &mut Link) -> Result<Reply> {
        let Self { action, name } = self;
        ensure!(
            name.is_none() || ![Action::List, Action::Revert].contains(&action),
            "this action takes no `name`"
        );
        let session = link.session()?;
        let required_name = || name.clone().context("this action needs a `name`");
        let text = match action {
            Action::List => view::projects(&session.call(&ListProjects {})?),
            Action::New => {
                let created = session.call(&NewProject { name: required_name()? })?;
                open(session, created.display_name)?
            }
            Action::Open => open(session, required_name()?)?,
            Action::Save => format!("saved in {}", session.call(&Save { name })?.path),
            Action::Revert => {
                format!("dropped {}", view::count(session.call(&Revert {})?.dropped_edits, "edit"))
            }
        };
        Ok(text.into())
    }
}

fn open(session: &mut Session, name: String) -> Result<String> {
    let opened = session.call(&OpenProject { name: Some(name), ..Default::default() })?;
    let mut lines = vec![format!("opened {}", opened.root_symbol_name)];
    lines.extend(
        (opened.recovered_edits > 0)
            .then(|| format!("recovered {}", view::count(opened.recovered_edits, "unsaved edit"))),
    );
    lines.extend(opened.warnings.iter().map(|warning| format!("warning: {warning}")));
    lines.extend(opened.import.map(|report| {
        view::outline(&json!({"missing": report.missing, "missingInputs": report.missing_inputs}))
    }));
    Ok(lines.join("\n"))
}
