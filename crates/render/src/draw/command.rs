//! Drawing commands: immutable trees of settings and draws.

use std::sync::Arc;

use crate::Setting;

/// What to draw, as data. The default draws nothing. Two are equal when they are the same command.
#[derive(Clone, Default)]
pub struct Command(Option<Arc<Node>>);

struct Node {
    setting: Option<Setting>,
    children: Vec<Command>,
}

impl Command {
    /// Runs `commands` in order, so that later ones draw on top.
    pub fn sequence(mut commands: Vec<Command>) -> Self {
        commands.retain(|command| !command.is_empty());
        if commands.len() <= 1 {
            return commands.pop().unwrap_or_default();
        }
        Self(Some(Arc::new(Node { setting: None, children: commands })))
    }

    /// Runs `command` under `setting`.
    pub fn with(setting: Setting, command: Command) -> Self {
        if command.is_empty() {
            return command;
        }
        Self(Some(Arc::new(Node { setting: Some(setting), children: vec![command] })))
    }

    /// Whether it holds no draw at all.
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }
}

impl PartialEq for Command {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_ref().map(Arc::as_ptr) == other.0.as_ref().map(Arc::as_ptr)
    }
}

impl std::fmt::Debug for Command {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Command({:?})", self.0.as_ref().map(|node| (&node.setting, node.children.len())))
    }
}
