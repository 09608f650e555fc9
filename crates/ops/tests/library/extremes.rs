//! Absurd values give a result or a status, never a crash or an unbounded allocation.

use tiller_eval::StatusCode;
use tiller_graph::{InputDef, Type, Value};

use crate::rig::{GPU, operators};
use crate::specimen::{Setting, Specimen};

const MAX_GPU_BYTES: u64 = 1 << 30;

fn extreme_values(input: &InputDef) -> Vec<Value> {
    let numbers: &[f64] = match input.ty {
        Type::Int | Type::Int2 | Type::Int3 if input.choices.is_none() => {
            &[0.0, -1.0, 1e9, i32::MIN as f64]
        }
        Type::Float | Type::Vector2 | Type::Vector3 | Type::Vector4 => &[0.0, -1.0, 1e9, f64::NAN],
        _ => &[],
    };
    let parts = input.default.components().len();
    numbers
        .iter()
        .filter_map(|number| Value::from_components(input.ty, &vec![*number; parts]))
        .collect()
}

#[test]
fn extreme_values_give_a_result_or_a_status() {
    let gpu = GPU.get().unwrap();
    for operator in operators() {
        let mut specimen =
            Specimen::new(operator, &vec![Setting::Usual; operator.inputs.len()], false);
        for input in &operator.inputs {
            for value in extreme_values(input) {
                let case = format!("{}.{} = {value:?}", operator.name, input.name);
                let rig = &mut specimen.rig;
                // Set directly, because a wire can bring what an edit would refuse.
                let set = tiller_graph::Change::Value(input.id, Some(value));
                let undo = rig
                    .document
                    .apply(tiller_graph::Edit::Change(rig.document.root(), specimen.child, set))
                    .unwrap();
                rig.invalidate();
                specimen.fingerprint();

                let rig = &mut specimen.rig;
                let statuses = rig.evaluator.instances().filter_map(|instance| instance.status());
                let faults: Vec<_> =
                    statuses.filter(|status| status.code == StatusCode::Internal).collect();
                assert!(faults.is_empty(), "{case}: {faults:?}");
                assert!(gpu.health().is_ok(), "{case}: the device is lost");
                assert!(gpu.resources().bytes < MAX_GPU_BYTES, "{case}: {:?}", gpu.resources());
                rig.document.apply(undo).unwrap();
            }
        }
    }
}
