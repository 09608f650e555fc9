//! Text that is committed when editing ends, so that a word is one undo step rather than one per letter.

use egui::{Key, Margin, TextEdit, Ui};

use super::Named;
use crate::theme;

#[derive(Clone, Copy, Default)]
pub struct TextField<'a> {
    pub name: &'a str,
    pub hint: &'a str,
    pub multiline: bool,
    /// Takes the keyboard on this pass.
    pub focus: bool,
}

impl TextField<'_> {
    /// Returns the new text once the field is left with a change. Escape drops the change.
    pub fn show(self, ui: &mut Ui, text: &str) -> Option<String> {
        let id = ui.id().with(self.name);
        let mut draft =
            ui.data(|data| data.get_temp::<String>(id)).unwrap_or_else(|| text.to_owned());
        let edit = if self.multiline {
            TextEdit::multiline(&mut draft).desired_rows(3)
        } else {
            TextEdit::singleline(&mut draft)
        };
        let response = ui
            .add(styled(edit, self.hint).id(id).desired_width(ui.available_width()))
            .named(self.name);
        if self.focus {
            response.request_focus();
        }
        // Not the response's focus, which also ends while another window is in front.
        if ui.memory(|memory| memory.has_focus(id)) {
            // Until something is typed the field keeps following the value, which a client may change.
            if response.changed() {
                ui.data_mut(|data| data.insert_temp(id, draft));
            }
            return None;
        }
        ui.data_mut(|data| data.remove::<String>(id));
        (response.lost_focus()
            && draft != text
            && !ui.input(|input| input.key_pressed(Key::Escape)))
        .then_some(draft)
    }
}

/// Gives a text edit the height and hint colour of the other fields.
pub fn styled<'a>(edit: TextEdit<'a>, hint: &str) -> TextEdit<'a> {
    edit.margin(Margin { left: 6, right: 6, top: 4, bottom: 3 })
        .hint_text(egui::RichText::new(hint).color(theme::FAINT))
}
