//! A document and an evaluator, with no editor around them.

use std::path::PathBuf;
use std::sync::{Arc, LazyLock};
use std::task::Poll;
use std::thread::{self, Thread};

use glam::UVec2;
use tiller_eval::{AssetHost, Data, Evaluator, Library, Moment, Stage, View, World};
use tiller_graph::{
    ChildId, Document, GraphError, History, Signature, Source, SymbolId, Target, Transaction,
    Value, WireIndex,
};
use tiller_render::LazyGpu;

pub static GPU: LazyLock<LazyGpu> = LazyLock::new(LazyGpu::start);
pub static LIBRARY: LazyLock<Library> = LazyLock::new(tiller_ops::library);
pub const RESOLUTION: UVec2 = UVec2::new(64, 40);

/// The operators that a test of the whole library goes through.
pub fn operators() -> impl Iterator<Item = &'static Signature> {
    let wanted = std::env::var("OPERATORS").ok();
    LIBRARY.signatures().filter(move |operator| {
        wanted.as_ref().is_none_or(|names| names.split(',').any(|name| name == operator.name))
    })
}

struct TestThread(Thread);

impl AssetHost for TestThread {
    fn resolve(&self, address: &str) -> PathBuf {
        address.into()
    }

    fn wake(&self) {
        self.0.unpark();
    }
}

fn block_on<T>(mut poll: impl FnMut() -> Poll<T>) -> T {
    loop {
        match poll() {
            Poll::Ready(value) => return value,
            Poll::Pending => thread::park(),
        }
    }
}

pub fn new_evaluator() -> Evaluator {
    evaluator_on(&GPU)
}

pub fn evaluator_on(gpu: &LazyGpu) -> Evaluator {
    Evaluator::new(gpu.clone(), Arc::new(TestThread(thread::current())))
}

pub struct Rig {
    pub document: Document,
    pub library: Library,
    pub history: History,
    pub evaluator: Evaluator,
    pub moment: Moment,
}

impl Rig {
    pub fn new() -> Self {
        let document = Document::new(Signature::new(SymbolId::named("Test"), "Test"));
        let (history, moment) = Default::default();
        Self { document, library: LIBRARY.clone(), history, evaluator: new_evaluator(), moment }
    }

    pub fn edit<T>(
        &mut self,
        edit: impl FnOnce(&mut Transaction, SymbolId) -> Result<T, GraphError>,
    ) -> Result<T, GraphError> {
        let root = self.document.root();
        let mut transaction = Transaction::new(&mut self.document, &self.library);
        let outcome = edit(&mut transaction, root);
        match outcome {
            Ok(_) => self.history.push(transaction.commit()),
            Err(_) => drop(transaction),
        }
        self.invalidate();
        outcome
    }

    pub fn invalidate(&mut self) {
        for touched in self.document.take_touched() {
            self.evaluator.invalidate(
                World { document: &self.document, library: &self.library },
                touched,
                None,
            );
        }
    }

    /// Adds an operator with inputs given as JSON.
    pub fn add(&mut self, operator: &str, inputs: &[(&str, &str)]) -> ChildId {
        let operator = *self
            .library
            .named(operator)
            .first()
            .unwrap_or_else(|| panic!("no operator {operator}"));
        let child = self.edit(|edit, root| edit.add(root, operator, None)).unwrap();
        for (input, json) in inputs {
            let value = self
                .signature(child)
                .find_input(Some(input))
                .unwrap()
                .decode(&json.parse().unwrap())
                .unwrap();
            self.set(child, input, value);
        }
        child
    }

    pub fn signature(&self, child: ChildId) -> &Signature {
        self.document
            .signature(&self.library, self.document.root_symbol().child(child).unwrap().symbol)
            .unwrap()
    }

    pub fn input(&self, child: ChildId, name: &str) -> Target {
        Target { child, slot: self.signature(child).find_input(Some(name)).unwrap().id }
    }

    pub fn output(&self, child: ChildId, index: usize) -> Source {
        Source { child, slot: self.signature(child).outputs[index].id }
    }

    pub fn set(&mut self, child: ChildId, input: &str, value: Value) {
        let input = self.input(child, input);
        self.edit(|edit, root| edit.set_input(root, input, value, 0.0)).unwrap();
    }

    pub fn key(&mut self, child: ChildId, input: &str, bars: f64, value: &Value) {
        let input = self.input(child, input);
        self.edit(|edit, root| edit.set_keyframe(root, input, bars, value, None)).unwrap();
    }

    /// Wires the first output of `source`.
    pub fn wire(&mut self, source: ChildId, child: ChildId, input: &str) {
        self.connect(self.output(source, 0), child, input);
    }

    pub fn connect(&mut self, source: Source, child: ChildId, input: &str) {
        let input = self.input(child, input);
        self.edit(|edit, root| edit.connect(root, source, input, WireIndex::Last)).unwrap();
    }

    /// Adds an operator with `source` wired to one of its inputs.
    pub fn then(
        &mut self,
        source: ChildId,
        operator: &str,
        input: &str,
        inputs: &[(&str, &str)],
    ) -> ChildId {
        let child = self.add(operator, inputs);
        self.wire(source, child, input);
        child
    }

    pub fn pull(&mut self, source: Source) -> Data {
        let target = tiller_eval::Target {
            root: self.document.root(),
            path: vec![source.child],
            output: source.slot,
        };
        let view = View { moment: &self.moment, resolution: RESOLUTION, draw: Default::default() };
        block_on(|| {
            self.evaluator.pull(
                World { document: &self.document, library: &self.library },
                &target,
                &view,
            )
        })
    }

    /// The first output of a child, if it is a plain value.
    pub fn value(&mut self, child: ChildId) -> Option<Value> {
        match self.pull(self.output(child, 0)) {
            Data::Value(value) => Some(value),
            _ => None,
        }
    }

    pub fn stage(&self) -> Stage {
        Stage { root: self.document.root(), shown: None, resolution: RESOLUTION }
    }

    pub fn step_to(&mut self, bars: f64) {
        let (stage, world) =
            (self.stage(), World { document: &self.document, library: &self.library });
        self.moment = block_on(|| self.evaluator.step(world, &stage, &self.moment, bars));
    }

    /// How many operators ran since the last call.
    pub fn take_updates(&mut self) -> u64 {
        let updates = self.evaluator.instances().map(|instance| instance.updates()).sum();
        self.evaluator.reset_counts();
        updates
    }
}
