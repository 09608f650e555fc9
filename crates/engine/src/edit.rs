//! The one way in which a graph changes: transaction, invalidation, journal and history.

use std::time::{Duration, Instant};

use tiller_eval::Moment;
use tiller_graph::{Edit, GraphError, Step, Transaction};
use tiller_protocol::{Edited, Error, ErrorCode, HistoryState};

use crate::error::refused;
use crate::session::Travel;
use crate::{Engine, Result};

const MAX_SIMULATION: Duration = Duration::from_secs(2);

/// What the edit path remembers between calls.
#[derive(Default)]
pub(crate) struct Edits {
    /// Whether the request that is running came over a connection.
    pub is_by_client: bool,
    /// How often the document has changed, counting the steps of a group and their rollback.
    pub changes: u64,
    last_command: u64,
    group: Option<Group>,
    gestures: u64,
    is_in_gesture: bool,
}

/// Edits that stand or fall together.
struct Group {
    command: u64,
    started: Instant,
    step: Option<Step>,
    /// These two are as they were before, as a trigger changes them without an edit.
    moment: Moment,
    structure_version: u64,
}

impl Engine {
    /// Applies edits as one undo step, or on an error none of them.
    pub(crate) fn edit<T>(
        &mut self,
        change: impl FnOnce(&mut Transaction<'_>) -> Result<T, GraphError>,
    ) -> Result<Edited<T>> {
        let command = self.next_command();
        let mut transaction = self.session_mut()?.transaction();
        let outcome = change(&mut transaction).map(move |result| (result, transaction.commit()));
        self.invalidate(outcome.is_ok().then_some(command));
        let (result, step) = outcome.map_err(refused)?;
        match &mut self.edits.group {
            Some(group) => group.step.get_or_insert_default().append(step),
            None => self.keep(step, command)?,
        }
        Ok(Edited::new(result, command))
    }

    /// Runs `steps` as one command and one undo step. If they fail, or with `is_dry_run`, they leave no trace.
    pub(crate) fn group<T>(
        &mut self,
        is_dry_run: bool,
        steps: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Edited<T>> {
        if self.edits.group.is_some() {
            return Err(Error::invalid_param("A batch cannot hold another."));
        }
        let command = self.next_command();
        let (moment, structure_version) =
            (self.clock.moment.clone(), self.counters.structure_version);
        self.edits.group =
            Some(Group { command, started: Instant::now(), step: None, moment, structure_version });
        let outcome = steps(self);
        if outcome.is_err() || is_dry_run {
            self.roll_back_group();
        } else if let Some(Group { step: Some(step), moment, .. }) = self.edits.group.take() {
            self.keep(step, command).inspect_err(|_| self.clock.moment = moment)?;
        }
        outcome.map(|result| Edited::new(result, command))
    }

    pub(crate) fn roll_back_group(&mut self) {
        let Some(group) = self.edits.group.take() else { return };
        if let Some((step, session)) = group.step.zip(self.session.as_mut()) {
            step.roll_back(session.document_mut());
        }
        self.invalidate(None);
        (self.clock.moment, self.counters.structure_version) =
            (group.moment, group.structure_version);
    }

    /// Undoes or redoes a step.
    pub(crate) fn travel(&mut self, step: Travel, back: Travel) -> Result<HistoryState> {
        let command = self.next_command();
        let Some(session) = &mut self.session else { return Ok(HistoryState::default()) };
        let edits = session.travel(step, back);
        let (can_undo, can_redo) = (session.history().can_undo(), session.history().can_redo());
        self.invalidate(edits.is_ok().then_some(command));
        let edits = edits?;
        if !edits.is_empty() {
            self.count(&edits, command);
        }
        Ok(HistoryState { can_undo, can_redo, command_id: (!edits.is_empty()).then_some(command) })
    }

    /// From now until [`end_gesture`](Self::end_gesture), edits made through [`call`](Self::call) are one undo
    /// step, as a drag should be. A client's edit in between splits it.
    pub fn begin_gesture(&mut self) {
        self.edits.gestures += 1;
        self.edits.is_in_gesture = true;
    }

    /// Ends the undo step that [`begin_gesture`](Self::begin_gesture) began.
    pub fn end_gesture(&mut self) {
        self.edits.is_in_gesture = false;
    }

    /// The gesture that the running request belongs to.
    pub(crate) fn gesture(&self) -> Option<u64> {
        (self.edits.is_in_gesture && !self.edits.is_by_client).then_some(self.edits.gestures)
    }

    /// The id for a new command. The steps of a group share one.
    pub(crate) fn next_command(&mut self) -> u64 {
        self.edits.group.as_ref().map(|group| group.command).unwrap_or_else(|| {
            self.edits.last_command += 1;
            self.edits.last_command
        })
    }

    /// Refuses to simulate for long inside a group, because no other client runs until that ends.
    pub(crate) fn require_patience(&self) -> Result<()> {
        match &self.edits.group {
            Some(group) if group.started.elapsed() > MAX_SIMULATION => Err(Error::new(
                ErrorCode::LimitExceeded,
                format!(
                    "A batch holds up every other client, so it stops simulating after {MAX_SIMULATION:?}. Send this step by itself."
                ),
            )),
            _ => Ok(()),
        }
    }

    /// Makes a step final, or if it cannot be journalled takes it back.
    fn keep(&mut self, step: Step, command: u64) -> Result<()> {
        let session = self.session_mut()?;
        if let Err(error) = session.journal(step.edits()) {
            step.roll_back(session.document_mut());
            self.invalidate(None);
            return Err(error);
        }
        self.count(step.edits(), command);
        let gesture = self.gesture();
        if let Some(recorder) = &mut self.recorder {
            recorder.note_undo_step(gesture);
        }
        self.session_mut()?.keep(step, gesture);
        Ok(())
    }

    fn count(&mut self, edits: &[Edit], command: u64) {
        if let Some(session) = &mut self.session {
            session.causes.note(edits, command);
        }
        if self.edits.is_by_client {
            self.activity.note_edits(edits);
        }
        self.counters.structure_version += 1;
        let changes_symbols =
            edits.iter().any(|edit| matches!(edit, Edit::AddSymbol(..) | Edit::RemoveSymbol(..)));
        self.symbol_version += u64::from(changes_symbols);
    }

    /// Tells the evaluator what has changed in the document since the last call, and why.
    fn invalidate(&mut self, command: Option<u64>) {
        let Some(session) = &mut self.session else { return };
        self.edits.changes += 1;
        let mut touched = session.document_mut().take_touched();
        touched.dedup();
        let (evaluator, world) = session.evaluation();
        for touched in touched {
            evaluator.invalidate(world, touched, command);
        }
    }
}
