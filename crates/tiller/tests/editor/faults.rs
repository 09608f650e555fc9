//! Faults that no request can cause, made by reaching into an editor in this process.

use std::time::Instant;

use serde::de::DeserializeOwned;
use serde_json::Value;
use tempfile::TempDir;
use tiller_engine::{Answer, Editor, Engine, Frontend, Log, Options, Result, built_in_operators};
use tiller_protocol::{
    Batch, ErrorCode, FocusGraphView, FocusedGraphView, GetGraphState, GetOutput, GetUiState,
    GraphView, Screenshot, SetGraphView, SetInput, UiState, Undo,
};

use crate::harness::json;

fn params<T: DeserializeOwned>(json: Value) -> T {
    serde_json::from_str(&json.to_string()).unwrap()
}

/// An editor that holds a blurred picture of a cube in `blur`, and the value 1 in `v`.
fn editor() -> (Editor, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let (library, projects, output_size) =
        (built_in_operators(), folder.path().to_owned(), [64, 36].into());
    let options = Options { library, projects, output_size, journal: true, real_time: false };
    let mut editor = Editor::new(options, &Log::default()).unwrap();
    editor.engine.open_at_start(None, true).unwrap();
    let chain =
        [("CubeMesh", "cube"), ("DrawMesh", "draw"), ("RenderTarget", "target"), ("Blur", "blur")];
    let mut requests = vec![
        json!({"method": "addOp", "symbolName": "Value", "name": "v", "inputs": {"Float": 1}}),
    ];
    requests.extend(
        chain.map(|(symbol, name)| json!({"method": "addOp", "symbolName": symbol, "name": name})),
    );
    requests.extend(chain.windows(2).map(
        |it| json!({"method": "connect", "sourceChildId": it[0].1, "targetChildId": it[1].1}),
    ));
    editor.engine.call::<Batch>(&params(json!({"requests": requests}))).unwrap();
    (editor, folder)
}

fn value(engine: &mut Engine) -> Value {
    engine.call::<GetOutput>(&params(json!({"childId": "v"}))).unwrap().value
}

struct Panicking;

impl Frontend for Panicking {
    fn turn(&mut self, _: &mut Engine) -> Option<Instant> {
        None
    }

    fn ui_state(&mut self, _: &mut Engine, _: GetUiState) -> Result<UiState> {
        panic!("on purpose")
    }

    fn graph_view(&mut self, _: &mut Engine) -> Result<GraphView> {
        panic!("on purpose")
    }

    fn set_graph_view(&mut self, _: &mut Engine, _: SetGraphView) -> Result<GraphView> {
        panic!("on purpose")
    }

    fn focus_graph_view(&mut self, _: &mut Engine, _: FocusGraphView) -> Result<FocusedGraphView> {
        panic!("on purpose")
    }

    fn capture(
        &mut self,
        engine: &mut Engine,
        _: Option<u32>,
        _: Option<u32>,
    ) -> Result<Answer<tiller_render::Picture>> {
        engine.in_background(|| panic!("on purpose"))
    }
}

#[test]
fn a_panic_becomes_an_error_and_rolls_the_edit_back() {
    let (Editor { mut engine, .. }, _folder) = editor();
    engine.set_frontend(Panicking);
    let before = engine.call(&GetGraphState::default()).unwrap();
    for last in [json!({"method": "getUiState"}), json!({"method": "screenshot", "target": "ui"})] {
        let batch: Batch = params(json!({"requests": [
            {"method": "setInput", "childId": "v", "inputName": "Float", "value": 2},
            {"method": "getOutput", "childId": "v"},
            {"method": "deleteOp", "childId": "cube"},
            last,
        ]}));
        let error = engine.call(&batch).unwrap_err();
        assert_eq!((error.code, error.index), (ErrorCode::InternalError, Some(3)));
        assert_eq!(
            (engine.call(&GetGraphState::default()).unwrap(), value(&mut engine)),
            (before.clone(), json!(1.0))
        );
    }
}

#[test]
fn a_lost_device_is_replaced_and_draws_the_same() {
    let (Editor { mut engine, .. }, _folder) = editor();
    let shot: Screenshot = params(json!({"childId": "blur"}));
    let before = engine.call(&shot).unwrap();
    assert!(before.stats.as_ref().unwrap().coverage > 0.1);
    engine.gpu().get().unwrap().device().destroy();
    assert_eq!(engine.call(&shot).unwrap(), before);
}

#[test]
fn a_gesture_is_one_undo_step() {
    let (Editor { mut engine, .. }, _folder) = editor();
    for drag in [[2, 3, 4], [5, 6, 7]] {
        engine.begin_gesture();
        for value in drag {
            engine
                .call::<SetInput>(&params(
                    json!({"childId": "v", "inputName": "Float", "value": value}),
                ))
                .unwrap();
        }
        engine.end_gesture();
    }
    for expected in [4.0, 1.0] {
        engine.call(&Undo {}).unwrap();
        assert_eq!(value(&mut engine), expected);
    }
    assert!(engine.activity().calls.is_empty() && engine.activity().changes.is_empty());
}

#[test]
fn with_no_adapter_the_editor_serves_and_says_what_to_install() {
    let mut editor =
        crate::harness::Editor::start_with(|launch| launch.env("WGPU_BACKEND", "noop"));
    editor.show_cube();
    assert_eq!(editor.output("cube")["faceCount"], 12);
    assert!(
        editor
            .fails("screenshot", json!({}), "SCREENSHOT_FAILED")
            .detail
            .contains("mesa-vulkan-drivers")
    );
    assert_eq!(editor.call("getMetrics", json!({}))["gpuMemory"], Value::Null);
}
