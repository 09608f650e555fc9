//! The usual family of easing curves.

use std::f32::consts::{FRAC_PI_2, TAU};

use tiller_eval::Choice;

#[derive(Choice, Clone, Copy, PartialEq)]
pub enum Direction {
    In,
    Out,
    InOut,
}

#[derive(Choice, Clone, Copy, PartialEq)]
pub enum Easing {
    Linear,
    Sine,
    Quad,
    Cubic,
    Quart,
    Quint,
    Expo,
    Circ,
    Back,
    Elastic,
    Bounce,
}

impl Easing {
    /// Eases a share from 0 to 1.
    pub fn apply(self, direction: Direction, share: f32) -> f32 {
        match direction {
            Direction::In => self.ease_in(share),
            Direction::Out => 1.0 - self.ease_in(1.0 - share),
            Direction::InOut if share < 0.5 => self.ease_in(2.0 * share) / 2.0,
            Direction::InOut => 1.0 - self.ease_in(2.0 - 2.0 * share) / 2.0,
        }
    }

    fn ease_in(self, x: f32) -> f32 {
        if x <= 0.0 || x >= 1.0 {
            return x.clamp(0.0, 1.0);
        }
        let growth = (10.0 * x - 10.0).exp2();
        match self {
            Self::Linear => x,
            Self::Sine => 1.0 - (x * FRAC_PI_2).cos(),
            Self::Quad => x.powi(2),
            Self::Cubic => x.powi(3),
            Self::Quart => x.powi(4),
            Self::Quint => x.powi(5),
            Self::Expo => growth,
            Self::Circ => 1.0 - (1.0 - x * x).sqrt(),
            Self::Back => x * x * (2.70158 * x - 1.70158),
            Self::Elastic => growth * ((1.0 - x) * TAU / 0.3).cos(),
            Self::Bounce => {
                // Four arcs of one parabola, each half as wide as the one after it: their centres and half widths.
                let arcs = [(0.125, 0.125), (0.5, 0.25), (1.25, 0.5), (2.75, 1.0)];
                arcs.map(|(centre, reach): (f32, f32)| reach * reach - (2.75 * x - centre).powi(2))
                    .into_iter()
                    .fold(0.0, f32::max)
            }
        }
    }
}
