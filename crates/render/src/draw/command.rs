//! Drawing commands: immutable trees of settings and draws, walked and dropped without recursion.

use std::rc::Rc;
use std::sync::Arc;

use glam::Vec3;

use crate::{Draw, DrawState, RenderError, Setting, limits};

/// What to draw, as data. The default draws nothing. Two are equal when they are the same command.
#[derive(Clone, Default)]
pub struct Command(Option<Arc<Node>>);

struct Node {
    kind: Kind,
    children: Vec<Command>,
    /// Nodes and draws from here down, a shared one counting once for each use.
    nodes: u64,
    draws: u64,
}

enum Kind {
    Sequence,
    /// Holds a place in object space for each child.
    FarToNear(Vec<Vec3>),
    With(Setting),
    Draw(Box<Draw>),
}

/// A draw with the state that encloses it.
#[derive(Clone)]
pub struct Placed<'a> {
    /// The draw.
    pub draw: &'a Draw,
    /// Its state, shared with its siblings.
    pub state: Rc<DrawState>,
}

impl Command {
    fn new(kind: Kind, children: Vec<Command>) -> Self {
        let below = || children.iter().filter_map(|child| child.0.as_deref());
        let nodes = below().map(|node| node.nodes).fold(1, u64::saturating_add);
        let draws = below()
            .map(|node| node.draws)
            .fold(matches!(kind, Kind::Draw(_)).into(), u64::saturating_add);
        Self((draws > 0).then(|| Arc::new(Node { kind, children, nodes, draws })))
    }

    /// Runs `commands` in order, so that later ones draw on top.
    pub fn sequence(mut commands: Vec<Command>) -> Self {
        commands.retain(|command| !command.is_empty());
        if commands.len() == 1 {
            commands.swap_remove(0)
        } else {
            Self::new(Kind::Sequence, commands)
        }
    }

    /// Runs commands from the farthest to the nearest, as see-through things need. Each comes with its middle.
    pub fn far_to_near(commands: Vec<(Vec3, Command)>) -> Self {
        let (middles, commands) = commands.into_iter().unzip();
        Self::new(Kind::FarToNear(middles), commands)
    }

    /// Runs `command` under `setting`.
    pub fn with(setting: Setting, command: Command) -> Self {
        Self::new(Kind::With(setting), vec![command])
    }

    /// Whether it holds no draw at all.
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// Its draws in order, each under its settings, starting from `state`.
    pub fn walk(&self, state: &DrawState) -> Result<Vec<Placed<'_>>, RenderError> {
        let Some(root) = self.0.as_deref() else { return Ok(Vec::new()) };
        limits::check("the number of draws", root.draws, limits::DRAWS)?;
        limits::check("the number of drawing steps", root.nodes, limits::COMMAND_NODES)?;
        let mut placed = Vec::with_capacity(root.draws as usize);
        let mut pending = vec![(self, Rc::new(state.clone()))];
        while let Some((command, mut state)) = pending.pop() {
            let Some(node) = command.0.as_deref() else { continue };
            match &node.kind {
                Kind::Draw(draw) => placed.push(Placed { draw, state }),
                Kind::With(setting) => {
                    Rc::make_mut(&mut state).apply(setting);
                    pending.extend(node.children.first().map(|child| (child, state)));
                }
                Kind::Sequence => {
                    pending.extend(node.children.iter().rev().map(|child| (child, state.clone())))
                }
                Kind::FarToNear(middles) => {
                    let to_camera = state.space.camera.view * state.space.transform;
                    let depths =
                        middles.iter().map(|middle| -to_camera.transform_point3(*middle).z);
                    let mut order: Vec<_> = depths.zip(&node.children).rev().collect();
                    order.sort_by(|a, b| a.0.total_cmp(&b.0));
                    pending.extend(order.into_iter().map(|(_, child)| (child, state.clone())));
                }
            }
        }
        Ok(placed)
    }
}

impl From<Draw> for Command {
    fn from(draw: Draw) -> Self {
        if draw.vertex_count() == 0 {
            Self::default()
        } else {
            Self::new(Kind::Draw(Box::new(draw)), Vec::new())
        }
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        let mut orphans = std::mem::take(&mut self.children);
        while let Some(command) = orphans.pop() {
            if let Some(mut node) = command.0.and_then(Arc::into_inner) {
                orphans.append(&mut node.children);
            }
        }
    }
}

impl PartialEq for Command {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_ref().map(Arc::as_ptr) == other.0.as_ref().map(Arc::as_ptr)
    }
}

impl std::fmt::Debug for Command {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Command({} draws)", self.0.as_ref().map_or(0, |node| node.draws))
    }
}
