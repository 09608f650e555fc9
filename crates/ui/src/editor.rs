//! What a panel is given: the open project to read, and an outbox for what it wants changed.

use std::ops::{Deref, DerefMut};
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;
use tiller_engine::{Engine, Instance, Session};
use tiller_eval::Status;
use tiller_graph::{Catalog, Child, ChildId, Document, Signature, Symbol, Type, Value};
use tiller_protocol::{OpenComposition, Select};

use crate::outbox::Outbox;
use crate::pictures::Pictures;

pub const PLACEHOLDER_HELP: &str =
    "Tiller lacks this operator. Its values and wires are kept, and it gives nothing.";

pub struct Editor<'a> {
    pub engine: &'a Engine,
    pub session: &'a Session,
    pub document: &'a Document,
    pub catalog: &'a dyn Catalog,
    /// The graph in focus, and which use of it.
    pub graph: &'a Symbol,
    pub focus: Instance,
    pub selection: Vec<ChildId>,
    /// The playhead.
    pub bars: f64,
    pub pictures: &'a mut Pictures,
    outbox: &'a mut Outbox,
    changes: FxHashMap<ChildId, Instant>,
}

impl<'a> Editor<'a> {
    /// `None` while no project is open.
    pub fn new(
        engine: &'a Engine,
        outbox: &'a mut Outbox,
        pictures: &'a mut Pictures,
    ) -> Option<Self> {
        let session = engine.session().ok()?;
        let graph = session.composition();
        let changes = engine.activity().changes.iter().filter(|change| change.symbol == graph.id());
        Some(Self {
            engine,
            session,
            document: session.document(),
            catalog: engine.library(),
            graph,
            focus: session.focus(),
            selection: session.selection().map(|child| child.id).collect(),
            bars: engine.clock().playhead(),
            pictures,
            outbox,
            changes: changes.map(|change| (change.child, change.at)).collect(),
        })
    }

    pub fn selected(&self) -> impl Iterator<Item = &'a Child> + use<'a> {
        self.session.selection()
    }

    pub fn selected_ids(&self) -> Vec<String> {
        self.selection.iter().map(ChildId::to_string).collect()
    }

    pub fn signature(&self, child: &Child) -> Option<&'a Signature> {
        self.document.signature_or_placeholder(self.catalog, child.symbol)
    }

    pub fn label(&self, child: &'a Child) -> &'a str {
        self.document.label(self.catalog, child)
    }

    /// A child's label, or the root's name.
    pub fn instance_label(&self, instance: &Instance) -> &'a str {
        let root = || self.document.symbol(instance.root).map_or("", |root| &root.signature.name);
        instance.child(self.document).map_or_else(root, |(_, child)| self.label(child))
    }

    pub fn status(&self, child: ChildId) -> Option<&'a Status> {
        self.session.evaluator().status(self.graph.id(), child)
    }

    /// The pinned operator, if it is in this graph.
    pub fn pinned(&self) -> Option<ChildId> {
        let view = self.session.output_view();
        let (last, outer) = view.instance.as_ref().filter(|_| view.is_pinned)?.path.split_last()?;
        (outer == self.focus.path).then_some(*last)
    }

    /// How long ago a client edited an operator of this graph.
    pub fn changed_by_client(&self, child: ChildId) -> Option<Duration> {
        self.changes.get(&child).map(Instant::elapsed)
    }

    /// Moves the focus to the graph at the end of a path from the root.
    pub fn open(&mut self, instance: &Instance) {
        let request = if instance.root == self.session.root() {
            OpenComposition {
                instance_path: Some(instance.path.iter().map(ChildId::to_string).collect()),
                symbol_id: None,
            }
        } else {
            OpenComposition {
                symbol_id: instance.symbol(self.document).map(|id| id.to_string()),
                instance_path: None,
            }
        };
        self.call(request);
    }
}

impl Deref for Editor<'_> {
    type Target = Outbox;

    fn deref(&self) -> &Outbox {
        self.outbox
    }
}

impl DerefMut for Editor<'_> {
    fn deref_mut(&mut self) -> &mut Outbox {
        self.outbox
    }
}

pub fn select(children: impl IntoIterator<Item = ChildId>) -> Select {
    Select {
        child_ids: Some(children.into_iter().map(|id| id.to_string()).collect()),
        ..Select::default()
    }
}

/// Whether inputs of a type hold a value of their own, rather than only what a wire brings.
pub fn has_value(ty: Type) -> bool {
    ty.default_value() != Value::None
}

/// The parameters of a method that addresses one input of one operator.
macro_rules! on_input {
    ($method:ident, $at:expr $(, $field:ident $(: $value:expr)?)* $(,)?) => {
        $method {
            child_id: $at.child.to_string(),
            input_id: Some($at.slot.to_string()),
            $($field $(: $value)?,)*
            ..$method::default()
        }
    };
}
pub(crate) use on_input;
