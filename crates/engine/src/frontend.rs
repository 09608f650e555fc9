//! The seam between the engine and a user interface.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Instant;

use tiller_protocol::{
    Error, ErrorCode, FocusGraphView, FocusedGraphView, GetUiState, GraphView, SetGraphView,
    UiState,
};
use tiller_render::Picture;

use crate::{Answer, Engine, Result};

/// A user interface. It runs on the engine's thread, reads the engine, and edits with [`Engine::call`].
pub trait Frontend {
    /// Runs in every turn of the loop, after the replies have left, so it must be quick when there is nothing to do.
    /// Returns when it wants its next turn if nothing else wakes the loop.
    fn turn(&mut self, engine: &mut Engine) -> Option<Instant>;

    /// Serves `getUiState`.
    fn ui_state(&mut self, engine: &mut Engine, request: GetUiState) -> Result<UiState>;

    /// Serves `getGraphView`.
    fn graph_view(&mut self, engine: &mut Engine) -> Result<GraphView>;

    /// Serves `setGraphView`.
    fn set_graph_view(&mut self, engine: &mut Engine, request: SetGraphView) -> Result<GraphView>;

    /// Serves `focusGraphView`.
    fn focus_graph_view(
        &mut self,
        engine: &mut Engine,
        request: FocusGraphView,
    ) -> Result<FocusedGraphView>;

    /// Takes a picture of the whole editor, at the `width` and `height` that the request gave, if any.
    fn capture(
        &mut self,
        engine: &mut Engine,
        width: Option<u32>,
        height: Option<u32>,
    ) -> Result<Answer<Picture>>;
}

impl Engine {
    /// Attaches the user interface.
    pub fn set_frontend(&mut self, frontend: impl Frontend + 'static) {
        self.frontend = Some(Rc::new(RefCell::new(frontend)));
    }

    pub(crate) fn with_frontend<T>(
        &mut self,
        work: impl FnOnce(&mut dyn Frontend, &mut Self) -> Result<T>,
    ) -> Result<T> {
        let absent = || Error::new(ErrorCode::InvalidState, "No user interface is free to answer.");
        let frontend = self.frontend.clone().ok_or_else(absent)?;
        let mut frontend = frontend.try_borrow_mut().map_err(|_| absent())?;
        work(&mut *frontend, self)
    }

    pub(crate) fn frontend_turn(&mut self) -> Option<Instant> {
        self.frontend.clone()?.borrow_mut().turn(self)
    }
}
