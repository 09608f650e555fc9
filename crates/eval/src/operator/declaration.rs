use std::marker::PhantomData;

use tiller_graph::{InputDef, OutputDef, Signature, Usage, Value};

use crate::{
    Cx, Data, Definition, Ids, Input, Inputs, Operator, OutputData, Outputs, Result, Slot,
    Statefulness,
};

/// What `#[derive(Operator)]` read from a struct.
#[doc(hidden)]
pub struct Declaration {
    pub description: &'static str,
    pub inputs: Vec<InputDeclaration>,
    /// Names with their help.
    pub outputs: &'static [(&'static str, &'static str)],
    pub statefulness: Statefulness,
    pub time_clip: bool,
}

/// What `#[derive(Operator)]` read from a field.
#[doc(hidden)]
pub struct InputDeclaration {
    definition: InputDef,
    lazy: bool,
}

fn storable(value: impl Slot) -> Value {
    match value.into_data() {
        Data::Value(value) => value,
        _ => Value::None,
    }
}

impl InputDeclaration {
    pub fn new<T: Input>(name: &str, help: &str) -> Self {
        let definition = InputDef {
            multi: T::MULTI,
            default: T::Slot::zero().map_or(Value::None, storable),
            help: help.to_owned(),
            choices: T::Slot::choices(),
            ..InputDef::new(name, T::Slot::TYPE)
        };
        Self { definition, lazy: T::LAZY }
    }

    pub fn default<T: Input>(mut self, value: T::Slot) -> Self {
        self.definition.default = storable(value);
        self
    }

    pub fn range(mut self, min: f64, max: f64) -> Self {
        self.definition.range = Some((min as f32, max as f32));
        self
    }

    pub fn unit(mut self, unit: &str) -> Self {
        self.definition.unit = Some(unit.to_owned());
        self
    }

    pub fn usage(mut self, usage: Usage) -> Self {
        self.definition.usage = usage;
        self
    }
}

/// The [`Definition`] of an operator written in Rust.
pub(crate) struct Native<T> {
    signature: Signature,
    lazy: Vec<bool>,
    statefulness: Statefulness,
    operator: PhantomData<fn() -> T>,
}

impl<T: Operator> Native<T> {
    pub fn new(ids: Ids, category: &str) -> Self {
        let declaration = T::declare();
        Self {
            lazy: declaration.inputs.iter().map(|input| input.lazy).collect(),
            statefulness: declaration.statefulness,
            signature: declaration.into_signature(ids, T::NAME, category, T::Output::TYPES),
            operator: PhantomData,
        }
    }
}

impl Declaration {
    fn into_signature(
        self,
        ids: Ids,
        name: &str,
        category: &str,
        output_types: &[tiller_graph::Type],
    ) -> Signature {
        let inputs = self.inputs.into_iter().map(|input| input.definition);
        let outputs =
            self.outputs.iter().zip(output_types).enumerate().map(|(index, ((name, help), ty))| {
                OutputDef {
                    id: ids.output(name),
                    name: (*name).to_owned(),
                    ty: *ty,
                    help: (*help).to_owned(),
                    time_clip: self.time_clip && index == 0,
                }
            });
        Signature {
            id: ids.symbol,
            name: name.to_owned(),
            package: Ids::BUILT_IN_PACKAGE.to_owned(),
            category: category.to_owned(),
            description: self.description.to_owned(),
            inputs: inputs.map(|input| InputDef { id: ids.input(&input.name), ..input }).collect(),
            outputs: outputs.collect(),
        }
    }
}

impl<T: Operator> Definition for Native<T> {
    fn signature(&self) -> &Signature {
        &self.signature
    }

    fn eval(&self, inputs: &Inputs, cx: &mut Cx) -> Result<OutputData> {
        T::gather(inputs)?.eval(cx).map(Outputs::into_output_data)
    }

    fn is_lazy(&self, input: usize) -> bool {
        self.lazy.get(input).is_some_and(|lazy| *lazy)
    }

    fn statefulness(&self) -> Statefulness {
        self.statefulness
    }
}
