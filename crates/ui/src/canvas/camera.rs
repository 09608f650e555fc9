//! Pan and zoom of the canvas.

use egui::{Pos2, Rect, Vec2, vec2};

/// Maps canvas coordinates, in which operators have their positions, to the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The canvas point in the middle of the panel.
    pub center: Pos2,
    pub scale: f32,
    /// The panel, on screen.
    pub screen: Rect,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            center: Pos2::ZERO,
            scale: 1.0,
            screen: Rect::from_min_size(Pos2::ZERO, vec2(800.0, 400.0)),
        }
    }
}

impl Camera {
    pub const MIN_SCALE: f32 = 0.001;
    pub const MAX_SCALE: f32 = 100.0;

    pub fn project(&self, point: Pos2) -> Pos2 {
        self.screen.center() + (point - self.center) * self.scale
    }

    pub fn unproject(&self, point: Pos2) -> Pos2 {
        self.center + (point - self.screen.center()) / self.scale
    }

    pub fn project_rect(&self, rect: Rect) -> Rect {
        Rect::from_min_max(self.project(rect.min), self.project(rect.max))
    }

    /// The part of the canvas that the panel shows.
    pub fn visible(&self) -> Rect {
        Rect::from_center_size(self.center, self.screen.size() / self.scale)
    }

    /// Moves the content by a distance on screen.
    pub fn pan(&mut self, by: Vec2) {
        self.center -= by / self.scale;
    }

    /// Sets the scale, keeping the point under `anchor` in place.
    pub fn zoom_to(&mut self, scale: f32, anchor: Pos2) {
        let held = self.unproject(anchor);
        self.scale = scale.clamp(Self::MIN_SCALE, Self::MAX_SCALE);
        self.center += held - self.unproject(anchor);
    }

    /// Shows all of `area`, magnified at most by `max_scale`.
    pub fn fit(&mut self, area: Rect, max_scale: f32) {
        self.center = area.center();
        self.scale = (self.screen.size() / area.size().max(Vec2::splat(1e-3)))
            .min_elem()
            .clamp(Self::MIN_SCALE, max_scale);
    }
}

#[cfg(test)]
mod tests {
    use egui::pos2;

    use super::*;

    #[test]
    fn zooming_holds_the_point_under_the_pointer() {
        let mut camera = Camera::default();
        let pointer = pos2(700.0, 50.0);
        let held = camera.unproject(pointer);
        camera.zoom_to(2.5, pointer);
        assert!(camera.project(held).distance(pointer) < 1e-3);
    }

    #[test]
    fn fitting_shows_the_whole_area() {
        let mut camera = Camera::default();
        let area = Rect::from_min_size(pos2(-100.0, 300.0), vec2(400.0, 1600.0));
        camera.fit(area, 1.0);
        assert_eq!(camera.scale, 0.25);
        assert!(camera.visible().contains_rect(area));
    }
}
