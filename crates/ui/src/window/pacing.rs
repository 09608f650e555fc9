//! When to draw. The person's own actions are drawn at once; what clients cause is drawn in the gaps.

use std::time::{Duration, Instant};

/// Unhurried frames leave clients this many times as long as a frame takes, within the bounds below.
const REST_FACTOR: u32 = 8;
const SHORTEST_REST: Duration = Duration::from_millis(30);
const LONGEST_REST: Duration = Duration::from_millis(400);
/// A burst of changes is over after a pause as long as a frame, within these bounds.
const SHORTEST_PAUSE: Duration = Duration::from_millis(12);
const LONGEST_PAUSE: Duration = Duration::from_millis(100);
/// A burst that does not end is still drawn this often, however slow frames are.
const LONGEST_BURST: Duration = Duration::from_secs(3);
/// Keeps displays that have no vertical sync from drawing without pause.
const SHORTEST_FRAME: Duration = Duration::from_millis(6);

pub struct Pacing {
    visible: bool,
    urgent: bool,
    unhurried: Option<Instant>,
    /// The first and the latest change that have yet to be drawn.
    burst: Option<(Instant, Instant)>,
    last_started: Instant,
    in_flight: bool,
    rested: Instant,
    /// What a frame has taken lately. A slow one is remembered through a few quick ones.
    cost: Duration,
}

impl Pacing {
    /// For a window that is not there yet.
    pub fn new(now: Instant) -> Self {
        Self {
            visible: false,
            urgent: false,
            unhurried: None,
            burst: None,
            last_started: now,
            in_flight: false,
            rested: now,
            cost: Duration::ZERO,
        }
    }

    /// Asks for a frame as soon as the window can take one.
    pub fn hurry(&mut self) {
        self.urgent = true;
    }

    /// Asks for a frame no sooner than `delay` from now, and not at the expense of clients.
    pub fn request(&mut self, now: Instant, delay: Duration) {
        self.unhurried = self.unhurried.into_iter().chain(now.checked_add(delay)).min();
    }

    /// Asks for a frame once the client that made a change pauses.
    pub fn note_change(&mut self, now: Instant) {
        self.request(now, Duration::ZERO);
        self.burst = Some((self.burst.map_or(now, |(first, _)| first), now));
    }

    pub fn is_urgent(&self) -> bool {
        self.urgent
    }

    pub fn set_visible(&mut self, visible: bool) {
        self.visible = visible;
    }

    pub fn start_frame(&mut self, now: Instant) {
        (self.urgent, self.unhurried, self.burst) = (false, None, None);
        (self.in_flight, self.last_started) = (true, now);
    }

    pub fn finish_frame(&mut self, now: Instant) {
        let took = now - self.last_started;
        self.in_flight = false;
        self.cost = took.max(self.cost.min(LONGEST_BURST) * 3 / 4);
        self.rested = now + (took * REST_FACTOR).clamp(SHORTEST_REST, LONGEST_REST);
    }

    /// When the next frame is due; `None` until something happens.
    pub fn due(&self) -> Option<Instant> {
        if self.in_flight || !self.visible {
            return None;
        }
        if self.urgent {
            return Some(self.last_started + SHORTEST_FRAME);
        }
        let after_burst = self.burst.map(|(first, latest)| {
            let paused = latest + self.cost.clamp(SHORTEST_PAUSE, LONGEST_PAUSE);
            paused.min(first + (self.cost * REST_FACTOR).clamp(SHORTEST_REST, LONGEST_BURST))
        });
        Some(self.unhurried?.max(self.rested).max(after_burst.unwrap_or(self.rested)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: Duration = Duration::from_millis(1);

    /// With a frame that took 25 ms, and when that ended.
    fn after_a_frame() -> (Pacing, Instant) {
        let start = Instant::now();
        let mut pacing = Pacing::new(start);
        pacing.set_visible(true);
        pacing.start_frame(start);
        pacing.finish_frame(start + 25 * MS);
        (pacing, start + 25 * MS)
    }

    #[test]
    fn an_idle_hidden_or_busy_window_has_no_deadline() {
        let (mut pacing, now) = after_a_frame();
        pacing.request(now, Duration::MAX);
        assert_eq!(pacing.due(), None);
        pacing.set_visible(false);
        pacing.note_change(now);
        assert_eq!(pacing.due(), None);
        pacing.set_visible(true);
        assert!(pacing.due().is_some());
        pacing.start_frame(now);
        pacing.hurry();
        assert_eq!(pacing.due(), None);
    }

    #[test]
    fn a_slow_frame_delays_clients_changes_but_not_the_mouse() {
        let (mut pacing, now) = after_a_frame();
        pacing.note_change(now);
        assert_eq!(pacing.due(), Some(now + 200 * MS));
        pacing.hurry();
        assert!(pacing.due() <= Some(now));
    }

    #[test]
    fn a_burst_puts_the_frame_off_but_not_for_ever() {
        let (mut pacing, ended) = after_a_frame();
        let now = ended + 1000 * MS;
        pacing.note_change(now);
        assert_eq!(pacing.due(), Some(now + 25 * MS));
        (0..1000).for_each(|step| pacing.note_change(now + step * MS));
        assert_eq!(pacing.due(), Some(now + 200 * MS));
    }
}
