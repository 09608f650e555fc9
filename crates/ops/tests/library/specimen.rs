//! One operator with samples wired in, and a fingerprint of all that it gives.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use tiller_eval::{Cx, Data, Definition, Inputs, Moment, OutputData, Result, World};
use tiller_graph::{ChildId, InputDef, OutputDef, Signature, Source, SymbolId, Type, Value};
use tiller_render::{Capture, RenderError, Subject};

use crate::rig::{GPU, RESOLUTION, Rig};
use crate::samples;

const START_BARS: f64 = 0.37;
const FRAME_BARS: f64 = 0.11;
const FRAMES_WITH_STATE: u32 = 6;

/// What an input is given.
#[derive(Clone, Debug)]
pub enum Setting {
    /// Its default, or the first sample.
    Usual,
    Value(Value),
    /// Keyframes from one value to another within the frames that are looked at.
    Moving(Value, Value),
    Sample(i32),
}

/// Passes a value on, after commands that set variables for it.
struct UnderVariables(Signature);

impl Definition for UnderVariables {
    fn signature(&self) -> &Signature {
        &self.0
    }

    fn eval(&self, inputs: &Inputs, _: &mut Cx) -> Result<OutputData> {
        Ok([inputs.data(1)].into())
    }
}

pub struct Specimen {
    pub rig: Rig,
    pub child: ChildId,
    views: Vec<Source>,
}

impl Specimen {
    /// `settings` has one entry for each input. A specimen that is `surrounded` is drawn among other things.
    pub fn new(operator: &Signature, settings: &[Setting], surrounded: bool) -> Self {
        let mut rig = Rig::new();
        samples::register(&mut rig);
        let child = add_with_fixed_id(&mut rig, operator);
        for (index, (input, setting)) in operator.inputs.iter().zip(settings).enumerate() {
            give(&mut rig, child, input, setting, index as i32);
        }
        let outputs = operator.outputs.iter().enumerate();
        let views = outputs
            .map(|(index, output)| view(&mut rig, child, index, output.ty, surrounded))
            .collect();
        Self { rig, child, views }
    }

    /// A hash of every output, over a few frames if there is state.
    pub fn fingerprint(&mut self) -> u64 {
        let rig = &mut self.rig;
        let stage = rig.stage();
        let has_state = rig
            .evaluator
            .has_state(World { document: &rig.document, library: &rig.library }, &stage);
        let mut hasher = DefaultHasher::new();
        rig.moment = Moment::without_history(START_BARS);
        for frame in 0..if has_state { FRAMES_WITH_STATE } else { 1 } {
            rig.step_to(START_BARS + f64::from(frame) * FRAME_BARS);
            for view in &self.views {
                // A refusal is an outcome like any other.
                bytes_of(rig.pull(*view)).ok().hash(&mut hasher);
            }
        }
        hasher.finish()
    }
}

/// Seeds can come from an operator's id, and must not pass for the effect of an input.
fn add_with_fixed_id(rig: &mut Rig, operator: &Signature) -> ChildId {
    let child = tiller_graph::Child::new(ChildId::named("specimen"), operator.id);
    rig.document.apply(tiller_graph::Edit::AddChild(rig.document.root(), Box::new(child))).unwrap();
    rig.invalidate();
    ChildId::named("specimen")
}

fn give(rig: &mut Rig, child: ChildId, input: &InputDef, setting: &Setting, index: i32) {
    match setting {
        Setting::Value(value) => rig.set(child, &input.name, value.clone()),
        Setting::Moving(from, to) => {
            rig.key(child, &input.name, START_BARS - 0.01, from);
            rig.key(child, &input.name, START_BARS + 2.0 * FRAME_BARS, to);
        }
        Setting::Usual | Setting::Sample(_) => {
            let first =
                if let Setting::Sample(variant) = setting { index + variant } else { index };
            for variant in first..first + if input.multi { 3 } else { 1 } {
                let source = samples::source_for(rig, input, variant % 10)
                    .or_else(|| constant_for(rig, input, variant));
                source.into_iter().for_each(|source| rig.connect(source, child, &input.name));
            }
        }
    }
}

/// A multi-input of plain values needs wires too.
fn constant_for(rig: &mut Rig, input: &InputDef, variant: i32) -> Option<Source> {
    let child = match input.ty {
        Type::Float if input.multi => rig.add("Value", &[("Float", &variant.to_string())]),
        Type::String if input.multi => {
            rig.add("String", &[("InputString", &format!("\"text {variant}\""))])
        }
        _ => return None,
    };
    Some(rig.output(child, 0))
}

fn view(rig: &mut Rig, child: ChildId, output: usize, ty: Type, surrounded: bool) -> Source {
    let mut source = rig.output(child, output);
    if let Some((viewer, input)) = samples::viewer_for(ty) {
        let viewer = rig.add(viewer, &[]);
        rig.connect(source, viewer, input);
        if let Some(emitter) =
            rig.signature(viewer).inputs.iter().find(|input| input.ty == Type::Points).cloned()
        {
            give(rig, viewer, &emitter, &Setting::Usual, 0);
        }
        source = rig.output(viewer, 0);
    } else if ty == Type::Command && surrounded {
        let wrapped = rig.add("Execute", &[]);
        rig.connect(source, wrapped, "Command");
        let after = samples::scene(rig, 7);
        let after = rig.then(
            after,
            "Transform",
            "Command",
            &[("UniformScale", "0.3"), ("Translation", "[-1, 0.5, 0]")],
        );
        rig.wire(after, wrapped, "Command");
        let whole = samples::surround(rig, wrapped);
        source = rig.output(whole, 0);
    }
    under_variables(rig, source)
}

fn under_variables(rig: &mut Rig, source: Source) -> Source {
    let ty = rig.signature(source.child).output(source.slot).unwrap().ty;
    let name = format!("UnderVariables{ty:?}");
    let setup = InputDef { multi: true, ..InputDef::new("Setup", Type::Command) };
    let (inputs, outputs) =
        (vec![setup, InputDef::new("Value", ty)], vec![OutputDef::new("Value", ty)]);
    rig.library.insert(Arc::new(UnderVariables(Signature {
        inputs,
        outputs,
        ..Signature::new(SymbolId::named(&name), &name)
    })));

    let child = rig.add(&name, &[]);
    for (variable, value) in
        [("\"SpeedFactorA\"", "1.3"), ("\"SpeedFactorB\"", "2.9"), ("\"f\"", "0.5")]
    {
        let set = rig.add("SetFloatVar", &[("VariableName", variable), ("FloatValue", value)]);
        rig.wire(set, child, "Setup");
    }
    let set = rig.add("SetIntVar", &[("Value", "1")]);
    rig.wire(set, child, "Setup");
    rig.connect(source, child, "Value");
    rig.output(child, 0)
}

fn bytes_of(data: Data) -> Result<Vec<u8>, RenderError> {
    let picture = |size, subject| {
        let picture =
            Capture { exact: true, ..Capture::new(size) }.start(GPU.get()?, &subject)?.wait()?;
        let pixels = (0..size.y)
            .flat_map(|y| (0..size.x).map(move |x| (x, y)))
            .filter_map(|at| picture.pixel(at.into()));
        Ok::<_, RenderError>(bytemuck::cast_slice(&pixels.collect::<Vec<_>>()).to_vec())
    };
    Ok(match data {
        Data::Value(value) => format!("{value:?}").into_bytes(),
        Data::Command(command) => picture(RESOLUTION, Subject::Command(command))?,
        Data::Scene(scene) => picture(RESOLUTION, Subject::Scene(scene))?,
        Data::Texture(texture) => {
            let description = format!("{:?}", texture.desc()).into_bytes();
            [description, picture(texture.size().min(RESOLUTION * 4), Subject::Texture(texture))?]
                .concat()
        }
        Data::Mesh(mesh) => [
            bytemuck::cast_slice(&mesh.data().vertices),
            bytemuck::cast_slice::<_, u8>(&mesh.data().indices),
        ]
        .concat(),
        Data::Points(points) => {
            let first = points.read(GPU.get()?, 0..4096)?.wait()?;
            [&points.count().to_le_bytes(), bytemuck::cast_slice(&first)].concat()
        }
        Data::None | Data::Material(_) | Data::Camera(_) | Data::Object(_) => Vec::new(),
    })
}
