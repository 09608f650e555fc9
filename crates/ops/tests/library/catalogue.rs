//! Our operators under TiXL's names.

use tiller_eval::Ids;
use tiller_graph::Type;

use crate::rig::operators;

#[test]
fn slots_keep_tixls_names_and_order() {
    for operator in operators() {
        let ids = Ids::built_in(&operator.name);
        let outputs: Vec<_> = operator.outputs.iter().map(|output| output.id).collect();
        let tixl_outputs: Vec<_> = ids.tixl_outputs().map(|(_, id)| id).collect();
        assert!(outputs.starts_with(&tixl_outputs), "{} has other outputs", operator.name);

        let (kept, left_out): (Vec<_>, Vec<_>) =
            ids.tixl_inputs().partition(|(_, id)| operator.input(*id).is_some());
        let in_order = kept.iter().zip(&operator.inputs).all(|((_, id), input)| *id == input.id);
        assert!(in_order, "{} has its inputs in another order", operator.name);
        let allowed = ((kept.len() + left_out.len()) / 4).max(1);
        assert!(left_out.len() <= allowed, "{} leaves out {left_out:?}", operator.name);
    }
}

#[test]
fn every_operator_and_slot_has_help() {
    for operator in operators() {
        let inputs = operator.inputs.iter().map(|input| (&input.name, &input.help));
        let outputs = operator.outputs.iter().map(|output| (&output.name, &output.help));
        for (name, help) in inputs.chain(outputs).chain([(&operator.name, &operator.description)]) {
            assert!(!help.is_empty(), "{name} of {} has no help", operator.name);
        }
    }
}

#[test]
fn help_agrees_with_the_rest_of_a_declaration() {
    let mut wrong = Vec::new();
    for operator in operators() {
        let has_image = operator.inputs.iter().any(|input| input.ty == Type::Texture);
        for input in &operator.inputs {
            let (help, parts) = (input.help.to_lowercase(), input.default.components());
            let faults = [
                (
                    "does not explain a default outside its widget",
                    !help.contains("default")
                        && input.range.is_some_and(|(min, max)| {
                            parts.iter().any(|part| !(min..=max).contains(&(*part as f32)))
                        }),
                ),
                (
                    "repeats its unit",
                    input.unit.as_ref().is_some_and(|unit| help.contains(&format!("in {unit}"))),
                ),
                ("names an image that it lacks", !has_image && help.contains("input image")),
            ];
            let faults = faults.iter().filter(|fault| fault.1);
            wrong.extend(faults.map(|it| format!("{}.{} {}", operator.name, input.name, it.0)));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
