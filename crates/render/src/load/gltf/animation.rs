//! Animations.

use gltf::json;

use super::accessor::known;
use super::file::{File, get};
use crate::RenderError;
use crate::load::invalid;
use crate::model::{Channel, Clip};

pub(super) fn load(file: &File, source: &json::Animation) -> Result<Clip, RenderError> {
    let channels = source.channels.iter().map(|channel| {
        let sampler = get(&source.samplers, channel.sampler, "animation sampler")?;
        get(&file.root.nodes, channel.target.node, "node")?;
        let (node, property) =
            (channel.target.node.value(), known(&channel.target.path, "animated property")?);
        let interpolation = known(&sampler.interpolation, "interpolation")?;
        let (times, values) = (&file.floats(sampler.input)?.0, &file.floats(sampler.output)?.0);
        file.spend(times.len() + values.len(), size_of::<f32>())?;
        Channel::new(node, property, interpolation, times.clone(), values.clone())
            .ok_or_else(|| invalid("its keys and values do not match"))
    });
    Ok(Clip::new(source.name.clone().unwrap_or_default(), channels.collect::<Result<_, _>>()?))
}
