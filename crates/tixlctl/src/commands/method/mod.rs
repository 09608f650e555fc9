//! Subcommands that call one method. Their options and help are drawn from the method's declaration.

mod arguments;
mod table;

use anyhow::Result;
use clap::error::ErrorKind;
use clap::{ArgMatches, Command, FromArgMatches, Subcommand};
use serde_json::{Map, Value};
use tiller_client::{Session, request};
use tiller_protocol::{MethodDescription, MethodInfo, RawJson};

use self::table::TABLE;
use crate::context::Context;
use crate::view;

type Params = Map<String, Value>;

/// One row of the table.
#[derive(Clone, Copy)]
struct Row {
    name: &'static str,
    method: &'static str,
    /// The parameters given by position, as `param:SHOWN`. `a.b` takes two in one word, and a leading `?` makes the
    /// word optional. Every other parameter is an option.
    positionals: &'static [&'static str],
    /// Replaces the method's help, where the subcommand does less than the method.
    about: Option<&'static str>,
    /// Parameters that the subcommand always sets.
    always: &'static [(&'static str, bool)],
    /// Parameters that make no sense for it.
    omits: &'static [&'static str],
    /// Replaces the help of parameters whose default differs here.
    rewords: &'static [(&'static str, &'static str)],
    /// Fills in defaults that differ from the method's.
    complete: fn(&mut Session, &mut Params) -> Result<()>,
    show: fn(&mut Session, &RawJson) -> Result<String>,
}

impl Row {
    fn find(name: &str) -> Option<&'static Self> {
        TABLE.iter().find(|row| row.name == name)
    }

    /// The parameters that have no option.
    fn hidden(&self) -> impl Iterator<Item = &'static str> {
        self.always.iter().map(|(name, _)| *name).chain(self.omits.iter().copied())
    }

    fn declaration(&self) -> MethodDescription {
        MethodInfo::find(self.method).map_or_default(MethodInfo::describe)
    }
}

/// A subcommand of the table, as it was typed.
pub struct Invocation {
    row: &'static Row,
    params: Params,
}

impl Invocation {
    pub fn run(self, context: &Context) -> Result<()> {
        let Self { row, mut params } = self;
        context.with_session(|session| {
            session.set_values_as_text(true);
            (row.complete)(session, &mut params)?;
            let result: RawJson = session.send_as(request::new(row.method, params))?;
            context.report(&result, |result| (row.show)(session, result))
        })
    }
}

fn define(command: Command) -> Command {
    let Some(row) = Row::find(command.get_name()) else { return command };
    let declaration = row.declaration();
    let help = row.about.unwrap_or(&declaration.description);
    command
        .about(view::summary(help).to_owned())
        .long_about(format!("{help}\n\nCalls the method {}.", row.method))
        .allow_negative_numbers(true)
        .args(arguments::define(row, &declaration.params))
}

impl Subcommand for Invocation {
    fn augment_subcommands(command: Command) -> Command {
        command.subcommands(TABLE.iter().map(|row| Command::new(row.name).defer(define)))
    }

    fn augment_subcommands_for_update(command: Command) -> Command {
        Self::augment_subcommands(command)
    }

    fn has_subcommand(name: &str) -> bool {
        Row::find(name).is_some()
    }
}

impl FromArgMatches for Invocation {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let found =
            matches.subcommand().and_then(|(name, matches)| Some((Row::find(name)?, matches)));
        let (row, matches) = found.ok_or_else(|| clap::Error::new(ErrorKind::MissingSubcommand))?;
        Ok(Self { row, params: arguments::read(row, matches)? })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|invocation| *self = invocation)
    }
}
