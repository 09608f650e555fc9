//! The cache changes what evaluation costs, and never what it gives.

use fastrand::Rng;
use tiller_eval::{Change, Cx, Eval, Lazy, Moment, Operator, Result, Variable};
use tiller_graph::{ChildId, Source, SymbolId, Target, TimeClip, Value, WireIndex};

use crate::rig::{Rig, new_evaluator};

/// Adds its input to itself as it is under another context.
#[derive(Operator)]
#[output(Result, "The sum.")]
struct Twice {
    /// Pulled twice.
    value: Lazy<f32>,
    /// The other time, and the variable `f` there.
    #[input(default = 0.25)]
    other: f32,
}

impl Eval for Twice {
    type Output = f32;

    fn eval(self, cx: &mut Cx) -> Result<f32> {
        let other = vec![
            Change::Time(self.other.into()),
            Change::Variable("f".into(), Variable::Float(self.other)),
        ];
        Ok(cx.pull_all([(&self.value, vec![]), (&self.value, other)])?.into_iter().flatten().sum())
    }
}

fn rig() -> Rig {
    let mut rig = Rig::new();
    rig.library.add::<Twice>("test");
    rig
}

/// One edit of any kind, in any graph of the document. Many are refused, which must change nothing either.
fn random_edit(rig: &mut Rig, random: &mut Rng) -> Option<()> {
    let graphs: Vec<SymbolId> = rig.document.symbols().map(|graph| graph.id()).collect();
    let symbol = if random.bool() { rig.document.root() } else { *random.choice(&graphs)? };
    if random.u8(..5) == 0 {
        let names = ["Add", "Multiply", "Time", "GetFloatVar", "PickFloat", "Twice", "Value"];
        let operator = if random.u8(..5) == 0 {
            *random.choice(&graphs)?
        } else {
            rig.library.named(random.choice(names)?)[0]
        };
        return rig.edit(|edit, _| edit.add(symbol, operator, None)).ok().map(drop);
    }
    let graph = rig.document.symbol(symbol)?;
    let children: Vec<_> = graph.children().collect();
    let (from, to) = (random.choice(&children)?, random.choice(&children)?);
    let signature = |symbol| rig.document.signature(&rig.library, symbol);
    let source = match random.choice(&graph.signature.inputs).filter(|_| random.u8(..4) == 0) {
        Some(input) => Source { child: ChildId::PARENT, slot: input.id },
        None => {
            Source { child: from.id, slot: random.choice(&signature(from.symbol)?.outputs)?.id }
        }
    };
    let input = random.choice(&signature(to.symbol)?.inputs)?;
    let own_output = random
        .choice(&graph.signature.outputs)
        .map(|output| Target { child: ChildId::PARENT, slot: output.id });
    let (other, child, target) = (from.id, to.id, Target { child: to.id, slot: input.id });
    let value = Value::from_components(input.ty, &[random.u8(..4).into()])?;
    let clip = TimeClip { start: 0.0, end: 1.5, source_start: 3.0, source_end: 4.0, layer: 0 };

    let outcome = match random.u8(..20) {
        0..=5 => rig.edit(|edit, _| edit.connect(symbol, source, target, WireIndex::Last)),
        6 => rig.edit(|edit, _| {
            edit.connect(symbol, source, own_output.unwrap_or(target), WireIndex::Last)
        }),
        7..=9 => rig.edit(|edit, _| edit.set_input(symbol, target, value, 0.0)),
        10 => rig
            .edit(|edit, _| edit.set_keyframe(symbol, target, random.u8(..3).into(), &value, None)),
        11 => rig.edit(|edit, _| edit.disconnect(symbol, target, None).map(drop)),
        12 => rig.edit(|edit, _| edit.delete(symbol, child)),
        13 => rig.edit(|edit, _| edit.set_bypassed(symbol, child, random.bool())),
        14 => rig.edit(|edit, _| edit.set_disabled(symbol, child, random.bool())),
        15 => rig.edit(|edit, _| {
            edit.combine(symbol, &[child, other], &format!("Graph{}", random.u32(..))).map(drop)
        }),
        16 => rig.edit(|edit, _| edit.set_bpm(random.u8(60..).into())),
        17 => rig.edit(|edit, _| edit.set_clip(symbol, child, Some(clip))),
        18 => rig.history.undo(&mut rig.document).map(drop),
        _ => rig.history.redo(&mut rig.document).map(drop),
    };
    rig.invalidate();
    outcome.ok()
}

#[test]
fn cached_evaluation_equals_evaluation_from_scratch() {
    for seed in 0..40 {
        let (mut rig, mut random) = (rig(), Rng::with_seed(seed));
        for step in 0..250 {
            random_edit(&mut rig, &mut random);
            rig.moment = Moment::without_history(random.choice([0.0, 0.0, 0.25, 2.0]).unwrap());
            let children = rig.document.root_symbol().children().map(|child| child.id);
            let looked_at: Vec<_> = children
                .filter(|child| random.bool() && !rig.signature(*child).outputs.is_empty())
                .collect();
            let look = |rig: &mut Rig| {
                format!("{:?}", looked_at.iter().map(|child| rig.value(*child)).collect::<Vec<_>>())
            };

            let cached = look(&mut rig);
            let warm = std::mem::replace(&mut rig.evaluator, new_evaluator());
            assert_eq!(cached, look(&mut rig), "seed {seed}, step {step}");
            rig.evaluator = warm;
        }
    }
}

#[test]
fn one_operator_gives_two_answers_under_two_contexts() {
    let mut rig = rig();
    let time = rig.add("Time", &[]);
    let twice = rig.then(time, "Twice", "Value", &[("Other", "10")]);
    rig.moment = Moment::without_history(1.0);
    assert_eq!(rig.value(twice), Some(Value::Float(11.0)));
}

#[test]
fn an_edit_costs_what_it_dirtied_and_an_idle_frame_nothing() {
    let mut rig = rig();
    let first = rig.add("Value", &[]);
    let chain = (0..30_000)
        .fold(first, |previous, _| rig.then(previous, "Add", "Input1", &[("Input2", "1")]));
    let last = rig.then(chain, "Add", "Input1", &[]);
    assert_eq!((rig.value(last), rig.take_updates()), (Some(Value::Float(30_000.0)), 30_002));

    rig.step_to(1.0);
    assert_eq!((rig.value(last), rig.take_updates()), (Some(Value::Float(30_000.0)), 0));
    rig.set(last, "Input2", Value::Float(5.0));
    assert_eq!((rig.value(last), rig.take_updates()), (Some(Value::Float(30_005.0)), 1));
    rig.set(first, "Float", Value::Float(1.0));
    assert_eq!(rig.value(last), Some(Value::Float(30_006.0)));
}

#[test]
fn nested_loops_stop_at_the_limit_with_a_status() {
    let mut rig = rig();
    let count = rig.add("GetIntVar", &[]);
    let innermost = rig.add("Loop", &[("Count", "100000")]);
    let switch = rig.then(innermost, "Switch", "Commands", &[]);
    rig.wire(count, switch, "Index");
    let outer = rig.then(switch, "Loop", "Command", &[("Count", "100000")]);
    let reads_index = rig.then(count, "Switch", "Index", &[]);
    rig.wire(reads_index, innermost, "Command");
    rig.set(innermost, "IndexVariable", Value::String("j".into()));

    rig.pull(rig.output(outer, 0));
    let status = rig.evaluator.status(rig.document.root(), innermost).unwrap();
    assert!(status.message.contains("more than 1000000"), "{status:?}");
}
