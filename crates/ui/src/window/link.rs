//! The messages between the window's thread and the engine's. Neither side ever waits for the other.

use std::sync::{Arc, OnceLock, mpsc};
use std::task::Waker;

use winit::event_loop::EventLoopProxy;

use crate::paint::Frame;

pub enum FromWindow {
    Input(Box<egui::RawInput>),
    /// The last frame has been dealt with, and the next may be sent.
    Presented,
    Visible(bool),
    Closed,
}

pub enum ToWindow {
    Show(Box<Update>),
    Exit,
}

/// A new frame, and what it asks of the system: cursor, clipboard, text input and title.
pub struct Update {
    pub frame: Frame,
    pub platform: egui::PlatformOutput,
    pub title: String,
}

/// The window's end.
pub struct WindowEnd {
    sender: mpsc::Sender<FromWindow>,
    waker: Arc<OnceLock<Waker>>,
}

/// The engine's end. Dropping it closes the window.
pub struct EngineEnd {
    receiver: mpsc::Receiver<FromWindow>,
    waker: Arc<OnceLock<Waker>>,
    window: EventLoopProxy<ToWindow>,
}

pub fn link(window: EventLoopProxy<ToWindow>) -> (WindowEnd, EngineEnd) {
    let (sender, receiver) = mpsc::channel();
    let waker = Arc::new(OnceLock::new());
    (WindowEnd { sender, waker: waker.clone() }, EngineEnd { receiver, waker, window })
}

impl WindowEnd {
    pub fn send(&self, message: FromWindow) {
        if self.sender.send(message).is_ok()
            && let Some(waker) = self.waker.get()
        {
            waker.wake_by_ref();
        }
    }
}

impl EngineEnd {
    /// Takes what has arrived. From the first call on, later messages wake the engine.
    pub fn receive(&self, waker: impl FnOnce() -> Waker) -> mpsc::TryIter<'_, FromWindow> {
        self.waker.get_or_init(waker);
        self.receiver.try_iter()
    }

    pub fn show(&self, update: Update) {
        // This fails only once the window is gone, and then its `Closed` is on the way.
        let _ = self.window.send_event(ToWindow::Show(Box::new(update)));
    }
}

impl Drop for EngineEnd {
    fn drop(&mut self) {
        let _ = self.window.send_event(ToWindow::Exit);
    }
}
