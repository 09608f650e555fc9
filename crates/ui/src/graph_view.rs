//! The methods that read and move the canvas's camera.

use egui::{Rect, pos2};
use rustc_hash::FxHashSet;
use tiller_engine::{Engine, Result};
use tiller_graph::{ChildId, GraphError, canvas::MAX_COORDINATE};
use tiller_protocol::{
    Area, Error, ErrorCode, FocusGraphView, FocusedGraphView, GraphView, SetGraphView,
};

use crate::app::App;
use crate::canvas::camera::Camera;
use crate::canvas::node::{Kind, Node};

const DEFAULT_PADDING: f32 = 100.0;
/// A single operator does not fill the panel.
const MAX_FOCUS_SCALE: f32 = 1.5;

impl App {
    /// Lays out the present state with the canvas at rest, for a client that relies on where things are.
    pub fn settle(&mut self, engine: &mut Engine) {
        if self.panels.canvas.is_gliding() {
            self.panels.canvas.settle();
        }
        self.update(engine, Vec::new());
    }

    fn camera(&mut self, engine: &mut Engine) -> Result<Camera> {
        engine.session()?;
        self.settle(engine);
        Ok(self.panels.canvas.camera)
    }

    pub fn graph_view(&mut self, engine: &mut Engine) -> Result<GraphView> {
        self.camera(engine).map(|camera| self.describe(camera))
    }

    pub fn set_graph_view(
        &mut self,
        engine: &mut Engine,
        request: &SetGraphView,
    ) -> Result<GraphView> {
        let mut camera = self.camera(engine)?;
        let SetGraphView {
            area,
            center_x,
            center_y,
            scale,
            zoom_by,
            scroll_by_x,
            scroll_by_y,
            smooth,
        } = request;
        let others = [center_x, center_y, scale, zoom_by, scroll_by_x, scroll_by_y];
        match (area, others.iter().any(|given| given.is_some())) {
            (Some(_), true) => {
                return Err(Error::invalid_param(
                    "'area' sets the whole view; leave the other parameters out.",
                ));
            }
            (Some(area), false) => {
                let area =
                    Rect::from_min_max(pos2(area.min_x, area.min_y), pos2(area.max_x, area.max_y));
                if !(area.is_positive() && area.is_finite()) {
                    return Err(Error::invalid_param(
                        "'area' needs 'minX' below 'maxX' and 'minY' below 'maxY'.",
                    ));
                }
                camera.fit(area, Camera::MAX_SCALE);
            }
            (None, _) => {
                camera.scale = scale.unwrap_or(camera.scale) * zoom_by.unwrap_or(1.0);
                camera.center.x = center_x.unwrap_or(camera.center.x) + scroll_by_x.unwrap_or(0.0);
                camera.center.y = center_y.unwrap_or(camera.center.y) + scroll_by_y.unwrap_or(0.0);
            }
        }
        if !(Camera::MIN_SCALE..=Camera::MAX_SCALE).contains(&camera.scale) {
            let (least, most, asked) = (Camera::MIN_SCALE, Camera::MAX_SCALE, camera.scale);
            return Err(Error::invalid_param(format!(
                "'scale', after 'zoomBy', must be from {least} to {most}, not {asked}."
            )));
        }
        if ![camera.center.x, camera.center.y].iter().all(|part| part.abs() <= MAX_COORDINATE) {
            return Err(Error::invalid_param(format!(
                "The view's centre must be within {MAX_COORDINATE} of the origin."
            )));
        }
        self.panels.canvas.look(camera, *smooth);
        Ok(self.describe(camera))
    }

    pub fn focus_graph_view(
        &mut self,
        engine: &mut Engine,
        request: &FocusGraphView,
    ) -> Result<FocusedGraphView> {
        let mut camera = self.camera(engine)?;
        let padding = request.padding.unwrap_or(DEFAULT_PADDING);
        if !(0.0..=MAX_COORDINATE).contains(&padding) {
            return Err(Error::invalid_param(format!(
                "'padding' must be from 0 to {MAX_COORDINATE}, not {padding}."
            )));
        }
        let session = engine.session()?;
        let find = |name: &String| match session.composition().find_child(name) {
            Ok(child) => Ok(child.id),
            Err(GraphError::NotFound(detail)) => Err(Error::not_found(detail)),
            Err(error) => Err(Error::new(ErrorCode::Ambiguous, error.to_string())),
        };
        let chosen: FxHashSet<ChildId> = match request.child_ids.as_deref().unwrap_or_default() {
            [] => session.selection().filter(|_| !request.all).map(|child| child.id).collect(),
            _ if request.all => {
                return Err(Error::invalid_param("Give 'childIds' or 'all', not both."));
            }
            names => names.iter().map(find).collect::<Result<_>>()?,
        };
        let counts = |node: &Node| match node.kind {
            _ if !chosen.is_empty() => chosen.contains(&node.id),
            Kind::Placeholder => request.include_missing,
            kind => kind != Kind::Terminal,
        };
        let nothing =
            || Error::new(ErrorCode::NothingToFocus, "The graph has no operator to frame.");
        let framed = self.panels.canvas.diagram.bounds(counts).ok_or_else(nothing)?.expand(padding);
        camera.fit(framed, MAX_FOCUS_SCALE);
        self.panels.canvas.look(camera, request.smooth);
        Ok(FocusedGraphView { applies_next_frame: false, area: area(framed) })
    }

    fn describe(&self, camera: Camera) -> GraphView {
        let (visible, window) = (camera.visible(), camera.screen * self.ctx.pixels_per_point());
        GraphView {
            scale: camera.scale,
            scroll_x: visible.left(),
            scroll_y: visible.top(),
            visible_area: area(visible),
            window_x: window.left(),
            window_y: window.top(),
            window_width: window.width(),
            window_height: window.height(),
        }
    }
}

fn area(rect: Rect) -> Area {
    Area { min_x: rect.left(), min_y: rect.top(), max_x: rect.right(), max_y: rect.bottom() }
}
