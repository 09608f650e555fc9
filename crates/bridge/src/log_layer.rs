//! Feeds the log from `tracing`.

use std::fmt;

use tiller_protocol::{LogEntry, LogLevel, parse_guid};
use tracing::field::{Field, Visit};
use tracing::span::{Attributes, Id, Record};
use tracing::subscriber::SetGlobalDefaultError;
use tracing::{Event, Level, Subscriber};
use tracing_subscriber::layer::{Context, Layer, SubscriberExt};
use tracing_subscriber::registry::LookupSpan;
use uuid::Uuid;

use crate::Log;

impl Log {
    /// A new log that receives all of the process's `tracing` events from debug level up. A program that has a
    /// subscriber of its own adds `Log::default()` to it as a layer instead.
    pub fn install() -> Result<Self, SetGlobalDefaultError> {
        let log = Self::default();
        tracing::subscriber::set_global_default(tracing_subscriber::registry().with(log.clone()))?;
        Ok(log)
    }
}

impl<S: Subscriber + for<'a> LookupSpan<'a>> Layer<S> for Log {
    fn on_new_span(&self, attributes: &Attributes<'_>, id: &Id, context: Context<'_, S>) {
        let mut cause = Cause::default();
        attributes.record(&mut cause);
        if let Some(span) = context.span(id) {
            span.extensions_mut().replace(cause);
        }
    }

    fn on_record(&self, id: &Id, values: &Record<'_>, context: Context<'_, S>) {
        if let Some(span) = context.span(id)
            && let Some(cause) = span.extensions_mut().get_mut::<Cause>()
        {
            values.record(cause);
        }
    }

    fn on_event(&self, event: &Event<'_>, context: Context<'_, S>) {
        let level = match *event.metadata().level() {
            Level::ERROR => LogLevel::Error,
            Level::WARN => LogLevel::Warning,
            Level::INFO => LogLevel::Info,
            Level::DEBUG => LogLevel::Debug,
            Level::TRACE => return,
        };
        let mut line = Line::default();
        event.record(&mut line);
        let spans = context.event_scope(event).into_iter().flatten();
        let cause = spans
            .filter_map(|span| span.extensions().get::<Cause>().copied())
            .fold(line.cause, Cause::or);
        self.push(LogEntry {
            level,
            message: line.message + &line.other_fields,
            source_id: cause.source,
            command_id: cause.command,
            origin_command: cause.origin_command,
            ..LogEntry::default()
        });
    }
}

/// The fields that say where an entry comes from.
#[derive(Clone, Copy, Default)]
struct Cause {
    source: Option<Uuid>,
    command: Option<u64>,
    origin_command: Option<u64>,
}

impl Cause {
    fn or(self, outer: Self) -> Self {
        Self {
            source: self.source.or(outer.source),
            command: self.command.or(outer.command),
            origin_command: self.origin_command.or(outer.origin_command),
        }
    }

    /// Takes the field if it is one of a cause's and well formed.
    fn take(&mut self, field: &Field, value: &dyn fmt::Debug) -> bool {
        let text = || format!("{value:?}");
        match field.name() {
            "source" => parse_guid(text().trim_matches('"')).map(|id| self.source = Some(id)),
            "command" => text().parse().ok().map(|id| self.command = Some(id)),
            "origin_command" => text().parse().ok().map(|id| self.origin_command = Some(id)),
            _ => None,
        }
        .is_some()
    }
}

impl Visit for Cause {
    fn record_debug(&mut self, field: &Field, value: &dyn fmt::Debug) {
        self.take(field, value);
    }
}

#[derive(Default)]
struct Line {
    message: String,
    other_fields: String,
    cause: Cause,
}

impl Visit for Line {
    fn record_debug(&mut self, field: &Field, value: &dyn fmt::Debug) {
        if field.name() == "message" {
            self.message = format!("{value:?}");
        } else if !self.cause.take(field, value) {
            self.other_fields += &format!(" {field}={value:?}");
        }
    }
}
