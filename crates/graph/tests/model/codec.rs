//! Values as JSON.

use serde_json::{Value as Json, json};
use tiller_graph::*;

fn on_the_wire(input: &InputDef, json: Json) -> Json {
    let value = input.decode(&json).unwrap();
    for style in [Style::Wire, Style::Plain] {
        assert_eq!(input.decode(&input.encode_as(&value, style)), Ok(value.clone()));
    }
    input.encode(&value)
}

#[test]
fn every_accepted_form_reads_and_comes_back_as_tixl_writes_it() {
    let key = json!({"Time": 0.5, "Value": 2.0, "InInterpolation": "Smooth", "OutInterpolation": "Constant"});
    let old_key = json!({"Time": 0.5, "Value": 2, "InType": "Spline", "InEditMode": "Smooth", "OutType": "Constant"});
    let cases = [
        (Type::Float, json!(0.1), json!(0.1)),
        (Type::Float, json!("-Infinity"), json!("-Infinity")),
        (Type::Int, json!("12"), json!(12)),
        (Type::Bool, json!("True"), json!(true)),
        (Type::String, json!(null), json!("")),
        (Type::String, json!("[1]"), json!("[1]")),
        (Type::Vector2, json!([1, 2]), json!({"X": 1.0, "Y": 2.0})),
        (Type::Vector3, json!("1, 0, 0.5"), json!({"X": 1.0, "Y": 0.0, "Z": 0.5})),
        (Type::Vector4, json!("#ff330000"), json!({"X": 1.0, "Y": 0.2, "Z": 0.0, "W": 0.0})),
        (Type::Int2, json!({"Width": 4, "Height": 3, "X": 9}), json!({"X": 4, "Y": 3})),
        (Type::Matrix, json!(vec![2; 16]), json!(vec![2.0; 16])),
        (Type::StringList, json!(["a"]), json!({"Values": ["a"]})),
        (
            Type::Curve,
            json!({"Curve": {"PostCurve": "cycle", "Keys": [old_key]}}),
            json!({"Curve": {"PreCurve": "Constant", "PostCurve": "Cycle", "Keys": [key]}}),
        ),
        (
            Type::Gradient,
            json!({"Steps": [{"NormalizedPosition": 1, "Color": "#0000ff"}]}),
            json!({"Gradient": {"Interpolation": "Linear", "Steps": [{
                "Id": "00000000-0000-0000-0000-000000000001",
                "NormalizedPosition": 1.0,
                "Color": {"R": 0.0, "G": 0.0, "B": 1.0, "A": 1.0},
            }]}}),
        ),
    ];
    for (ty, sent, expected) in cases {
        assert_eq!(on_the_wire(&InputDef::new("In", ty), sent), expected, "{ty}");
    }
}

#[test]
fn enums_take_names_and_numbers() {
    let input = |by_name| InputDef {
        choices: Some(Choices { members: vec![("Front".into(), 2), ("Back".into(), 3)], by_name }),
        ..InputDef::new("Culling", Type::Int)
    };
    assert_eq!(on_the_wire(&input(true), json!(3)), "Back");
    assert_eq!(on_the_wire(&input(false), json!("back")), 3);
    assert_eq!(
        input(true).decode(&json!("Bak")).unwrap_err().problem,
        "'Bak' is not a choice; did you mean 'Back'?"
    );
    assert!(input(false).decode(&json!(7)).is_err());
    assert_eq!(input(false).decode_from(&json!(7), Origin::Tixl), Ok(Value::Int(7)));
}

#[test]
fn errors_name_the_field() {
    let cases = [
        (Type::Float, json!("1.5"), "In: expected a number, got \"1.5\""),
        (Type::Float, json!(1e40), "In: expected a number that fits"),
        (Type::Int, json!(1.5), "In: expected a whole number"),
        (Type::Vector3, json!({"X": 1, "Y": 2}), "In.Z: is missing"),
        (Type::Vector2, json!({"x": 1, "Y": 2}), "In: unknown key 'x'; did you mean 'X'?"),
        (Type::Vector4, json!([1, 2, 3]), "In: expected 4 numbers"),
        (Type::Vector4, json!("#ff00é"), "In: expected a colour"),
        (Type::FloatList, json!({"Values": [1, "a"]}), "In.Values[1]: expected a number"),
        (
            Type::Gradient,
            json!({"Steps": [{"NormalizedPosition": 0}]}),
            "In.Steps[0].Color: is missing",
        ),
        (Type::Texture, json!(1), "In: a Texture input holds no value"),
    ];
    for (ty, sent, start) in cases {
        let message = InputDef::new("In", ty).decode(&sent).unwrap_err().to_string();
        assert!(message.starts_with(start), "{message}");
    }
}
