//! The dockable panels and their state.

pub mod app_bar;
mod hub;
mod inspector;
mod log;
mod output;
mod value;

use egui::{Id, Response, Ui, WidgetInfo, WidgetText, WidgetType};
use egui_dock::{DockState, NodeIndex, TabViewer};
use tiller_engine::Engine;

use crate::canvas::Canvas;
use crate::dialogs::Dialogs;
use crate::editor::{Editor, select};
use crate::outbox::Outbox;
use crate::pictures::Pictures;
use crate::timeline::Timeline;
use crate::{inspect, widgets};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tab {
    Graph,
    Projects,
    Output,
    Inspector,
    Timeline,
    Log,
}

impl Tab {
    pub const ALL: [Self; 6] =
        [Self::Graph, Self::Projects, Self::Output, Self::Inspector, Self::Timeline, Self::Log];

    pub fn name(self) -> &'static str {
        match self {
            Self::Graph => "Graph",
            Self::Projects => "Projects",
            Self::Output => "Output",
            Self::Inspector => "Inspector",
            Self::Timeline => "Timeline",
            Self::Log => "Log",
        }
    }
}

pub fn default_layout() -> DockState<Tab> {
    let mut dock = DockState::new(vec![Tab::Graph, Tab::Projects]);
    let tree = dock.main_surface_mut();
    let [left, right] = tree.split_right(NodeIndex::root(), 0.63, vec![Tab::Output]);
    tree.split_below(left, 0.7, vec![Tab::Timeline, Tab::Log]);
    tree.split_below(right, 0.48, vec![Tab::Inspector]);
    dock
}

#[derive(Default)]
pub struct Panels {
    pub canvas: Canvas,
    pub inspector: inspector::Inspector,
    pub output: output::Output,
    pub timeline: Timeline,
    pub log: log::Log,
    pub hub: hub::Hub,
    pub dialogs: Dialogs,
    /// The text that was last copied or pasted.
    pub clipboard: String,
    /// A tab to bring to the front.
    pub reveal: Option<Tab>,
    pub reset_layout: bool,
}

/// Shows the panels in the dock.
pub struct Viewer<'a> {
    pub panels: &'a mut Panels,
    pub engine: &'a Engine,
    pub outbox: &'a mut Outbox,
    pub pictures: &'a mut Pictures,
}

impl TabViewer for Viewer<'_> {
    type Tab = Tab;

    fn id(&mut self, tab: &mut Tab) -> Id {
        Id::new(*tab)
    }

    fn title(&mut self, tab: &mut Tab) -> WidgetText {
        match (*tab, self.panels.log.unseen) {
            (Tab::Log, unseen @ 1..) => {
                egui::RichText::new(format!("Log · {unseen}")).color(crate::theme::WARNING).into()
            }
            _ => tab.name().into(),
        }
    }

    fn on_tab_button(&mut self, tab: &mut Tab, response: &Response) {
        response.widget_info(|| {
            WidgetInfo::labeled(WidgetType::Button, true, format!("{} tab", tab.name()))
        });
    }

    fn is_closeable(&self, _: &Tab) -> bool {
        false
    }

    fn scroll_bars(&self, _: &Tab) -> [bool; 2] {
        [false; 2]
    }

    fn ui(&mut self, ui: &mut Ui, tab: &mut Tab) {
        inspect::tag_panel(ui, tab.name());
        let Panels { canvas, inspector, output, timeline, log, hub, dialogs, reveal, .. } =
            self.panels;
        if *tab == Tab::Projects {
            if hub.show(ui, self.engine, self.outbox) {
                *reveal = Some(Tab::Graph);
            }
            return;
        }
        match (*tab, Editor::new(self.engine, self.outbox, self.pictures)) {
            (Tab::Log, editor) => {
                if let Some(((graph, child), mut editor)) = log.show(ui, self.engine).zip(editor) {
                    editor.open(&graph);
                    editor.call(select([child]));
                    canvas.seek = Some(child);
                    *reveal = Some(Tab::Graph);
                }
            }
            (Tab::Graph, Some(mut editor)) => canvas.show(ui, &mut editor),
            (Tab::Output, Some(mut editor)) => output.show(ui, &mut editor),
            (Tab::Inspector, Some(mut editor)) => inspector.show(ui, &mut editor, dialogs),
            (Tab::Timeline, Some(mut editor)) => timeline.show(ui, &mut editor),
            _ => widgets::empty_state(
                ui,
                ui.max_rect(),
                egui_phosphor::regular::FOLDER_DASHED,
                "No project is open",
            ),
        }
    }
}
