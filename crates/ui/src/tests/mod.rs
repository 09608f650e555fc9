//! The UI, driven as a person would: widgets are found by their accessible names and used with pointer and keys.

mod canvas;
mod inspector;
mod shell;
mod timeline;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, Vec2, pos2, vec2};
use tiller_engine::{Editor, Engine, Log, Options, built_in_operators};
use tiller_graph::{Child, Symbol, Value};
use tiller_protocol::{AddOp, Connect, GetUiState, Method, Select, UiState, Widget};

use crate::app::App;

struct Person {
    app: App,
    editor: Editor,
    folder: tempfile::TempDir,
    modifiers: Modifiers,
}

impl Person {
    /// In front of the empty playground.
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let options = Options {
            library: built_in_operators(),
            projects: folder.path().into(),
            output_size: glam::UVec2::new(160, 90),
            journal: false,
            real_time: false,
        };
        let mut editor = Editor::new(options, &Log::default()).unwrap();
        editor.engine.open_at_start(Some("_agentTests"), false).unwrap();
        let app = App::new(egui::Context::default(), vec2(1400.0, 900.0));
        // Whether two clicks are a double click must not depend on how fast the test runs.
        app.ctx.options_mut(|options| {
            options.input_options.max_click_duration = f64::INFINITY;
            options.input_options.max_double_click_delay = 0.0;
        });
        let mut person = Self { app, editor, folder, modifiers: Modifiers::NONE };
        person.state();
        person.app.panels.canvas.hold_view();
        person
    }

    fn engine(&mut self) -> &mut Engine {
        &mut self.editor.engine
    }

    #[track_caller]
    fn call<M: Method<Reply: 'static>>(&mut self, params: M) -> M::Reply {
        self.engine().call(&params).unwrap()
    }

    /// Adds an operator, placed relative to the middle of the canvas.
    #[track_caller]
    fn add(&mut self, symbol: &str, name: &str, x: f32, y: f32) {
        let at = self.app.panels.canvas.camera.center + vec2(x, y);
        let (symbol_name, name) = (Some(symbol.into()), Some(name.into()));
        self.call(AddOp {
            symbol_name,
            name,
            pos_x: Some(at.x),
            pos_y: Some(at.y),
            ..AddOp::default()
        });
    }

    #[track_caller]
    fn wire(&mut self, source: &str, target: &str, input: &str) {
        let target_input = Some(input.into());
        self.call(Connect {
            source_child_id: source.into(),
            target_child_id: target.into(),
            target_input,
            ..Connect::default()
        });
    }

    /// Adds an operator called `it` and shows it in the inspector.
    #[track_caller]
    fn inspect(&mut self, symbol: &str) {
        self.add(symbol, "it", 0.0, 0.0);
        self.call(Select { child_id: Some("it".into()), ..Select::default() });
    }

    fn graph(&self) -> &Symbol {
        self.editor.engine.session().unwrap().composition()
    }

    #[track_caller]
    fn child(&self, name: &str) -> &Child {
        self.graph().find_child(name).unwrap()
    }

    fn input(&self, child: &str, input: &str) -> &tiller_graph::InputDef {
        let world = self.editor.engine.session().unwrap().world();
        world
            .document
            .signature(world.library, self.child(child).symbol)
            .unwrap()
            .find_input(Some(input))
            .unwrap()
    }

    #[track_caller]
    fn value(&self, child: &str, input: &str) -> Value {
        self.child(child).value_at(self.input(child, input), self.editor.engine.clock().bars())
    }

    /// The names of what feeds an input.
    fn sources(&self, child: &str, input: &str) -> Vec<&str> {
        let sources =
            self.graph().sources(self.child(child).id, self.input(child, input).id).iter();
        sources
            .map(|source| self.graph().child(source.child).unwrap().name.as_deref().unwrap_or(""))
            .collect()
    }

    fn selection(&self) -> Vec<&str> {
        self.editor
            .engine
            .session()
            .unwrap()
            .selection()
            .map(|child| child.name.as_deref().unwrap_or(""))
            .collect()
    }

    fn state(&mut self) -> UiState {
        self.app.inspect(&mut self.editor.engine, &GetUiState::default()).unwrap()
    }

    fn sees(&mut self, name: &str) -> bool {
        self.state().widgets.iter().any(|widget| widget.name == name && widget.visible)
    }

    /// The widget of this name. A label counts only if nothing else has it.
    #[track_caller]
    fn widget(&mut self, name: &str) -> Widget {
        let widgets = self.state().widgets;
        let found = widgets
            .iter()
            .filter(|widget| widget.name == name && widget.visible)
            .min_by_key(|widget| widget.role == "label");
        found.cloned().unwrap_or_else(|| {
            panic!("no '{name}' among {:?}", widgets.iter().map(|it| &it.name).collect::<Vec<_>>())
        })
    }

    #[track_caller]
    fn rect(&mut self, name: &str) -> Rect {
        let rect = self.widget(name).rect;
        Rect::from_min_size(pos2(rect.x, rect.y), vec2(rect.width, rect.height))
    }

    #[track_caller]
    fn at(&mut self, name: &str) -> Pos2 {
        self.rect(name).center()
    }

    fn input_with(&mut self, change: impl FnOnce(&mut RawInput)) {
        let mut input =
            RawInput { screen_rect: Some(self.app.ctx.viewport_rect()), ..RawInput::default() };
        change(&mut input);
        self.app.update(&mut self.editor.engine, vec![input]);
    }

    fn send(&mut self, event: Event) {
        self.input_with(|input| input.events.push(event));
    }

    fn hold(&mut self, modifiers: Modifiers) {
        self.modifiers = modifiers;
        self.send(Event::ModifiersChanged(modifiers));
    }

    /// Presses a button at the first point, moves through the rest and lets go.
    fn stroke(&mut self, button: PointerButton, points: &[Pos2]) {
        let modifiers = self.modifiers;
        self.send(Event::PointerMoved(points[0]));
        self.send(Event::PointerButton { pos: points[0], button, pressed: true, modifiers });
        points[1..].iter().for_each(|&point| self.send(Event::PointerMoved(point)));
        self.send(Event::PointerButton {
            pos: points[points.len() - 1],
            button,
            pressed: false,
            modifiers,
        });
    }

    fn drag(&mut self, from: Pos2, to: Pos2) {
        self.stroke(PointerButton::Primary, &[from, from.lerp(to, 0.4), from.lerp(to, 0.8), to]);
    }

    #[track_caller]
    fn drag_by(&mut self, name: &str, by: Vec2) {
        let from = self.at(name);
        self.drag(from, from + by);
    }

    #[track_caller]
    fn drag_onto(&mut self, name: &str, target: &str) {
        let (from, to) = (self.at(name), self.at(target));
        self.drag(from, to);
    }

    #[track_caller]
    fn click(&mut self, name: &str) {
        let at = self.at(name);
        self.stroke(PointerButton::Primary, &[at]);
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) {
        for pressed in [true, false] {
            self.send(Event::Key { key, physical_key: None, pressed, repeat: false, modifiers });
        }
    }

    fn key(&mut self, key: Key) {
        self.press(Modifiers::NONE, key);
    }

    fn undo(&mut self) {
        self.press(Modifiers::COMMAND, Key::Z);
    }

    /// Types into whatever has the keyboard, then presses Enter.
    fn enter(&mut self, text: &str) {
        self.send(Event::Text(text.into()));
        self.key(Key::Enter);
    }
}
