//! Evaluates a WGSL operator.

use glam::{DVec2, DVec4, IVec2, IVec3, UVec2};
use tiller_eval::{Cx, Data, Definition, Ids, Inputs, OutputData, Result, Slot};
use tiller_graph::{Signature, Type, Value};
use tiller_render::shader::Bindings;
use tiller_render::{Gpu, Points, RenderError, Texture, TextureDesc};

use super::declare::PRESENCE_PREFIX;
use super::settings::Settings;
use super::{Formula, Output, Quantity, Role, WgslOperator};
use crate::pass::{Wrap, curve_texture, gradient_texture, output_size, painted, premultiplied};
use crate::source::slots::numbers;

/// The texture of `#import image` that holds the first image times its alpha.
const PREMULTIPLIED: &str = "image_premultiplied";

impl Definition for WgslOperator {
    fn signature(&self) -> &Signature {
        &self.signature
    }

    fn eval(&self, inputs: &Inputs, cx: &mut Cx) -> Result<OutputData> {
        let gpu = cx.gpu()?;
        let (mut bindings, mut settings) = (Bindings::new(), self.settings);
        let mut starved = false;
        for (index, (role, input)) in self.roles.iter().zip(&self.signature.inputs).enumerate() {
            let data = match (role, input.ty) {
                (Role::Resource { optional: false }, Type::Texture) => {
                    inputs.get::<Texture>(index)?.into_data()
                }
                (Role::Resource { optional: false }, Type::Points) => {
                    let points: Points = inputs.get(index)?;
                    starved |= points.count() == 0;
                    points.into_data()
                }
                _ => inputs.data(index),
            };
            settings.set(role, &data);
            bindings = match role {
                Role::Resource { .. } => bind_resource(gpu, bindings, &input.name, input.ty, data)?,
                _ => bind_value(bindings, &input.name, role, &data),
            };
        }
        bindings = self.bind_sampling(settings, bindings);
        if self.reads_shared("time") {
            let bars = cx.time();
            bindings = bindings
                .value("time.seconds", cx.seconds(bars) as f32)
                .value("time.bars", bars as f32);
        }
        let result = match &self.output {
            Output::Image { size } => {
                let first =
                    (0..self.roles.len()).find_map(|index| Texture::from_data(&inputs.data(index)));
                if let Some(first) = first.as_ref().filter(|_| self.reads_shared(PREMULTIPLIED)) {
                    bindings = bindings.texture(PREMULTIPLIED, &premultiplied(gpu, first)?);
                }
                let mut pixels = output_size(settings.resolution, first.as_ref(), cx);
                if let Some(sides) = size {
                    let sides = sides.each_ref().map(|side| amount(side, inputs, pixels));
                    pixels = DVec2::from(sides).as_uvec2().max(UVec2::ONE);
                }
                let desc = TextureDesc::new(pixels, settings.format.format(gpu));
                painted(gpu, &self.shader, TextureDesc { mips: settings.mips, ..desc }, &bindings)?
                    .into_data()
            }
            Output::Points { count } => {
                if self.reads_shared("resolution") {
                    bindings = bindings.value("resolution", cx.resolution().as_vec2());
                }
                let count = if starved { 0 } else { amount(count, inputs, UVec2::ZERO) as u64 };
                self.points(gpu, count, bindings)?.into_data()
            }
        };
        Ok(OutputData::from([result]))
    }
}

impl WgslOperator {
    /// Makes the pipeline for the default inputs, which finds what only the device can find.
    pub fn warm_up(&self, gpu: &Gpu) -> Result<(), RenderError> {
        let (mut bindings, mut settings) = (Bindings::new(), self.settings);
        for (role, input) in self.roles.iter().zip(&self.signature.inputs) {
            let data = Data::from(input.default.clone());
            settings.set(role, &data);
            bindings = bind_value(bindings, &input.name, role, &data);
        }
        self.shader.warm_up(
            gpu,
            settings.format.format(gpu),
            &self.bind_sampling(settings, bindings),
        )
    }

    fn bind_sampling(&self, settings: Settings, bindings: Bindings) -> Bindings {
        let wrap = settings.wrap.unwrap_or(Wrap::Clamp);
        let own = self.shader.samplers().filter(|name| *name != "ramp_sampler");
        let bindings = own.fold(bindings, |bindings, name| {
            bindings.sampler(name.to_owned(), settings.filter.sampling(wrap))
        });
        wrap.bind(settings.filter, bindings)
    }

    /// Whether it reads the shared helpers' uniform of this name, and not an input of its own.
    fn reads_shared(&self, name: &str) -> bool {
        let is_own = |role: &Role| matches!(role, Role::Uniform { path, .. } if path.split('.').next() == Some(name));
        self.shader.uses(name) && !self.roles.iter().any(is_own)
    }

    fn points(&self, gpu: &Gpu, count: u64, bindings: Bindings) -> Result<Points, RenderError> {
        if count == 0 {
            return Points::with_data(gpu, &[]);
        }
        let points = Points::new(gpu, count)?;
        // The buffer is pooled. Built-in shaders write all of it; a user's must not see another operator's points.
        if self.signature.id != Ids::built_in(&self.signature.name).symbol {
            gpu.submit(|encoder| encoder.clear_buffer(points.buffer().raw(), 0, None))?;
        }
        let names = self.signature.outputs.iter().map(|output| output.name.clone());
        let bindings =
            names.fold(bindings, |bindings, name| bindings.buffer(name, points.buffer()));
        self.shader.dispatch(gpu, points.count(), &bindings)?;
        Ok(points)
    }
}

fn bind_value(bindings: Bindings, name: &str, role: &Role, data: &Data) -> Bindings {
    let Data::Value(value) = data else { return bindings };
    let least = |unsigned: bool| if unsigned { 0 } else { i32::MIN };
    match role {
        Role::Constant { unsigned } => {
            bindings.constant(name.to_owned(), parts(data).x.max(least(*unsigned).into()))
        }
        Role::Uniform { path, unsigned } => match (path.clone(), value) {
            (path, Value::Bool(value)) => bindings.value(path, u32::from(*value)),
            (path, Value::Int(value)) => bindings.value(path, least(*unsigned).max(*value)),
            (path, Value::Int2(value)) => {
                bindings.value(path, value.max(IVec2::splat(least(*unsigned))))
            }
            (path, Value::Int3(value)) => {
                bindings.value(path, value.max(IVec3::splat(least(*unsigned))))
            }
            (path, Value::Float(value)) => bindings.value(path, *value),
            (path, Value::Vector2(value)) => bindings.value(path, *value),
            (path, Value::Vector3(value)) => bindings.value(path, *value),
            (path, Value::Vector4(value)) => bindings.value(path, *value),
            (path, Value::Matrix(value)) => bindings.value(path, **value),
            _ => bindings,
        },
        _ => bindings,
    }
}

fn bind_resource(
    gpu: &Gpu,
    bindings: Bindings,
    name: &str,
    ty: Type,
    data: Data,
) -> Result<Bindings, RenderError> {
    let is_there =
        !data.is_none() && Points::from_data(&data).is_none_or(|points| points.count() > 0);
    let (bindings, name) =
        (bindings.constant(format!("{PRESENCE_PREFIX}{name}"), is_there), name.to_owned());
    Ok(match data {
        Data::Texture(texture) => bindings.texture(name, &texture),
        Data::Value(Value::Gradient(gradient)) => {
            bindings.texture(name, &gradient_texture(gpu, &gradient)?)
        }
        Data::Value(Value::Curve(curve)) => bindings.texture(name, &curve_texture(gpu, &curve)?),
        Data::Points(points) if is_there => bindings.buffer(name, points.buffer()),
        _ if ty == Type::Points => bindings.buffer(name, Points::with_data(gpu, &[])?.buffer()),
        _ => bindings,
    })
}

/// The formula's value, to the nearest whole number.
fn amount(formula: &Formula<Quantity>, inputs: &Inputs, size: UVec2) -> f64 {
    let quantity = |quantity: &Quantity| match *quantity {
        Quantity::Input { index, part } => parts(&inputs.data(index))[part],
        Quantity::Size { axis } => size[axis].into(),
    };
    formula.eval(&quantity).round()
}

/// The numbers of a value, or the count of some points.
fn parts(data: &Data) -> DVec4 {
    match data {
        Data::Points(points) => DVec4::splat(points.count().into()),
        Data::Value(value) => numbers(value),
        _ => DVec4::ZERO,
    }
}
