//! The commands of menus, buttons and shortcuts, each declared once.

use egui::{Button, Event, Key, KeyboardShortcut, Modifiers, Ui};
use tiller_engine::{Engine, Session};

use crate::outbox::Outbox;
use crate::widgets::{IconButton, Named};

/// What must hold for a command to make sense.
#[derive(Clone, Copy)]
enum Needs {
    Nothing,
    Project,
    Selection,
    Check(fn(&Session) -> bool),
}

const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = CTRL.plus(SHIFT);

macro_rules! commands {
    ($($name:ident $label:literal, $needs:expr $(, $modifiers:ident + $key:ident)*;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Command { $($name),* }

        impl Command {
            const ALL: &[Self] = &[$(Self::$name),*];

            pub fn label(self) -> &'static str {
                match self { $(Self::$name => $label),* }
            }

            fn needs(self) -> Needs {
                use Needs::*;
                match self { $(Self::$name => $needs),* }
            }

            fn shortcuts(self) -> &'static [KeyboardShortcut] {
                match self { $(Self::$name => const { &[$(KeyboardShortcut::new($modifiers, Key::$key)),*] }),* }
            }
        }
    };
}

commands! {
    NewProject "New project…", Nothing, CTRL + N;
    Projects "Open project…", Nothing, CTRL + O;
    Import "Import file…", Nothing, CTRL + I;
    Save "Save", Project, CTRL + S;
    Revert "Revert to saved…", Check(|session| session.project().unsaved_edits() > 0);
    Quit "Quit", Nothing, CTRL + Q;
    Undo "Undo", Check(|session| session.history().can_undo()), CTRL + Z;
    Redo "Redo", Check(|session| session.history().can_redo()), CTRL_SHIFT + Z, CTRL + Y;
    Cut "Cut", Selection, CTRL + X;
    Copy "Copy", Selection, CTRL + C;
    Paste "Paste", Project, CTRL + V;
    Duplicate "Duplicate", Selection, CTRL + D;
    Delete "Delete", Project, PLAIN + Delete, PLAIN + Backspace;
    SelectAll "Select all", Project, CTRL + A;
    Add "Add operator…", Project, PLAIN + Tab;
    Rename "Rename", Selection, PLAIN + F2;
    Pin "Pin to output", Selection, PLAIN + P;
    Bypass "Bypass", Selection, PLAIN + B;
    Disable "Disable", Selection, PLAIN + D;
    Combine "Combine into operator…", Selection, CTRL + G;
    Enter "Enter composition", Check(selects_composition), PLAIN + I;
    Leave "Leave composition", Check(|session| !session.focus().path.is_empty()), PLAIN + U;
    Tidy "Tidy up", Project, PLAIN + L;
    Frame "Frame selection", Project, PLAIN + F;
    ResetView "Reset camera", Project, PLAIN + R;
    ResetLayout "Reset panels", Nothing;
    Play "Play or pause", Project, PLAIN + Space;
    Rewind "Go to start", Project, PLAIN + Home;
    PreviousFrame "Previous frame", Project, PLAIN + ArrowLeft;
    NextFrame "Next frame", Project, PLAIN + ArrowRight;
    PreviousKey "Previous keyframe", Project, PLAIN + Comma;
    NextKey "Next keyframe", Project, PLAIN + Period;
    Loop "Loop", Project, SHIFT + L;
}

/// The app bar's menus, as groups of commands.
pub const MENUS: [(&str, &[&[Command]]); 4] = {
    use Command::*;
    [
        ("File", &[&[NewProject, Projects, Import], &[Save, Revert], &[Quit]]),
        ("Edit", &[&[Undo, Redo], &[Cut, Copy, Paste, Duplicate, Delete], &[SelectAll]]),
        ("Operator", &[&[Add, Rename], &[Pin, Bypass, Disable], &[Combine, Enter, Leave], &[Tidy]]),
        (
            "View",
            &[
                &[Frame, ResetView, ResetLayout],
                &[Play, Rewind, PreviousFrame, NextFrame, PreviousKey, NextKey, Loop],
            ],
        ),
    ]
};

/// The canvas's context menu, with and without a selection.
pub const OPERATOR_MENU: &[&[Command]] = {
    use Command::*;
    &[&[Pin, Bypass, Disable, Rename], &[Cut, Copy, Duplicate, Delete], &[Tidy, Combine, Enter]]
};
pub const CANVAS_MENU: &[&[Command]] = {
    use Command::*;
    &[&[Add, Paste, SelectAll], &[Tidy, Frame, Leave]]
};

fn selects_composition(session: &Session) -> bool {
    session
        .selection()
        .next()
        .is_some_and(|child| session.document().symbol(child.symbol).is_some())
}

impl Command {
    pub fn is_available(self, engine: &Engine) -> bool {
        match (self.needs(), engine.session()) {
            (Needs::Nothing, _) | (Needs::Project, Ok(_)) => true,
            (Needs::Selection, Ok(session)) => session.selection().next().is_some(),
            (Needs::Check(holds), Ok(session)) => holds(session),
            (_, Err(_)) => false,
        }
    }

    pub fn works_while_typing(self) -> bool {
        matches!(self, Self::Save | Self::Quit)
    }

    /// The command that an input event stands for.
    pub fn of_event(event: &Event) -> Option<Self> {
        match event {
            Event::Cut => Some(Self::Cut),
            Event::Copy => Some(Self::Copy),
            Event::Paste(_) => Some(Self::Paste),
            Event::Key { key, pressed: true, modifiers, .. } => {
                Self::ALL.iter().copied().find(|command| {
                    let matches = |shortcut: &KeyboardShortcut| {
                        shortcut.logical_key == *key && modifiers.matches_exact(shortcut.modifiers)
                    };
                    command.shortcuts().iter().any(matches)
                })
            }
            _ => None,
        }
    }

    fn shortcut_text(self, ui: &Ui) -> Option<String> {
        self.shortcuts().first().map(|shortcut| ui.format_shortcut(shortcut))
    }

    /// A button for it in a toolbar.
    pub fn button(self, ui: &mut Ui, outbox: &mut Outbox, icon: &str, lit: Option<bool>) {
        let hint = self
            .shortcut_text(ui)
            .map_or(self.label().to_owned(), |keys| format!("{}  ({keys})", self.label()));
        let button = IconButton::new(icon, self.label()).hint(hint);
        if ui.add(if let Some(lit) = lit { button.lit(lit) } else { button }).clicked() {
            outbox.command(self);
        }
    }
}

/// The contents of a menu.
pub fn menu(ui: &mut Ui, engine: &Engine, outbox: &mut Outbox, groups: &[&[Command]]) {
    ui.set_min_width(220.0);
    ui.spacing_mut().button_padding.x = 8.0;
    ui.spacing_mut().item_spacing.y = 1.0;
    for (index, group) in groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for &command in *group {
            let item = Button::new(command.label())
                .shortcut_text(command.shortcut_text(ui).unwrap_or_default());
            if ui.add_enabled(command.is_available(engine), item).named(command.label()).clicked() {
                outbox.command(command);
            }
        }
    }
}
