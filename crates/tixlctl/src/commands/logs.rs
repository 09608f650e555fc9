//! `tixlctl logs`.

use std::time::Duration;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use tiller_client::{Error, Session};
use tiller_protocol::LogLevel;

use crate::context::{Context, print};
use crate::log_reader::{Cursor, Excerpt, Filter, LEVELS};
use crate::{state, view};

/// The protocol pushes nothing, so following is polling.
const POLL_INTERVAL: Duration = Duration::from_millis(100);
const DEFAULT_COUNT: usize = 200;

#[derive(clap::Args)]
pub struct Args {
    /// Only what is new since the last --since-last on this port, even across a restart
    #[arg(long)]
    since_last: bool,
    /// Only entries at least this serious
    #[arg(long, value_name = "LEVEL", default_value = "debug", ignore_case = true, value_parser =
        PossibleValuesParser::new(LEVELS).map(|name| LogLevel::from_filter(&name)))]
    min_level: LogLevel,
    /// Only what the edit with this commandId caused
    #[arg(long, value_name = "ID")]
    command: Option<u64>,
    /// At most this many, the newest [default: 200, or all with --since-last]
    #[arg(short = 'n', long, value_name = "N")]
    max_count: Option<usize>,
    /// Keep printing entries as they come, and wait through restarts. With --json, one entry a line
    #[arg(short, long)]
    follow: bool,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<()> {
        let mut cursor =
            if self.since_last { state::load(&cursor_file(context)) } else { Cursor::default() };
        context.with_session(|session| {
            let limit =
                self.max_count.unwrap_or(if self.since_last { usize::MAX } else { DEFAULT_COUNT });
            let mut excerpt = cursor.read(session, self.filter())?.limit(limit);
            if !self.since_last {
                excerpt.lost = 0;
            }
            self.show(context, session, &excerpt, &cursor)?;
            if self.follow { self.follow(context, session, cursor) } else { Ok(()) }
        })
    }

    fn filter(&self) -> Filter {
        Filter { min_level: self.min_level, command_id: self.command }
    }

    fn follow(&self, context: &Context, session: &mut Session, mut cursor: Cursor) -> Result<()> {
        loop {
            std::thread::sleep(POLL_INTERVAL);
            let before = cursor.clone();
            match cursor.read(session, self.filter()) {
                Ok(_) if cursor == before => {}
                Ok(excerpt) => self.show(context, session, &excerpt, &cursor)?,
                Err(error) if error.is_unreachable() => *session = await_editor(context)?,
                Err(error) => return Err(error.into()),
            }
        }
    }

    fn show(
        &self,
        context: &Context,
        session: &mut Session,
        excerpt: &Excerpt,
        cursor: &Cursor,
    ) -> Result<()> {
        view::log_notes(excerpt, "--max-count").iter().for_each(|note| eprintln!("{note}"));
        let entries = &excerpt.tail.entries;
        if context.json && self.follow {
            entries.iter().try_for_each(|entry| print(serde_json::to_string(entry)?))?;
        } else {
            context.report(excerpt, |_| Ok(view::log_lines(session, entries).join("\n")))?;
        }
        if self.since_last { state::store(&cursor_file(context), cursor) } else { Ok(()) }
    }
}

fn cursor_file(context: &Context) -> String {
    format!("log-cursor-{}.json", context.port)
}

fn await_editor(context: &Context) -> Result<Session, Error> {
    eprintln!("note: the editor on port {} is gone; waiting for it", context.port);
    loop {
        std::thread::sleep(POLL_INTERVAL);
        match context.connect() {
            Err(error) if error.is_unreachable() => {}
            outcome => return outcome,
        }
    }
}
