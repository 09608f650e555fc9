//! The strip above the canvas.

use egui::{RichText, Ui};
use egui_phosphor::regular as icons;
use tiller_engine::Instance;
use tiller_protocol::OpenComposition;

use crate::commands::Command;
use crate::editor::Editor;
use crate::theme;
use crate::widgets::{self, IconButton, Named};

/// The path from the root to this graph, and the view's buttons.
pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let deepest = editor.focus.path.len();
    for depth in 0..=deepest {
        let instance =
            Instance { root: editor.focus.root, path: editor.focus.path[..depth].to_vec() };
        let name = editor.instance_label(&instance);
        if depth > 0 {
            ui.label(widgets::icon(icons::CARET_RIGHT, theme::FAINT).size(10.0));
        }
        let color = if depth == deepest { theme::STRONG } else { theme::WEAK };
        let crumb = egui::Button::new(RichText::new(name).color(color)).frame_when_inactive(false);
        if ui.add(crumb).named(&format!("Go to {name}")).clicked() && depth < deepest {
            editor.open(&instance);
        }
    }
    widgets::from_right(ui, |ui| {
        Command::Frame.button(ui, editor, icons::CORNERS_OUT, None);
        Command::Tidy.button(ui, editor, icons::TREE_STRUCTURE, None);
        Command::Add.button(ui, editor, icons::PLUS, None);
        if editor.document.symbols().len() > 1 {
            graphs(ui, editor);
        }
    });
}

/// A menu of the project's graphs. It also reaches those that no other graph uses.
fn graphs(ui: &mut Ui, editor: &mut Editor) {
    egui::Popup::menu(&ui.add(IconButton::new(icons::STACK, "All graphs"))).show(|ui| {
        let mut graphs: Vec<_> = editor.document.symbols().map(|graph| &graph.signature).collect();
        graphs.sort_by_key(|graph| (graph.id != editor.document.root(), &graph.name));
        ui.set_min_width(180.0);
        egui::ScrollArea::vertical().max_height(420.0).show(ui, |ui| {
            for graph in graphs {
                let item = ui.selectable_label(graph.id == editor.graph.id(), &graph.name);
                if item.named(&format!("Open {}", graph.name)).clicked() {
                    editor.call(OpenComposition {
                        symbol_id: Some(graph.id.to_string()),
                        instance_path: None,
                    });
                }
            }
        });
    });
}
