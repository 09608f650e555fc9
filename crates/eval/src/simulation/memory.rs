use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::{FxHashMap, FxHashSet};

/// Where one use of an operator keeps its state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StateKey(pub u64);

#[derive(Clone)]
pub(crate) struct Kept {
    /// The local time of the frame that kept it.
    pub time: f64,
    pub state: Arc<dyn Any + Send + Sync>,
}

/// Every operator's state after some frame.
#[derive(Clone, Default)]
pub(crate) struct Memory {
    stamp: u64,
    states: Arc<FxHashMap<StateKey, Kept>>,
}

impl Memory {
    /// Equal stamps mean equal states.
    pub fn stamp(&self) -> u64 {
        self.stamp
    }

    pub fn get(&self, key: StateKey) -> Option<&Kept> {
        self.states.get(&key)
    }

    /// The memory after a frame. What the frame did not write stays, if its operator `exists`.
    pub fn after(&self, writes: Option<&Arc<Writes>>, exists: impl Fn(StateKey) -> bool) -> Self {
        static STAMPS: AtomicU64 = AtomicU64::new(1);
        let surviving = self.states.iter().filter(|(key, _)| exists(**key));
        let mut states: FxHashMap<_, _> =
            surviving.map(|(key, kept)| (*key, kept.clone())).collect();
        if let Some(writes) = writes {
            writes.apply(&mut states);
        }
        let stamp = if states.is_empty() { 0 } else { STAMPS.fetch_add(1, Ordering::Relaxed) };
        Self { stamp, states: Arc::new(states) }
    }
}

/// The state that an operator and those upstream of it would keep, shared as their results are.
pub(crate) struct Writes {
    upstream: Vec<Arc<Writes>>,
    own: Vec<(StateKey, Kept)>,
}

impl Writes {
    pub fn join(mut upstream: Vec<Arc<Self>>, own: Vec<(StateKey, Kept)>) -> Option<Arc<Self>> {
        upstream.dedup_by(|a, b| Arc::ptr_eq(a, b));
        if own.is_empty() && upstream.len() <= 1 {
            upstream.pop()
        } else {
            Some(Arc::new(Self { upstream, own }))
        }
    }

    /// In the order of evaluation, so that an operator downstream overwrites what one upstream kept.
    fn apply(&self, states: &mut FxHashMap<StateKey, Kept>) {
        let mut seen = FxHashSet::default();
        let mut stack = vec![(self, self.upstream.iter())];
        while let Some((writes, upstream)) = stack.last_mut() {
            if let Some(next) = upstream.find(|next| seen.insert(Arc::as_ptr(next))) {
                stack.push((next, next.upstream.iter()));
            } else {
                states.extend(writes.own.iter().cloned());
                stack.pop();
            }
        }
    }
}

impl Drop for Writes {
    /// A long chain would otherwise be dropped by recursion.
    fn drop(&mut self) {
        while let Some(upstream) = self.upstream.pop() {
            if let Some(mut last_owner) = Arc::into_inner(upstream) {
                self.upstream.append(&mut last_owner.upstream);
            }
        }
    }
}
