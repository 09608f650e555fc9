//! The part of a picture that draws can touch. Everything outside it is background, and costs nothing.

use glam::{UVec2, Vec2, Vec4Swizzles};

use crate::{Bounds, Extent, Placed, Rect, Space};

/// Sizes are rounded up to this, so that moving content keeps finding its textures in the pool.
const SIZE_STEP: u32 = 16;
/// Covers rounding, and lines and points that are a pixel wide.
const MARGIN: f32 = 1.5;

/// A rectangle of whole pixels, with the origin top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Region {
    /// The top left pixel.
    pub origin: UVec2,
    /// Width and height.
    pub size: UVec2,
}

impl Region {
    /// All of a picture.
    pub fn whole(size: UVec2) -> Self {
        Self { origin: UVec2::ZERO, size }
    }

    /// Just past the bottom right pixel.
    pub fn end(&self) -> UVec2 {
        self.origin.saturating_add(self.size)
    }

    /// The rectangle around both.
    pub fn union(self, other: Self) -> Self {
        let origin = self.origin.min(other.origin);
        Self { origin, size: self.end().max(other.end()) - origin }
    }

    /// What both cover. If that is nothing, the default.
    pub fn intersection(self, other: Self) -> Self {
        let (origin, end) = (self.origin.max(other.origin), self.end().min(other.end()));
        if origin.cmplt(end).all() { Self { origin, size: end - origin } } else { Self::default() }
    }

    /// The pixels nearest to `rect` in a picture of `size`, if it holds any.
    pub(super) fn of(rect: Rect, size: UVec2) -> Option<Self> {
        let [origin, end] = [rect.min, rect.max].map(|corner| corner.round().as_uvec2().min(size));
        origin.cmplt(end).all().then(|| Self { origin, size: end - origin })
    }

    /// Grown to a size that the pool is likely to hold, inside a picture of `size`.
    pub(super) fn padded(self, size: UVec2) -> Self {
        let padded = self.size.map(|side| side.next_multiple_of(SIZE_STEP)).min(size);
        Self { origin: self.origin.min(size - padded), size: padded }
    }
}

impl Placed<'_> {
    /// The pixels that the draw may touch in a picture of `size`. `None` if it is certainly out of sight.
    pub fn region(&self, size: UVec2) -> Option<Region> {
        let space = &self.state.space;
        let picture = Rect { min: Vec2::ZERO, max: size.as_vec2() };
        let frame = picture.part(space.viewport.frame);
        let mut rect = picture.part(space.viewport.clip).intersection(frame);
        if let Extent::Within(bounds) = &self.draw.extent {
            let seen = frame.part(projected(bounds, space, size)?);
            rect = rect.intersection(Rect { min: seen.min - MARGIN, max: seen.max + MARGIN });
        }
        Region::of(rect, size).filter(|_| frame.min.is_finite() && frame.max.is_finite())
    }
}

/// What `bounds` covers, in fractions of the viewport's frame.
fn projected(bounds: &Bounds, space: &Space, size: UVec2) -> Option<Rect> {
    let to_clip = space.object_to_clip(size);
    let corners = bounds.corners().map(|corner| to_clip * corner.extend(1.0));
    if corners.iter().all(|corner| corner.w <= 0.0) {
        return None;
    }
    // A box that reaches behind the camera can land anywhere.
    if !corners.iter().all(|corner| corner.w > 0.0 && corner.is_finite()) {
        return Some(Rect::UNIT);
    }
    let places = corners.map(|corner| corner.xy() / corner.w * Vec2::new(0.5, -0.5) + 0.5);
    Some(Rect {
        min: places.into_iter().reduce(Vec2::min)?,
        max: places.into_iter().reduce(Vec2::max)?,
    })
}
