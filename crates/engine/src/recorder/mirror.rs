//! Gives the scratch project the operators and media that the recorded one has.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use serde_json::{Map, Value, json};
use tiller_ops::SourceTexts;
use tiller_project::OPERATORS_FOLDER;
use tiller_protocol::{Error, ErrorCode};

use super::Recorder;
use super::names::literal;
use crate::{Engine, Result, Session};

/// No step deletes a file, but importing this text fails just as importing nothing does.
const DELETED: &str = "This file was deleted.";

/// What the cue has put in the scratch project.
#[derive(Default)]
pub(super) struct Mirror {
    /// The files in its `operators` folder.
    written: SourceTexts,
    /// The editor's files, when `written` was last made to match them.
    followed: SourceTexts,
    /// Where each file or folder of media is copied from, by its place.
    media: HashMap<PathBuf, PathBuf>,
}

pub(super) fn last_good_texts(session: &Session) -> Result<SourceTexts> {
    session.own.current().last_good_texts().map_err(|file| {
        let detail = format!(
            "Operators that do not compile run on different earlier versions of {file}, which no cue can bring back. Mend them first."
        );
        Error::new(ErrorCode::InvalidState, detail)
    })
}

impl Recorder {
    /// Fills a scratch project that is not open yet. An operator that no longer compiles gets its last good source,
    /// so that it runs that version in the replay too.
    pub(super) fn start_mirror(&mut self, session: &Session) {
        self.mirror = Mirror::default();
        self.copy_media(session.project.media(&session.library));
        let mut texts = session.own.current().texts();
        match last_good_texts(session) {
            Ok(last_good) => texts.extend(last_good),
            Err(error) => tracing::warn!("The recording may not replay: {}", error.detail),
        }
        self.write_operators(texts);
    }

    /// Writes what the open scratch project lacks, and reloads it.
    pub(super) fn update_mirror(&mut self, session: &Session) {
        let steps = self.script.steps();
        self.copy_media(session.project.media(&session.library));
        self.mirror.followed = session.own.current().texts();
        let mut texts: SourceTexts =
            self.mirror.written.keys().map(|file| (file.clone(), DELETED.into())).collect();
        texts.extend(self.mirror.followed.clone());
        self.write_operators(texts);
        if self.script.steps() > steps {
            let mut reload = json!({"method": "reload", "project": self.scratch_project()});
            if session.own.has_errors() {
                reload["error"] = "COMPILE_FAILED".into();
            }
            self.script.push(reload);
        }
    }

    /// Catches up with the project's operators and media. Only a new scratch project is rid of a file.
    pub(super) fn follow_files(&mut self, engine: &mut Engine) -> Result<()> {
        let session = engine.session()?;
        let (texts, Mirror { written, followed, .. }) =
            (session.own.current().texts(), &self.mirror);
        if texts != *followed && written.keys().any(|file| !texts.contains_key(file)) {
            return self.rebuild(engine);
        }
        self.update_mirror(session);
        Ok(())
    }

    /// Brings the media that a step is about to use.
    pub(super) fn copy_media_named_in(&mut self, session: &Session, step: &Map<String, Value>) {
        let (mut pending, mut texts) = (Vec::from_iter(step.values()), BTreeSet::new());
        while let Some(value) = pending.pop() {
            match value {
                Value::String(text) => drop(texts.insert(text.clone())),
                Value::Array(items) => pending.extend(items),
                Value::Object(fields) => pending.extend(fields.values()),
                _ => {}
            }
        }
        self.copy_media(session.project.media_named(texts));
    }

    /// The copy is made at the replay, so a folder that was named once brings its later files too.
    fn copy_media(&mut self, media: Vec<(PathBuf, PathBuf)>) {
        for (place, from) in media {
            let mut outer = place.ancestors().zip(from.ancestors());
            if !outer.any(|(place, from)| self.mirror.media.get(place).is_some_and(|it| it == from))
            {
                let path = self.in_scratch_project(&place);
                self.script.push(json!({"write": path, "from": literal(&from.to_string_lossy())}));
                self.mirror.media.insert(place, from);
            }
        }
    }

    fn write_operators(&mut self, texts: SourceTexts) {
        for (file, text) in texts {
            if self.mirror.written.get(&file) != Some(&text) {
                let path = self.in_scratch_project(&Path::new(OPERATORS_FOLDER).join(&file));
                self.script.push(json!({"write": path, "text": literal(&text)}));
                self.mirror.written.insert(file, text);
            }
        }
    }
}
