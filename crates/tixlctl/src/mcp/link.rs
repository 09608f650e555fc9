//! The server's hold on an editor: attach to one, launch one, and find it again after a restart.

use tiller_client::{Editor, Error, Launch, Names, Session};
use tiller_protocol::GetContext;
use uuid::Uuid;

use crate::context::Context;
use crate::log_reader::Cursor;

/// What outlives a tool call.
pub struct Link {
    context: Context,
    launch: Launch,
    session: Option<Session>,
    /// The editor, if we launched it.
    editor: Option<Editor>,
    /// The folder or name of the project that our editor last had open, for its successor.
    project: Option<String>,
    /// The run of the editor that we last spoke to.
    instance: Option<Uuid>,
    names: Names,
    /// What happened to the connection, for the next reply.
    pub news: Option<String>,
    /// How far the `logs` tool has read.
    pub log_cursor: Cursor,
}

impl Link {
    pub fn new(context: Context, launch: Launch) -> Self {
        let (names, log_cursor) = Default::default();
        Self {
            context,
            launch,
            session: None,
            editor: None,
            project: None,
            instance: None,
            names,
            news: None,
            log_cursor,
        }
    }

    /// The editor's port.
    pub fn port(&self) -> u16 {
        self.context.port
    }

    /// An open connection. One that the editor has closed is replaced before anything is sent on it.
    pub fn session(&mut self) -> Result<&mut Session, Error> {
        if self.session.as_mut().is_some_and(|session| !session.client().is_open()) {
            self.disconnect();
        }
        let session = self.session.take().map_or_else(|| self.connect(), Ok)?;
        Ok(self.session.insert(session))
    }

    /// Drops the connection, so that the next call makes a new one.
    pub fn disconnect(&mut self) {
        if let Some(mut session) = self.session.take() {
            self.names = std::mem::take(session.names());
        }
    }

    /// Notes which project our own editor has open.
    pub fn remember_project(&mut self) {
        let session = self.session.as_mut().filter(|_| self.editor.is_some());
        if let Some(context) = session.and_then(|session| session.call(&GetContext {}).ok()) {
            self.project = context.project.map(|project| project.path.unwrap_or(project.name));
        }
    }

    fn connect(&mut self) -> Result<Session, Error> {
        // An editor on its way out may still accept a connection.
        let attempt = self.context.connect().or_else(|error| match error {
            Error::Closed { .. } => self.context.connect(),
            error => Err(error),
        });
        let (mut session, launched) = match attempt {
            Err(Error::NotRunning { .. }) => (self.start_editor()?, true),
            attached => (attached?, false),
        };
        session.set_values_as_text(true);
        *session.names() = std::mem::take(&mut self.names);
        let instance = session.version()?.instance_id;
        let restarted = std::mem::replace(&mut self.instance, instance)
            .is_some_and(|last| Some(last) != instance);
        if launched || restarted {
            let project = session
                .call(&GetContext {})?
                .project
                .map_or("no project".to_owned(), |project| project.name);
            let event = if restarted {
                "The editor has restarted, so its undo history is gone"
            } else {
                "Started a headless editor"
            };
            self.news = Some(format!("{event}; {project} is open."));
        }
        Ok(session)
    }

    fn start_editor(&mut self) -> Result<Session, Error> {
        // Its predecessor must have let go of the project.
        self.editor = None;
        let launch = self.project.take().into_iter().fold(self.launch.clone(), Launch::project);
        self.context.port = self.editor.insert(launch.start()?).port();
        self.context.connect()
    }
}
