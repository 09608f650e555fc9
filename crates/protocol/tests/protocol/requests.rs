//! Reading and writing lines.

use serde_json::{Value, json};
use tiller_protocol::*;

fn read<M: Method>(params: Value) -> Result<M, Error> {
    Request::parse(params.to_string().as_bytes())?.params()
}

#[track_caller]
fn refuses<M: Method + std::fmt::Debug>(params: Value, code: ErrorCode, words: &str) {
    let error = read::<M>(params).unwrap_err();
    assert!(error.code == code && error.detail.contains(words), "{error}");
}

#[test]
fn the_baseline_has_27_methods_and_no_name_is_used_twice() {
    assert_eq!(METHODS.iter().filter(|method| method.origin == Origin::Baseline).count(), 27);
    assert!(
        METHODS.iter().all(|method| std::ptr::eq(method, MethodInfo::find(method.name).unwrap()))
    );
}

#[test]
fn scalars_may_be_quoted_and_null_is_omitted() {
    let add: AddOp =
        read(json!({ "symbolName": "Blur \"é\"", "posX": "2.5", "posY": null, "inputs": null }))
            .unwrap();
    assert_eq!(
        add,
        AddOp { symbol_name: Some("Blur \"é\"".into()), pos_x: Some(2.5), ..AddOp::default() }
    );
    assert_eq!(read::<PumpFrames>(json!({ "count": 3.0 })).unwrap().frames(), 3);
    assert_eq!(read::<PumpFrames>(json!({ "count": -4 })).unwrap().frames(), 1);
    assert!(read::<Select>(json!({ "add": "True" })).unwrap().add);
    assert_eq!(
        read::<SetInput>(json!({ "childId": "a", "value": null })).unwrap().value,
        Value::Null
    );
    let key: SetKeyframe =
        read(json!({ "childId": "a", "value": 1, "interpolation": "SMOOTH" })).unwrap();
    assert_eq!(key.interpolation, Some(Interpolation::Smooth));
}

#[test]
fn errors_name_the_field_and_the_nearest_spelling() {
    use ErrorCode::{InvalidParam, MissingParam, NotFound};
    refuses::<AddOp>(
        json!({ "symbolname": "Add" }),
        InvalidParam,
        "'symbolname' is not a parameter. Did you mean 'symbolName'?",
    );
    refuses::<Ping>(json!({ "params": {} }), InvalidParam, "top level");
    refuses::<AddOp>(json!({ "posX": "left" }), InvalidParam, "'posX' must be a number");
    refuses::<AddOp>(json!({ "posX": 1e39 }), InvalidParam, "'posX'");
    refuses::<AddOp>(json!({ "inputs": [1] }), InvalidParam, "'inputs' must be an object");
    refuses::<SetTime>(
        json!({ "timeInSecs": "NaN" }),
        InvalidParam,
        "'timeInSecs' must be a finite number",
    );
    refuses::<PumpFrames>(json!({ "count": 1.5 }), InvalidParam, "whole number");
    refuses::<Screenshot>(json!({ "width": -1 }), InvalidParam, "'width' must be from 0 to");
    refuses::<Select>(
        json!({ "childIds": ["a", 2] }),
        InvalidParam,
        "'childIds[1]' must be a string",
    );
    refuses::<SetGraphView>(
        json!({ "area": { "minx": 0 } }),
        InvalidParam,
        "'area.minx' is not a parameter. Did you mean 'minX'?",
    );
    refuses::<SetAgentState>(json!({ "state": "Ready" }), InvalidParam, "Did you mean 'ready'?");
    refuses::<Reload>(json!({ "project": null }), MissingParam, "'project' is required");
    refuses::<SetInput>(json!({ "childId": "a" }), MissingParam, "'value'");
    refuses::<DeleteOp>(json!({}), NotFound, "'childId'");
    refuses::<Connect>(json!({ "sourceChildId": "a" }), NotFound, "'targetChildId'");
}

#[test]
fn a_line_must_be_one_object_within_the_limits() {
    let nested =
        |depth: usize| format!("{{\"a\":{}{}}}", "[".repeat(depth - 1), "]".repeat(depth - 1));
    let many = format!("{{\"a\":[{}0]}}", "0,".repeat(MAX_VALUES));
    for line in [
        b"[1]",
        b"{} {}".as_slice(),
        b"{\"a\":\"\xff\"}",
        nested(MAX_NESTING + 1).as_bytes(),
        many.as_bytes(),
    ] {
        assert_eq!(Request::parse(line).unwrap_err().code, ErrorCode::ParseError);
    }
    assert!(Request::parse(nested(MAX_NESTING).as_bytes()).is_ok());
    assert!(
        Request::parse(json!({ "a": format!("\\\"{}", "[".repeat(999)) }).to_string().as_bytes())
            .is_ok()
    );
}

#[test]
fn a_second_method_key_is_a_parameter() {
    let request = Request::parse(br#"{"method":"describe","method":"addOp"}"#).unwrap();
    assert_eq!(request.method(), Ok("describe"));
    assert_eq!(request.params::<Describe>().unwrap().name.unwrap(), "addOp");
}

#[test]
fn dispatch_spells_out_its_short_forms() {
    let id = "c160f925-0a66-4505-a569-cadd878dbb6f";
    let add = |args| -> AddOp {
        read::<Dispatch>(json!({ "action": "AddOp", "args": args }))
            .unwrap()
            .request()
            .unwrap()
            .params()
            .unwrap()
    };
    assert_eq!(add(json!({ "symbol": "Blur" })).symbol_name.unwrap(), "Blur");
    assert_eq!(add(json!({ "symbol": id })).symbol_id.unwrap(), id);
    assert_eq!(add(json!({ "composition": id })).composition_id.unwrap(), id);
    for action in ["AdOp", "Ping", "Dispatch"] {
        let error = Dispatch { action: action.into(), args: None }.request().unwrap_err();
        assert!(
            error.code == ErrorCode::UnknownAction && error.detail.contains("SetInput"),
            "{error}"
        );
    }
}

#[test]
fn wires_in_a_batch_go_last_unless_told_otherwise() {
    let wire = |index| json!({ "method": "connect", "sourceChildId": "a", "targetChildId": "b", "multiInputIndex": index });
    let batch: Batch = read(json!({ "requests": [wire(None), wire(Some(0)), 7] })).unwrap();
    let indices: Vec<_> = batch
        .steps()
        .map(|step| Some(step.ok()?.params::<Connect>().unwrap().multi_input_index))
        .collect();
    assert_eq!(indices, [Some(Some(-1)), Some(Some(0)), None]);
}

#[test]
fn a_written_request_is_one_line_without_nulls() {
    let step = serde_json::from_str("{\n\"method\": \"ping\"\n}").unwrap();
    let mut out = Vec::new();
    write_request(&mut out, "1", Batch::NAME, Batch { requests: vec![step], ..Batch::default() })
        .unwrap();
    write_request(&mut out, 2, Screenshot::NAME, Screenshot::default()).unwrap();
    assert!(write_request(&mut out, 3, "ping", [1]).is_err());
    let expected = r#"{"id":"1","method":"batch","requests":[{ "method": "ping" }]}
{"id":2,"method":"screenshot"}
"#;
    assert_eq!(String::from_utf8(out).unwrap(), expected);
}

#[test]
fn replies_have_tixls_keys_in_its_order() {
    let counters = Counters { frame: 1, playback_frame: 2, structure_version: 3 };
    let mut out = Vec::new();
    write_response(&mut out, Ok(&Edited::new(Empty {}, 7)), "[1]", counters);
    write_response::<()>(&mut out, Err(&Error::not_found("x").at_index(0)), "null", counters);
    let expected = r#"{"ok":true,"result":{"commandId":7},"id":[1],"frame":1,"playbackFrame":2,"structureVersion":3}
{"ok":false,"error":{"code":"NOT_FOUND","detail":"x","index":0},"id":null,"frame":1,"playbackFrame":2,"structureVersion":3}
"#;
    assert_eq!(String::from_utf8(out).unwrap(), expected);
}

#[test]
fn guids_are_read_in_every_dotnet_spelling() {
    let id = "c160f925-0a66-4505-a569-cadd878dbb6f";
    let literals =
        "{0xc160f925,0x0a66,0x4505,{0xa5,0x69,0xca,0xdd,0x87,0x8d,0xbb,0x6f}}".to_owned();
    for text in
        [id.to_uppercase(), id.replace('-', ""), format!("{{{id}}}"), format!("({id})"), literals]
    {
        assert_eq!(parse_guid(&text).unwrap().to_string(), id);
    }
    assert_eq!(parse_guid("blur"), None);
}

#[test]
fn floats_that_are_not_finite_survive() {
    let text =
        serde_json::to_string(&[Real(0.5), Real(f32::NEG_INFINITY), Real(f32::NAN)]).unwrap();
    assert_eq!(text, r#"[0.5,"-Infinity","NaN"]"#);
    let [half, low, nan]: [Real; 3] = serde_json::from_str(&text).unwrap();
    assert!(half.0 == 0.5 && low.0 == f32::NEG_INFINITY && nan.0.is_nan());
}
