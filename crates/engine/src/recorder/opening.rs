//! The steps that rebuild the editor's present state in a scratch project.

use std::path::Path;

use serde_json::{Map, json};
use tiller_project::PROJECT_FILE;

use super::builder::{Builder, can_build};
use super::names::literal;
use super::{Recorder, graphs};
use crate::{Engine, Result, Session};

impl Recorder {
    /// Requests read best and can be shrunk. What they cannot build comes in a project file.
    pub(super) fn rebuild(&mut self, engine: &mut Engine) -> Result<()> {
        let Some(session) = &engine.session else { return Ok(()) };
        let by_requests = can_build(session);
        let graphs = if by_requests { graphs(engine)? } else { Vec::new() };
        let session = engine.session()?;
        (self.undo, self.redo, self.gesture) = Default::default();
        self.names.forget_ids();
        self.open_scratch_project(session, by_requests);
        let mut builder = Builder { recorder: self, session };
        graphs.iter().try_for_each(|graph| builder.declare(graph))?;
        graphs.iter().try_for_each(|graph| builder.fill(graph))?;
        builder.view(engine)?;
        self.bars = Some(engine.clock.bars());
        self.script.comment("What happened then.");
        Ok(())
    }

    pub(super) fn scratch_project(&self) -> String {
        format!("Replay{}_${{run}}", self.scratch_projects)
    }

    /// A path in the scratch project, as the runner reads it.
    pub(super) fn in_scratch_project(&self, path: &Path) -> String {
        let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
        format!("{}/{}", self.scratch_project(), literal(&parts.join("/")))
    }

    fn open_scratch_project(&mut self, session: &Session, is_empty: bool) {
        let name = &session.document().root_symbol().signature.name;
        self.script.comment(&format!("The state of {name}, in a scratch project."));
        self.scratch_projects += 1;
        let (project, variable) = (self.scratch_project(), self.names.fresh("project"));
        if is_empty {
            self.script.push(json!({"method": "newProject", "name": project}));
        } else {
            self.write_project_file(session);
        }
        self.start_mirror(session);
        self.script.push(
            json!({"method": "openProject", "name": project, "pinOutput": false, "as": variable}),
        );
        self.update_mirror(session);
        self.names.bind(session.root(), &format!("{variable}.rootSymbolId"));
        self.names.root = Some((name.clone(), session.root().to_string()));
    }

    /// The file keeps every id, so variables only name them.
    fn write_project_file(&mut self, session: &Session) {
        let text = literal(&session.project.text(&session.library));
        let path = self.in_scratch_project(Path::new(PROJECT_FILE));
        self.script.push(json!({"write": path, "text": text}));
        let (document, mut variables) = (session.document(), Map::new());
        for graph in document.symbols() {
            let children = graph.children().map(|child| {
                let kind = document.signature(&session.library, child.symbol).map(|it| &it.name);
                (child.id.to_string(), child.name.as_ref().or(kind).map_or("", String::as_str))
            });
            for (id, hint) in children.chain([(graph.id().to_string(), &*graph.signature.name)]) {
                let variable = self.names.fresh(hint);
                self.names.bind(&id, &variable);
                variables.insert(variable, id.into());
            }
        }
        self.script.push(json!({"let": variables}));
    }
}
