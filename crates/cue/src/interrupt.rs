//! Stops a run from another thread.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use tiller_client::Editor;

/// Ends every private editor of a run at once, which also frees the workers that wait on them.
#[derive(Debug, Default)]
pub struct Interrupt {
    raised: AtomicBool,
    editors: Mutex<Vec<Weak<Mutex<Editor>>>>,
}

impl Interrupt {
    pub fn raise(&self) {
        self.raised.store(true, Ordering::SeqCst);
        for editor in lock(&self.editors).iter().filter_map(Weak::upgrade) {
            lock(&editor).kill();
        }
    }

    pub fn is_raised(&self) -> bool {
        self.raised.load(Ordering::SeqCst)
    }

    pub(crate) fn guard(&self, editor: Editor) -> Arc<Mutex<Editor>> {
        let editor = Arc::new(Mutex::new(editor));
        let mut editors = lock(&self.editors);
        editors.retain(|editor| editor.strong_count() > 0);
        editors.push(Arc::downgrade(&editor));
        editor
    }
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
