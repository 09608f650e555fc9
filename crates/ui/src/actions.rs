//! What each command does.

use egui::{Pos2, vec2};
use tiller_engine::{Engine, Instance};
use tiller_graph::{Child, ChildId};
use tiller_protocol::{
    DeleteSelection, DuplicateOps, Layout, LayoutSelection, Method, PasteOps, Pin, Redo, ResetView,
    Save, SetBypass, SetDisabled, SetPlayback, Undo, Unpin,
};

use crate::commands::Command;
use crate::dialogs::Dialog;
use crate::editor::{Editor, select};
use crate::panels::{Panels, Tab};
use crate::timeline::{self, FRAME_SECS};

impl Panels {
    /// The commands that work with no project open.
    pub fn run_on_window(&mut self, command: Command, engine: &Engine) {
        match command {
            Command::NewProject => self.dialogs.open(Dialog::NewProject),
            Command::Projects => self.reveal = Some(Tab::Projects),
            Command::Import => self.dialogs.pick_file(engine, None),
            Command::Quit => engine.remote().quit(),
            Command::ResetLayout => self.reset_layout = true,
            _ => {}
        }
    }

    pub fn run_on_project(&mut self, command: Command, ctx: &egui::Context, editor: &mut Editor) {
        let pointer = ctx.pointer_hover_pos();
        let first = editor.selected().next();
        let secs = editor.document.bars_to_secs(editor.bars);
        match command {
            Command::Save if editor.session.project().folder().is_none() => {
                self.dialogs.open(Dialog::SaveAs)
            }
            Command::Save => editor.call(Save::default()),
            Command::Revert => self.dialogs.open(Dialog::Revert),
            Command::Undo => editor.call(Undo {}),
            Command::Redo => editor.call(Redo {}),
            Command::Copy => self.copy(ctx, editor),
            Command::Cut => {
                self.copy(ctx, editor);
                editor.call(DeleteSelection { disconnect: true });
            }
            Command::Paste => self.paste(editor, self.canvas.place(pointer)),
            Command::Duplicate => duplicate(editor),
            Command::Delete if self.timeline.has_selection() => {
                self.timeline.delete_selection(editor)
            }
            Command::Delete if first.is_some() => {
                editor.call(DeleteSelection { disconnect: false })
            }
            Command::SelectAll => {
                let all = select(editor.graph.children().map(|child| child.id));
                editor.call(all);
            }
            Command::Add => {
                self.reveal = Some(Tab::Graph);
                self.canvas.open_search(pointer);
            }
            Command::Rename => (self.reveal, self.inspector.rename) = (Some(Tab::Inspector), true),
            Command::Pin if first.map(|child| child.id) == editor.pinned() => editor.call(Unpin {}),
            Command::Pin => editor.call(Pin {
                child_id: first.map(|child| child.id.to_string()),
                instance_path: None,
            }),
            Command::Bypass => {
                let bypassed = first.map(|child| !child.bypassed);
                let edit = |child: &Child| SetBypass {
                    child_id: child.id.to_string(),
                    bypassed,
                    composition_id: None,
                };
                let edits = editor.selected().map(edit).collect();
                editor.batch(edits);
            }
            Command::Disable => {
                let disabled = first.map(|child| !child.disabled);
                let edit = |child: &Child| SetDisabled {
                    child_id: child.id.to_string(),
                    disabled,
                    composition_id: None,
                };
                let edits = editor.selected().map(edit).collect();
                editor.batch(edits);
            }
            Command::Combine => self.dialogs.open(Dialog::Combine),
            Command::Enter => {
                first.into_iter().for_each(|child| editor.open(&editor.focus.inner(child.id)))
            }
            Command::Leave => {
                let outer =
                    editor.focus.path.split_last().map_or(&[][..], |(_, outer)| outer).to_vec();
                editor.open(&Instance { root: editor.focus.root, path: outer });
            }
            Command::Tidy if first.is_some() => editor.call(LayoutSelection {}),
            Command::Tidy => {
                editor.call(Layout::default());
                self.canvas.follow();
            }
            Command::Frame if self.timeline.is_under(pointer) => self.timeline.frame(editor),
            Command::Frame => self.canvas.frame(|node| node.selected || first.is_none()),
            Command::ResetView => editor.call(ResetView {}),
            Command::Play => {
                let playing = Some(!editor.engine.clock().is_playing());
                editor.call(SetPlayback { playing, ..SetPlayback::default() });
            }
            Command::Rewind => {
                timeline::seek(editor, timeline::loop_secs(editor).map_or(0.0, |[start, _]| start))
            }
            Command::PreviousFrame => timeline::seek(editor, timeline::snap(secs - FRAME_SECS)),
            Command::NextFrame => timeline::seek(editor, timeline::snap(secs + FRAME_SECS)),
            Command::PreviousKey => timeline::seek_key(editor, false),
            Command::NextKey => timeline::seek_key(editor, true),
            Command::Loop => self.timeline.toggle_loop(editor),
            _ => {}
        }
    }

    /// Operators travel as JSON text, so they can be pasted into another editor too.
    fn copy(&mut self, ctx: &egui::Context, editor: &Editor) {
        if let Some(text) = editor
            .graph
            .copy(&editor.selection)
            .ok()
            .and_then(|fragment| serde_json::to_string(&fragment).ok())
        {
            ctx.copy_text(text.clone());
            self.clipboard = text;
        }
    }

    fn paste(&self, editor: &mut Editor, at: Pos2) {
        let Ok(operators) = serde_json::from_str(&self.clipboard) else {
            return editor.failures.push("The clipboard holds no operators.".into());
        };
        add_copies(
            editor,
            PasteOps { operators, pos_x: Some(at.x), pos_y: Some(at.y), composition_id: None },
        );
    }
}

fn duplicate(editor: &mut Editor) {
    let corner =
        editor.selected().map(|child| child.position).reduce(glam::Vec2::min).unwrap_or_default();
    let at = Pos2::from(corner.to_array()) + vec2(30.0, 50.0);
    let duplicate = DuplicateOps {
        child_ids: editor.selected_ids(),
        pos_x: Some(at.x),
        pos_y: Some(at.y),
        composition_id: None,
    };
    add_copies(editor, duplicate);
}

/// The copies take over the selection.
fn add_copies(
    editor: &mut Editor,
    edit: impl Method<Reply = <PasteOps as Method>::Reply> + 'static,
) {
    editor.run(move |engine| {
        let copies = engine.call(&edit)?.result.child_ids;
        engine.call(&select(copies.into_iter().map(ChildId))).map(drop)
    });
}
