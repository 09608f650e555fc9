//! Axis-aligned boxes.

use glam::{BVec3, Mat4, Vec3};

/// An axis-aligned box, never empty.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The lowest corner.
    pub min: Vec3,
    /// The highest corner.
    pub max: Vec3,
}

impl Bounds {
    /// The box around the finite ones of `points`, if there are any.
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Option<Self> {
        points
            .into_iter()
            .filter(|point| point.is_finite())
            .map(|it| Self { min: it, max: it })
            .reduce(Self::union)
    }

    /// The box around both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Its middle.
    pub fn center(&self) -> Vec3 {
        self.min.midpoint(self.max)
    }

    /// Its extent along each axis.
    pub fn size(&self) -> Vec3 {
        self.max - self.min
    }

    /// Its eight corners.
    pub fn corners(&self) -> [Vec3; 8] {
        std::array::from_fn(|i| {
            Vec3::select(BVec3::new(i & 1 != 0, i & 2 != 0, i & 4 != 0), self.max, self.min)
        })
    }

    /// The box around this one after `transform`, unless that leaves nothing finite.
    pub fn transformed(&self, transform: Mat4) -> Option<Self> {
        Self::around(self.corners().map(|corner| transform.transform_point3(corner)))
    }
}
