//! The context that flows down from an output, and the record of which parts of it a result depends on.

use std::collections::BTreeMap;
use std::ops::{BitOr, BitOrAssign};
use std::sync::Arc;

use glam::UVec2;
use tiller_render::{DrawState, Setting, Space};

/// The value of a named variable. Floats and ints are separate tables, as in TiXL.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Variable {
    Float(f32),
    Int(i32),
}

/// A change to the context, for what an operator pulls.
#[derive(Clone)]
pub enum Change {
    /// The local time, in bars.
    Time(f64),
    /// The size that pictures take unless they are given one.
    Resolution(UVec2),
    /// A fresh camera, transform, tint and viewport, as inside a render target.
    Space(Space),
    /// What [`Cx::draw_with`](crate::Cx::draw_with) applies.
    Draw(Setting),
    Variable(Arc<str>, Variable),
}

/// A set of the parts of a [`Scope`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Facets(u8);

impl Facets {
    pub const NONE: Self = Self(0);
    pub const TIME: Self = Self(1);
    pub const PLAYBACK_TIME: Self = Self(1 << 1);
    pub const RESOLUTION: Self = Self(1 << 2);
    pub const SPACE: Self = Self(1 << 3);
    pub const SHADING: Self = Self(1 << 4);
    pub const VARIABLES: Self = Self(1 << 5);
    pub const MEMORY: Self = Self(1 << 6);
    /// No part of a scope: the pass ran out of pulls, which depends on all else that it evaluated.
    pub const BUDGET: Self = Self(1 << 7);

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The parts that `changes` replace outright. Whoever reads those upstream does not depend on their outer values.
    pub fn replaced_by(changes: &[Change]) -> Self {
        changes.iter().fold(Self::NONE, |replaced, change| match change {
            Change::Time(_) => replaced | Self::TIME,
            Change::Resolution(_) => replaced | Self::RESOLUTION,
            Change::Space(_) => replaced | Self::SPACE,
            Change::Draw(_) | Change::Variable(..) => replaced,
        })
    }
}

impl BitOr for Facets {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Facets {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Variables {
    pub floats: BTreeMap<Arc<str>, f32>,
    pub ints: BTreeMap<Arc<str>, i32>,
}

/// Everything besides its inputs that an operator can read.
#[derive(Clone)]
pub(crate) struct Scope {
    pub time: f64,
    pub playback_time: f64,
    pub resolution: UVec2,
    pub draw: Arc<DrawState>,
    pub variables: Arc<Variables>,
    /// Stands for the simulation's state, so that a cached result does not keep old state alive.
    pub memory_stamp: u64,
}

impl Scope {
    pub fn changed(&self, changes: &[Change]) -> Self {
        let mut scope = self.clone();
        for change in changes {
            match change {
                Change::Time(time) => scope.time = *time,
                Change::Resolution(resolution) => scope.resolution = *resolution,
                Change::Space(space) => Arc::make_mut(&mut scope.draw).space.clone_from(space),
                Change::Draw(setting) => Arc::make_mut(&mut scope.draw).apply(setting),
                Change::Variable(name, Variable::Float(value)) => {
                    Arc::make_mut(&mut scope.variables).floats.insert(name.clone(), *value);
                }
                Change::Variable(name, Variable::Int(value)) => {
                    Arc::make_mut(&mut scope.variables).ints.insert(name.clone(), *value);
                }
            }
        }
        scope
    }

    /// Whether something that reads only `facets` cannot tell the two apart.
    pub fn agrees_with(&self, other: &Self, facets: Facets) -> bool {
        let same_draw = Arc::ptr_eq(&self.draw, &other.draw);
        let same_variables = Arc::ptr_eq(&self.variables, &other.variables);
        (!facets.has(Facets::TIME) || self.time.to_bits() == other.time.to_bits())
            && (!facets.has(Facets::PLAYBACK_TIME)
                || self.playback_time.to_bits() == other.playback_time.to_bits())
            && (!facets.has(Facets::RESOLUTION) || self.resolution == other.resolution)
            && (!facets.has(Facets::MEMORY) || self.memory_stamp == other.memory_stamp)
            && (!facets.has(Facets::SPACE) || same_draw || self.draw.space == other.draw.space)
            && (!facets.has(Facets::SHADING)
                || same_draw
                || self.draw.shading == other.draw.shading)
            && (!facets.has(Facets::VARIABLES)
                || same_variables
                || self.variables == other.variables)
    }
}
