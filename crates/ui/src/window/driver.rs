//! The engine thread's side of the window: decides when to lay out a frame, and hands it over.

use std::time::{Duration, Instant};

use tiller_engine::Engine;

use super::WindowLink;
use super::inbox::Inbox;
use super::link::{EngineEnd, FromWindow, Update};
use super::pacing::Pacing;
use crate::app::App;
use crate::panels::app_bar;
use crate::pictures::THUMBNAIL_PAUSE;

pub struct Driver {
    window: EngineEnd,
    inbox: Inbox,
    pacing: Pacing,
    /// The latest epoch that was drawn or has a frame on order.
    epoch: u64,
    deliveries: u64,
    log_news: u64,
    /// When the pictures for the next unhurried frame were started.
    preparing: Option<Instant>,
    /// Whether the person is waiting for the pictures under way.
    is_awaited: bool,
}

impl Driver {
    pub fn new(link: WindowLink) -> Self {
        Self {
            window: link.end,
            inbox: Inbox::default(),
            pacing: Pacing::new(Instant::now()),
            epoch: 0,
            deliveries: 0,
            log_news: 0,
            preparing: None,
            is_awaited: false,
        }
    }

    /// Returns when it next has something to do.
    pub fn turn(&mut self, app: &mut App, engine: &mut Engine) -> Option<Instant> {
        let now = Instant::now();
        self.receive(engine, now);
        self.notice_changes(app, engine, now);
        if self.pacing.due().is_none_or(|due| due > now) {
            return self.pacing.due();
        }
        let is_urgent = self.pacing.is_urgent();
        if !is_urgent {
            // The pictures come first, so that a client's change costs one frame rather than two.
            if self.preparing.is_none() && !app.pictures.is_busy() {
                let epoch = app.pictures.epoch(engine);
                app.pictures.renew(engine, epoch, false);
                self.preparing = Some(now);
            }
            if app.pictures.is_busy() {
                return None;
            }
        }
        self.pacing.start_frame(self.preparing.take().filter(|_| !is_urgent).unwrap_or(now));
        self.draw(app, engine, is_urgent);
        None
    }

    fn receive(&mut self, engine: &Engine, now: Instant) {
        for message in self.window.receive(|| engine.waker()) {
            match message {
                FromWindow::Input(input) => {
                    self.inbox.push(*input);
                    self.pacing.hurry();
                }
                FromWindow::Presented => self.pacing.finish_frame(now),
                FromWindow::Visible(visible) => self.pacing.set_visible(visible),
                FromWindow::Closed => engine.remote().quit(),
            }
        }
    }

    fn notice_changes(&mut self, app: &mut App, engine: &mut Engine, now: Instant) {
        // Counted rather than reported, because a client's `ui` screenshot may be what takes them in.
        app.pictures.collect(engine);
        app.panels.log.follow(engine);
        let arrived =
            std::mem::replace(&mut self.deliveries, app.pictures.deliveries) != self.deliveries;
        let logged = std::mem::replace(&mut self.log_news, app.panels.log.news) != self.log_news;
        let answered = app.outbox.poll(engine);
        let changed = std::mem::replace(&mut self.epoch, app.pictures.epoch(engine)) != self.epoch;
        if answered || arrived && self.is_awaited || changed && engine.clock().is_playing() {
            self.is_awaited = false;
            self.pacing.hurry();
        } else if changed && self.preparing.is_none() {
            self.pacing.note_change(now);
        } else if arrived || logged {
            self.pacing.request(now, Duration::ZERO);
        }
    }

    fn draw(&mut self, app: &mut App, engine: &mut Engine, is_urgent: bool) {
        app.update(engine, self.inbox.take());
        self.epoch = app.pictures.epoch(engine);
        if is_urgent {
            app.pictures.renew(engine, self.epoch, false);
            self.is_awaited = app.pictures.is_busy();
        }
        if app.pictures.any_older_than(self.epoch) && !app.pictures.is_busy() {
            self.pacing.request(
                Instant::now(),
                if is_urgent { THUMBNAIL_PAUSE } else { THUMBNAIL_PAUSE / 4 },
            );
        }
        match app.repaint_delay {
            Duration::ZERO => self.pacing.hurry(),
            delay => self.pacing.request(Instant::now(), delay),
        }
        self.window.show(Update {
            frame: app.frame(),
            platform: app.platform.take(),
            title: app_bar::title(engine),
        });
    }
}
