//! What is in focus, selected and shown. None of it is saved or undone.

use glam::Vec3;
use tiller_eval::Target;
use tiller_graph::{Child, ChildId, Symbol, SymbolId, spelling};
use tiller_protocol::{Error, ErrorCode};
use tiller_render::Camera;

use crate::error::refused;
use crate::{Instance, Result, Session};

/// The output view's camera, for what has no camera of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    /// Where it is.
    pub eye: Vec3,
    /// What it looks at.
    pub target: Vec3,
}

impl Default for Orbit {
    fn default() -> Self {
        Self { eye: Vec3::Z * Camera::DEFAULT_DISTANCE, target: Vec3::ZERO }
    }
}

impl Orbit {
    /// The camera itself.
    pub fn camera(&self) -> Camera {
        if *self == Self::default() {
            Camera::default()
        } else {
            Camera::look_at(self.eye, self.target, Vec3::Y)
        }
    }
}

/// The output view.
#[derive(Clone, Debug, Default)]
pub struct OutputView {
    /// What it was last told to show. That stays while an undo takes it away, so that redo brings it back.
    pub instance: Option<Instance>,
    /// Whether it stays as the selection changes.
    pub is_pinned: bool,
    /// Its camera.
    pub orbit: Orbit,
}

/// The part of a session that starts afresh with every open.
pub(crate) struct Attention {
    pub root: SymbolId,
    pub focus: Instance,
    pub selection: Vec<ChildId>,
    pub output: OutputView,
}

impl Attention {
    pub fn on(root: SymbolId) -> Self {
        Self {
            root,
            focus: Instance::of(root),
            selection: Vec::new(),
            output: OutputView::default(),
        }
    }
}

impl Session {
    /// The graph that was opened as the root, or the project's own if that is gone.
    pub fn root(&self) -> SymbolId {
        self.document().symbol(self.attention.root).map_or(self.document().root(), Symbol::id)
    }

    /// The use of a graph that is in focus. When an edit takes that away, it is the root.
    pub fn focus(&self) -> Instance {
        let focus = &self.attention.focus;
        focus.graph(self.document()).map_or_else(|| Instance::of(self.root()), |_| focus.clone())
    }

    /// The graph in focus.
    pub fn composition(&self) -> &Symbol {
        let document = self.document();
        let focused = self.attention.focus.graph(document);
        focused
            .or_else(|| document.symbol(self.attention.root))
            .unwrap_or_else(|| document.root_symbol())
    }

    /// The selected children of the graph in focus.
    pub fn selection(&self) -> impl Iterator<Item = &Child> {
        let graph = self.composition();
        self.attention.selection.iter().filter_map(|id| graph.child(*id))
    }

    /// The output view.
    pub fn output_view(&self) -> &OutputView {
        &self.attention.output
    }

    /// The output that the view shows, if there is one.
    pub fn shown(&self) -> Option<Target> {
        self.attention.output.instance.as_ref()?.main_output(self.world())
    }

    pub(crate) fn select(&mut self, children: Vec<ChildId>) {
        self.attention.selection = children;
        if !(self.attention.output.is_pinned && self.shown().is_some()) {
            self.follow_selection();
        }
    }

    /// Shows the first selected operator. With none selected, the view keeps what it has.
    pub(crate) fn follow_selection(&mut self) {
        let first = self.selection().next().map(|child| self.focus().inner(child.id));
        if first.is_some() {
            self.attention.output.instance = first;
            self.attention.output.is_pinned = false;
        }
    }

    /// The graph that a `compositionId` names; by default the one in focus.
    pub fn find_composition(&self, id: Option<&str>) -> Result<&Symbol> {
        let Some(text) = id else { return Ok(self.composition()) };
        let named =
            || self.document().symbols().find(|graph| spelling::same(&graph.signature.name, text));
        SymbolId::parse(text).and_then(|id| self.document().symbol(id)).or_else(named).ok_or_else(
            || match self.document().find_symbol(&self.library, text) {
                Ok(operator) => Error::new(
                    ErrorCode::ReadOnly,
                    format!("{} is made of code, and has no graph.", operator.name),
                ),
                Err(_) => {
                    Error::not_found(format!("The open project has no composition '{text:.80}'."))
                }
            },
        )
    }

    /// The operator that a request's `instancePath` and `childId` name, or `None` if it has neither.
    pub fn locate(&self, path: Option<&[String]>, child: Option<&str>) -> Result<Option<Instance>> {
        let Some(path) = path else {
            let child = child
                .map(|child| self.composition().find_child(child).map_err(refused))
                .transpose()?;
            return Ok(child.map(|child| self.focus().inner(child.id)));
        };
        let document = self.document();
        let end = path
            .iter()
            .try_fold(Instance::of(self.root()), |outer, name| outer.find(document, name))?;
        let Some(child) = child else { return Ok(Some(end)) };
        // The path may stop at the graph that holds the child, or go on to the child itself.
        let is_end = end.child(document).is_some_and(|(graph, last)| {
            graph.find_child(child).is_ok_and(|named| named.id == last.id)
        });
        match end.find(document, child) {
            Err(_) if is_end => Ok(Some(end)),
            inner => inner.map(Some),
        }
    }

    /// As [`locate`](Self::locate), for a picture: its main output, and by default what the view shows.
    pub(crate) fn locate_output(
        &self,
        path: Option<&[String]>,
        child: Option<&str>,
    ) -> Result<Target> {
        let (target, detail) = match self.locate(path, child)? {
            Some(instance) => (
                instance.main_output(self.world()),
                "That operator has no output that gives anything.",
            ),
            None => (
                self.shown(),
                "The output view shows nothing. Pin or select an operator, or give a 'childId'.",
            ),
        };
        target.ok_or_else(|| Error::new(ErrorCode::NoOutput, detail))
    }
}
