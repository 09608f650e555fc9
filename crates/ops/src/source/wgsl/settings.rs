//! How a shader is run: the annotations in its header that say so, and the stock inputs that they add.

use glam::IVec2;
use tiller_eval::{Data, Slot};
use tiller_graph::{InputDef, Type, Value};

use super::Role;
use super::declare::Declarer;
use crate::pass::{Filter, PixelFormat, Wrap};
use crate::source::doc::{Annotation, Doc, Parsed};
use crate::source::slots::default_value;

/// How the shader is run, as opposed to what it reads.
#[derive(Clone, Copy, Default)]
pub(super) struct Settings {
    pub resolution: IVec2,
    pub mips: bool,
    pub format: PixelFormat,
    pub wrap: Option<Wrap>,
    pub filter: Filter,
}

impl Settings {
    /// A number that is no member of its enum gives the default.
    pub fn set(&mut self, role: &Role, data: &Data) {
        match role {
            Role::Resolution => self.resolution = Slot::from_data(data).unwrap_or_default(),
            Role::Mips => self.mips = Slot::from_data(data).unwrap_or_default(),
            Role::Format => self.format = Slot::from_data(data).unwrap_or_default(),
            Role::Filter => self.filter = Slot::from_data(data).unwrap_or_default(),
            Role::Wrap { first } => {
                self.wrap = i32::from_data(data).and_then(|number| {
                    Slot::from_data(&number.saturating_add(1 - first).into_data())
                });
            }
            Role::Uniform { .. } | Role::Constant { .. } | Role::Resource { .. } => {}
        }
    }
}

impl Declarer<'_> {
    pub(super) fn sampling_settings(&mut self, header: &mut Doc) -> Parsed<()> {
        if let Some(wrap) = header.take("wrap") {
            let mut input = choice::<Wrap>("What lies beyond the image's edges.");
            // Some of TiXL's operators store the mode as its position in the list.
            let from_zero = header.flag("numbered")?;
            if let Some(choices) = input.choices.as_mut().filter(|_| from_zero) {
                choices.members.iter_mut().for_each(|member| member.1 -= 1);
                choices.by_name = false;
            }
            self.setting(header, wrap, input, Role::Wrap { first: i32::from(!from_zero) })?;
        }
        if let Some(filter) = header.take("filter") {
            self.setting(
                header,
                filter,
                choice::<Filter>("How the image is read between its pixels."),
                Role::Filter,
            )?;
        }
        Ok(())
    }

    pub(super) fn image_settings(&mut self, header: &mut Doc) -> Parsed<()> {
        if let Some(resolution) = header.take("resolution") {
            let size =
                if resolution.text.is_empty() { IVec2::ZERO } else { resolution.numbers()?.into() };
            let input =
                InputDef { default: Value::Int2(size), ..InputDef::new("Resolution", Type::Int2) };
            let input = InputDef {
                help: self.resolution_help().to_owned(),
                unit: Some("pixels".to_owned()),
                ..input
            };
            self.add(input, Role::Resolution, header.place)?;
        }
        if let Some(mips) = header.take("mips") {
            let help =
                "Also make smaller copies, so that the picture stays smooth when it is shrunk."
                    .to_owned();
            self.setting(
                header,
                mips,
                InputDef { help, ..InputDef::new("", Type::Bool) },
                Role::Mips,
            )?;
        }
        if let Some(format) = header.take("format") {
            self.setting(
                header,
                format,
                choice::<PixelFormat>("How the pixels are stored."),
                Role::Format,
            )?;
        }
        Ok(())
    }

    /// What `output_size` does with the images that this operator has.
    fn resolution_help(&self) -> &'static str {
        let inputs = self.slots.signature.inputs.iter().zip(&self.roles);
        let mut images = inputs.filter(|(input, _)| input.ty == Type::Texture).peekable();
        if images.peek().is_none() {
            "The size. Zero or negative follows the output."
        } else if images.all(|(_, role)| matches!(role, Role::Resource { optional: true })) {
            "The size. Zero follows the input image, or the output if there is none; negative follows the output."
        } else {
            "The size. Zero follows the input image; negative follows the output."
        }
    }

    /// `@setting(value)` fixes a setting, `@setting(Name = value)` makes it an input, and
    /// `@setting(Name = value, "Help.")` gives that other help.
    fn setting(
        &mut self,
        header: &Doc,
        annotation: Annotation,
        input: InputDef,
        role: Role,
    ) -> Parsed<()> {
        let (text, help) = match annotation.arguments()[..] {
            [text, help] if text.contains('=') => {
                let help = serde_json::from_str(help);
                (text, help.map_err(|_| annotation.error("takes its help in double quotes"))?)
            }
            _ => (annotation.text, input.help.clone()),
        };
        let (name, text) = text.split_once('=').unwrap_or(("", text));
        let default = default_value(&input, annotation.with_text(text.trim()))?;
        if name.is_empty() {
            self.settings.set(&role, &Data::Value(default));
            return Ok(());
        }
        self.add(
            InputDef { name: name.trim().to_owned(), default, help, ..input },
            role,
            header.place,
        )
    }
}

fn choice<T: Slot>(help: &str) -> InputDef {
    InputDef { choices: T::choices(), help: help.to_owned(), ..InputDef::new("", Type::Int) }
}
