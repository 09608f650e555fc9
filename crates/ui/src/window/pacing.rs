//! When to draw. The person's own actions are drawn at once; what clients cause is drawn in the gaps.

use std::time::{Duration, Instant};

/// A client's change waits this long, so that the rest of its burst shares the frame.
const SETTLE: Duration = Duration::from_millis(12);
/// After a frame, unhurried redraws rest this many times as long as it took, within these bounds.
const REST_FACTOR: u32 = 8;
const SHORTEST_REST: Duration = Duration::from_millis(30);
const LONGEST_REST: Duration = Duration::from_millis(400);
/// Keeps displays that have no vertical sync from drawing without pause.
const SHORTEST_FRAME: Duration = Duration::from_millis(6);

pub struct Pacing {
    visible: bool,
    urgent: bool,
    unhurried: Option<Instant>,
    last_started: Instant,
    in_flight: bool,
    rested: Instant,
}

impl Pacing {
    pub fn new(now: Instant) -> Self {
        Self {
            visible: true,
            urgent: false,
            unhurried: None,
            last_started: now,
            in_flight: false,
            rested: now,
        }
    }

    /// Asks for a frame as soon as the window can take one.
    pub fn hurry(&mut self) {
        self.urgent = true;
    }

    /// Asks for a frame no sooner than `delay` from now, and not at the expense of clients.
    pub fn request(&mut self, now: Instant, delay: Duration) {
        if let Some(at) = now.checked_add(delay.max(SETTLE)) {
            self.unhurried = Some(self.unhurried.map_or(at, |earlier| earlier.min(at)));
        }
    }

    pub fn is_urgent(&self) -> bool {
        self.urgent
    }

    pub fn set_visible(&mut self, visible: bool) {
        self.visible = visible;
    }

    pub fn start_frame(&mut self, now: Instant) {
        (self.urgent, self.unhurried) = (false, None);
        (self.in_flight, self.last_started) = (true, now);
    }

    pub fn finish_frame(&mut self, now: Instant) {
        self.in_flight = false;
        self.rested =
            now + ((now - self.last_started) * REST_FACTOR).clamp(SHORTEST_REST, LONGEST_REST);
    }

    /// When the next frame is due; `None` until something happens.
    pub fn due(&self) -> Option<Instant> {
        if self.in_flight || !self.visible {
            None
        } else if self.urgent {
            Some(self.last_started + SHORTEST_FRAME)
        } else {
            self.unhurried.map(|at| at.max(self.rested))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: Duration = Duration::from_millis(1);

    #[test]
    fn an_idle_or_hidden_window_has_no_deadline() {
        let now = Instant::now();
        let mut pacing = Pacing::new(now);
        pacing.request(now, Duration::MAX);
        assert_eq!(pacing.due(), None);
        pacing.set_visible(false);
        pacing.request(now, Duration::ZERO);
        assert_eq!(pacing.due(), None);
        pacing.set_visible(true);
        assert_eq!(pacing.due(), Some(now + SETTLE));
    }

    #[test]
    fn a_slow_frame_delays_clients_changes_but_not_the_mouse() {
        let start = Instant::now();
        let mut pacing = Pacing::new(start);
        pacing.start_frame(start);
        pacing.request(start, Duration::ZERO);
        assert_eq!(pacing.due(), None, "one frame at a time");
        pacing.finish_frame(start + 25 * MS);
        assert_eq!(pacing.due(), Some(start + 225 * MS));
        pacing.hurry();
        assert!(pacing.due() <= Some(start + 25 * MS));
    }

    #[test]
    fn a_stream_of_changes_does_not_put_the_frame_off() {
        let start = Instant::now();
        let mut pacing = Pacing::new(start);
        (0..100).for_each(|step| pacing.request(start + step * MS, Duration::ZERO));
        assert_eq!(pacing.due(), Some(start + SETTLE));
    }
}
