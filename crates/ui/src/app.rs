//! One pass of the whole UI: input in, requests and shapes out. It is the same with a window and without.

use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::epaint::ClippedShape;
use egui::{
    ColorImage, Context, Event, PlatformOutput, Pos2, RawInput, Rect, TextureId, Ui, Vec2,
    ViewportId,
};
use egui_dock::{DockArea, DockState};
use tiller_engine::Engine;
use tiller_graph::SymbolId;

use crate::commands::Command;
use crate::editor::Editor;
use crate::fonts::CjkFallback;
use crate::outbox::Outbox;
use crate::paint::Frame;
use crate::panels::{self, Panels, Tab, Viewer, app_bar};
use crate::pictures::Pictures;
use crate::{import, theme};

/// A pass is repeated to show what it changed, and for egui to size what is new, but no more often than this.
const MOST_REPEATS: usize = 3;

pub struct App {
    pub ctx: Context,
    pub dock: DockState<Tab>,
    pub panels: Panels,
    pub outbox: Outbox,
    pub pictures: Pictures,
    pub app_bar: Rect,
    /// What passes have asked of the system since the window last took it.
    pub platform: PlatformOutput,
    /// How soon the last pass wants another.
    pub repaint_delay: Duration,
    /// The last input, less its events.
    surroundings: RawInput,
    started: Instant,
    shapes: Vec<ClippedShape>,
    /// A copy of the font atlas, until that changes.
    atlas: Option<Arc<ColorImage>>,
    cjk: CjkFallback,
    is_in_gesture: bool,
    /// The root of the project that the last pass showed, if there was a last pass.
    project: Option<Option<SymbolId>>,
}

impl App {
    pub fn new(ctx: Context, size: Vec2) -> Self {
        theme::install(&ctx);
        Self {
            ctx,
            dock: panels::default_layout(),
            panels: Panels::default(),
            outbox: Outbox::default(),
            pictures: Pictures::default(),
            app_bar: Rect::NOTHING,
            platform: PlatformOutput::default(),
            repaint_delay: Duration::MAX,
            surroundings: RawInput {
                screen_rect: Some(Rect::from_min_size(Pos2::ZERO, size)),
                ..RawInput::default()
            },
            started: Instant::now(),
            shapes: Vec::new(),
            atlas: None,
            cjk: CjkFallback::default(),
            is_in_gesture: false,
            project: None,
        }
    }

    /// Acts on each input in turn, then lays out the result. With none, it lays out the engine's present state.
    pub fn update(&mut self, engine: &mut Engine, inputs: Vec<RawInput>) {
        let mut is_settled = false;
        for input in inputs {
            self.surroundings = RawInput {
                events: Vec::new(),
                dropped_files: Vec::new(),
                screen_rect: input.screen_rect.or(self.surroundings.screen_rect),
                ..input.clone()
            };
            is_settled = self.pass(engine, input);
        }
        for _ in 0..MOST_REPEATS {
            if is_settled {
                break;
            }
            is_settled = self.pass(engine, self.surroundings.clone());
        }
    }

    /// The last layout, ready to draw.
    pub fn frame(&mut self) -> Frame {
        let pixels_per_point = self.ctx.pixels_per_point();
        let atlas = self
            .atlas
            .get_or_insert_with(|| Arc::new(self.ctx.fonts(|fonts| fonts.image())))
            .clone();
        Frame {
            primitives: self.ctx.tessellate(std::mem::take(&mut self.shapes), pixels_per_point),
            textures: self.pictures.textures().chain([(TextureId::default(), atlas)]).collect(),
            pixels_per_point,
        }
    }

    /// Returns whether what it laid out is final.
    fn pass(&mut self, engine: &mut Engine, mut input: RawInput) -> bool {
        input.time = Some(self.started.elapsed().as_secs_f64());
        let had_events = input.events.iter().any(|event| !matches!(event, Event::PointerMoved(_)));
        self.take_shortcuts(&mut input);
        self.panels.hub.refresh(engine);
        self.panels.canvas.refresh(engine);
        self.panels.log.follow(engine);

        let mut output = self.ctx.clone().run_ui(input, |ui| self.show(ui, engine));
        self.pictures.end_pass();
        if !output.textures_delta.is_empty() {
            self.atlas = None;
            output.textures_delta.clear();
        }
        let has_new_fonts = self.cjk.load_if_needed(&self.ctx, &output.shapes);
        self.shapes = output.shapes;
        // Only the last cursor and text input matter, but every copy to the clipboard does.
        output.platform_output.commands.splice(..0, self.platform.commands.drain(..));
        self.platform = output.platform_output;
        self.repaint_delay = output
            .viewport_output
            .get(&ViewportId::ROOT)
            .map_or(Duration::MAX, |root| root.repaint_delay);

        let has_acted = self.deliver(engine);
        let is_unsettled = self.repaint_delay.is_zero()
            && !self.panels.canvas.is_gliding()
            && !self.ctx.input(|input| input.pointer.is_moving());
        !(has_acted || has_new_fonts || had_events || is_unsettled)
    }

    /// Everything between a press and its release is one undo step, and so is everything that one key does.
    fn deliver(&mut self, engine: &mut Engine) -> bool {
        if !self.is_in_gesture {
            engine.begin_gesture();
        }
        let has_acted = self.outbox.deliver(engine);
        self.is_in_gesture = self.ctx.dragged_id().is_some();
        if !self.is_in_gesture {
            engine.end_gesture();
        }
        has_acted
    }

    /// Takes shortcuts out of the input before egui sees them, as it would move the focus on Tab and the arrows.
    fn take_shortcuts(&mut self, input: &mut RawInput) {
        if self.panels.dialogs.is_open() {
            return;
        }
        let is_typing = self.ctx.text_edit_focused() || self.panels.canvas.is_searching();
        input.events.retain(|event| {
            let Some(command) = Command::of_event(event)
                .filter(|command| !is_typing || command.works_while_typing())
            else {
                return true;
            };
            if let Event::Paste(text) = event {
                self.panels.clipboard.clone_from(text);
            }
            if let Some(focused) = self.ctx.memory(|memory| memory.focused()) {
                // The field commits its text as it loses the keyboard, which is ahead of the command.
                self.ctx.memory_mut(|memory| memory.surrender_focus(focused));
            }
            self.outbox.command(command);
            false
        });
    }

    fn show(&mut self, ui: &mut Ui, engine: &Engine) {
        self.arrange(engine);
        self.app_bar = app_bar::show(ui, engine, &mut self.outbox);
        match Editor::new(engine, &mut self.outbox, &mut self.pictures) {
            Some(editor) => self.panels.canvas.sync(&editor),
            None => self.panels.canvas = Default::default(),
        }
        self.panels.timeline.rect = None;
        DockArea::new(&mut self.dock)
            .style(theme::dock(ui.style()))
            .show_close_buttons(false)
            .show_leaf_close_all_buttons(false)
            .show_leaf_collapse_buttons(false)
            .show_inside(
                ui,
                &mut Viewer {
                    panels: &mut self.panels,
                    engine,
                    outbox: &mut self.outbox,
                    pictures: &mut self.pictures,
                },
            );
        self.take_files(ui);
        for command in std::mem::take(&mut self.outbox.commands)
            .into_iter()
            .filter(|command| command.is_available(engine))
        {
            self.panels.run_on_window(command, engine);
            if let Some(mut editor) = Editor::new(engine, &mut self.outbox, &mut self.pictures) {
                self.panels.run_on_project(command, ui.ctx(), &mut editor);
            }
            ui.request_repaint();
        }
    }

    /// Brings forward the tab that was asked for, the graph when a project opens, and the hub while none is.
    fn arrange(&mut self, engine: &Engine) {
        if std::mem::take(&mut self.panels.reset_layout) {
            self.dock = panels::default_layout();
        }
        let project = engine.session().ok().map(|session| session.document().root());
        if self.project.replace(project) != Some(project) {
            self.panels.reveal = Some(if project.is_some() { Tab::Graph } else { Tab::Projects });
        }
        if let Some(path) = self.panels.reveal.take().and_then(|tab| self.dock.find_tab(&tab)) {
            _ = self.dock.set_active_tab(path);
        }
    }

    fn take_files(&mut self, ui: &Ui) {
        let place = self.panels.canvas.place(ui.pointer_hover_pos());
        match self.panels.dialogs.show(ui, &mut self.outbox) {
            Some((path, Some(input))) => import::set_path(&mut self.outbox, path, input),
            Some((path, None)) => {
                import::load(&mut self.outbox, path, self.panels.canvas.place(None))
            }
            None => {}
        }
        let (dropped, is_hovering) = ui
            .input(|input| (input.raw.dropped_files.clone(), !input.raw.hovered_files.is_empty()));
        for (row, file) in dropped.iter().enumerate() {
            import::load(
                &mut self.outbox,
                file.path().to_owned(),
                place + Vec2::Y * 130.0 * row as f32,
            );
        }
        if is_hovering {
            let painter =
                ui.layer_painter(egui::LayerId::new(egui::Order::Tooltip, egui::Id::new("drop")));
            painter.rect(
                ui.content_rect(),
                6,
                theme::ACCENT.gamma_multiply(0.06),
                (2.0, theme::ACCENT),
                egui::StrokeKind::Inside,
            );
        }
    }
}
