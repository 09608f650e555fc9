//! Cues against an engine embedded in the test: one with an operator that leaks, and one driven as the window does.

use std::path::Path;
use std::sync::{Arc, Mutex, mpsc};

use glam::UVec2;
use serde_json::json;
use tiller_bridge::Log;
use tiller_cue::{Runner, Target, report, select};
use tiller_engine::{Editor, Engine, Options, built_in_operators};
use tiller_eval::{Cx, Definition, Inputs, Library, OutputData, Statefulness};
use tiller_graph::Signature;
use tiller_protocol::{AddOp, OpenProject, SetInput, StartRecording, StopRecording, Undo};
use tiller_render::Texture;

fn editor(library: Library, projects: &Path) -> Editor {
    let output_size = UVec2::new(160, 90);
    let options = Options {
        library,
        projects: projects.into(),
        output_size,
        journal: false,
        real_time: false,
    };
    Editor::new(options, &Log::default()).unwrap()
}

/// Plays a cue on a fresh editor with these operators, and returns the report.
fn play(cue: &Path, library: Library) -> String {
    let projects = tempfile::tempdir().unwrap();
    let (started, address) = mpsc::channel();
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let mut editor = editor(library, projects.path());
            started.send((editor.listen(0).unwrap().port(), editor.engine.remote())).unwrap();
            editor.run().unwrap();
        });
        let (port, remote) = address.recv().unwrap();
        let outcomes = Runner::new(Target::Attached(port))
            .run(&select(&[cue.into()], &[], None).unwrap(), |_| {});
        remote.quit();
        report::cue_text(&outcomes[0], false)
    })
}

/// An operator that does its work, and forgets to free a texture each time.
struct Leaking {
    operator: Arc<dyn Definition>,
    never_freed: Mutex<Vec<Texture>>,
}

impl Definition for Leaking {
    fn signature(&self) -> &Signature {
        self.operator.signature()
    }

    fn eval(&self, inputs: &Inputs, cx: &mut Cx) -> tiller_eval::Result<OutputData> {
        let texture = Texture::new(cx.gpu()?, UVec2::splat(16), Texture::WORKING_FORMAT)?;
        self.never_freed.lock().unwrap().push(texture);
        self.operator.eval(inputs, cx)
    }

    fn statefulness(&self) -> Statefulness {
        self.operator.statefulness()
    }
}

#[test]
fn an_operator_that_leaks_turns_the_hello_cue_red() {
    let hello = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/hello.cue");
    let mut library = built_in_operators();
    let sound = play(&hello, library.clone());
    assert!(sound.starts_with("ok") && sound.contains("3 passed"), "{sound}");

    let operator = library.get(library.named("LoadGltfScene")[0]).unwrap().clone();
    library.insert(Arc::new(Leaking { operator, never_freed: Mutex::default() }));
    let leaky = play(&hello, library);
    assert!(
        leaky.contains("2 passed, 1 failed") && leaky.contains("the change in `resources.bytes`"),
        "{leaky}"
    );
}

#[test]
fn a_recorded_drag_is_brief_and_is_undone_whole() {
    let folder = tempfile::tempdir().unwrap();
    let cue = folder.path().join("drag.cue");
    let engine = &mut editor(built_in_operators(), folder.path()).engine;
    engine.call(&StartRecording { path: cue.to_str().unwrap().into() }).unwrap();
    engine.call(&OpenProject { name: Some("_Tests".into()), ..OpenProject::default() }).unwrap();
    let child = engine
        .call(&AddOp { symbol_name: Some("Add".into()), ..AddOp::default() })
        .unwrap()
        .child_id;
    let drag = |engine: &mut Engine, inputs: &[&str]| {
        engine.begin_gesture();
        for (input, value) in
            inputs.iter().flat_map(|input| (1..=20).map(move |value| (input, json!(value))))
        {
            let input_name = Some(input.to_string());
            engine
                .call(&SetInput {
                    child_id: child.to_string(),
                    input_name,
                    value,
                    ..SetInput::default()
                })
                .unwrap();
        }
        engine.end_gesture();
    };
    drag(engine, &["Input1"]);
    drag(engine, &["Input1", "Input2", "Input1"]);
    engine.call(&Undo {}).unwrap();
    engine.call(&StopRecording {}).unwrap();

    let text = std::fs::read_to_string(&cue).unwrap();
    assert_eq!(text.matches("setInput").count(), 4, "{text}");
    let replayed = play(&cue, built_in_operators());
    assert!(replayed.starts_with("ok") && replayed.contains("3 passed"), "{replayed}\n{text}");
}
