//! Our operators under TiXL's names.

use tiller_eval::Ids;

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
