//! `getUiState`: egui's accessibility tree, the dock's tree, and the canvas, which draws its own widgets.

use egui::accesskit::{Node, NodeId, Role, Toggled};
use egui::{Rect, Response, Ui, WidgetRect};
use egui_dock::{NodeIndex, Tree};
use rustc_hash::FxHashMap;
use tiller_engine::{Engine, Result};
use tiller_graph::ChildId;
use tiller_protocol::{
    Error, GetUiState, Panel, ScreenRect, UiState, Widget, did_you_mean, parse_guid,
};

use crate::app::App;
use crate::canvas::diagram::{Hit, PinRef};
use crate::canvas::node::Kind;
use crate::panels::{Tab, app_bar};

/// The panel of menus, dialogs and tooltips, and of the dock's own tabs.
const OVERLAY: &str = "Overlay";

/// Marks everything in `ui` as part of a panel.
pub fn tag_panel(ui: &Ui, name: &str) {
    ui.accesskit_node_builder(ui.unique_id(), |node| {
        node.set_role(Role::Pane);
        node.set_label(name);
    });
}

/// Marks a widget, with all in it, as showing an operator.
pub fn tag_child(response: &Response, child: ChildId) {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_author_id(child.to_string()));
}

impl App {
    pub fn inspect(&mut self, engine: &mut Engine, request: &GetUiState) -> Result<UiState> {
        let only = request.panel.as_deref().map(find_panel).transpose()?;
        self.ctx.enable_accesskit();
        self.settle(engine);
        self.ctx.disable_accesskit();

        let mut state = UiState { panels: self.panel_tree(), ..UiState::default() };
        self.add_egui_widgets(&mut state);
        self.add_canvas_widgets(&mut state);
        state.widgets.sort_by_key(|widget| widget.role != "operator");
        state.widgets.retain(|widget| only.is_none_or(|panel| widget.panel == panel));
        Ok(state)
    }

    fn screen_rect(&self, rect: Rect) -> ScreenRect {
        let rect = if rect.is_finite() { rect * self.ctx.pixels_per_point() } else { Rect::ZERO };
        ScreenRect { x: rect.left(), y: rect.top(), width: rect.width(), height: rect.height() }
    }

    fn panel_tree(&self) -> Vec<Panel> {
        let bar = Panel {
            name: app_bar::NAME.into(),
            rect: self.screen_rect(self.app_bar),
            visible: true,
            children: Vec::new(),
        };
        let docks = self
            .dock
            .iter_surfaces()
            .filter_map(|surface| surface.node_tree())
            .filter(|tree| !tree.is_empty());
        [bar]
            .into_iter()
            .chain(docks.filter_map(|tree| self.dock_node(tree, NodeIndex::root())))
            .collect()
    }

    fn dock_node(&self, tree: &Tree<Tab>, index: NodeIndex) -> Option<Panel> {
        let halves = || {
            [index.left(), index.right()]
                .into_iter()
                .filter_map(|half| self.dock_node(tree, half))
                .collect()
        };
        let (name, children) = match &tree[index] {
            egui_dock::Node::Empty => return None,
            egui_dock::Node::Horizontal(_) => ("Row", halves()),
            egui_dock::Node::Vertical(_) => ("Column", halves()),
            egui_dock::Node::Leaf(leaf) => {
                let panel = |(index, tab): (usize, &Tab)| Panel {
                    name: tab.name().into(),
                    rect: self.screen_rect(leaf.viewport),
                    visible: index == leaf.active.0,
                    children: Vec::new(),
                };
                ("Tabs", leaf.tabs.iter().enumerate().map(panel).collect())
            }
        };
        Some(Panel {
            name: name.into(),
            rect: self.screen_rect(tree[index].rect()?),
            visible: true,
            children,
        })
    }

    fn add_egui_widgets(&mut self, state: &mut UiState) {
        let Some(update) = self.platform.accesskit_update.take() else { return };
        let nodes: FxHashMap<NodeId, Node> = update.nodes.into_iter().collect();
        let places: FxHashMap<NodeId, WidgetRect> = self.ctx.viewport(|viewport| {
            let widgets = viewport.prev_pass.widgets.layers().flat_map(|(_, widgets)| widgets);
            widgets.map(|widget| (widget.id.accesskit_id(), *widget)).collect()
        });
        let hovered = self.ctx.interaction_snapshot(|snapshot| snapshot.hovered.clone());

        let mut pending = vec![(egui::accesskit_root_id().accesskit_id(), OVERLAY, None)];
        while let Some((id, mut panel, child_id)) = pending.pop() {
            let Some(node) = nodes.get(&id) else { continue };
            let child_id = node.author_id().and_then(parse_guid).or(child_id);
            let name = if node.role() == Role::Label {
                node.label().or(node.value())
            } else {
                node.label()
            };
            match (name.filter(|name| name.chars().any(char::is_alphanumeric)), places.get(&id)) {
                (Some(name), _) if node.role() == Role::Pane => {
                    panel = find_panel(name).unwrap_or(panel)
                }
                (Some(name), Some(place)) => {
                    if hovered.contains(&place.id) {
                        state.hover = Some(name.into());
                    }
                    if update.focus == id {
                        state.focus = Some(name.into());
                    }
                    state.widgets.push(Widget {
                        name: name.into(),
                        role: role(node.role()).into(),
                        panel: panel.into(),
                        rect: self.screen_rect(place.rect),
                        visible: place
                            .interact_rect
                            .intersect(self.ctx.content_rect())
                            .is_positive(),
                        child_id,
                        slot_id: None,
                        value: value(node),
                    });
                }
                _ => {}
            }
            pending.extend(node.children().iter().rev().map(|&inner| (inner, panel, child_id)));
        }
    }

    fn add_canvas_widgets(&self, state: &mut UiState) {
        let canvas = &self.panels.canvas;
        let is_showing = self
            .dock
            .iter_leaves()
            .any(|(_, leaf)| leaf.tabs.get(leaf.active.0) == Some(&Tab::Graph));
        for (index, node) in canvas.diagram.nodes.iter().enumerate() {
            let body = canvas.diagram.rect(node);
            let mut add = |hit, name: String, role: &str, rect: Rect, slot_id| {
                let rect = canvas.camera.project_rect(rect);
                if is_showing && canvas.hover == Some(hit) {
                    state.hover = Some(name.clone());
                }
                state.widgets.push(Widget {
                    name,
                    role: role.into(),
                    panel: Tab::Graph.name().into(),
                    rect: self.screen_rect(rect),
                    visible: is_showing && rect.intersects(canvas.camera.screen),
                    child_id: (node.kind != Kind::Terminal).then_some(node.id.0),
                    slot_id,
                    value: (node.selected && role == "operator").then(|| "selected".into()),
                });
            };
            add(
                Hit::Node(index),
                node.label.clone(),
                if node.kind == Kind::Terminal { "terminal" } else { "operator" },
                body,
                None,
            );
            for (role, pins, hit) in [
                ("input", &node.inputs, Hit::Input as fn(PinRef) -> Hit),
                ("output", &node.outputs, Hit::Output),
            ] {
                for (pin, slot) in pins.iter().enumerate() {
                    let rect =
                        Rect::from_center_size(body.min + slot.offset, egui::Vec2::splat(10.0));
                    add(
                        hit(PinRef { node: index, pin }),
                        format!("{}.{}", node.label, slot.name),
                        role,
                        rect,
                        Some(slot.slot.0),
                    );
                }
            }
        }
    }
}

fn find_panel(name: &str) -> Result<&'static str> {
    let names: Vec<_> =
        Tab::ALL.map(Tab::name).into_iter().chain([app_bar::NAME, OVERLAY]).collect();
    names.iter().copied().find(|known| known.eq_ignore_ascii_case(name)).ok_or_else(|| {
        let hint = did_you_mean(name, names.iter().copied());
        Error::not_found(format!("No panel '{name:.80}'.{hint} Panels: {}.", names.join(", ")))
    })
}

fn role(role: Role) -> &'static str {
    match role {
        Role::Button | Role::RadioButton | Role::Link => "button",
        Role::CheckBox => "switch",
        Role::ColorWell => "color",
        Role::ComboBox => "choice",
        Role::Label => "label",
        Role::Slider | Role::SpinButton => "number",
        Role::TextInput | Role::MultilineTextInput => "text",
        _ => "area",
    }
}

fn value(node: &Node) -> Option<String> {
    let toggled = || node.toggled().map(|state| (state == Toggled::True).to_string());
    let number = node.numeric_value().map(|number| (number as f32).to_string());
    number
        .or_else(|| node.value().filter(|_| node.role() != Role::Label).map(str::to_owned))
        .or_else(toggled)
}
