//! Reading the value of an output.

use std::path::PathBuf;

use glam::Vec3;
use serde_json::{Value as Json, json};
use tiller_eval::Data;
use tiller_graph::{Style, Value};
use tiller_protocol::{Error, GetOutput, OutputValue};
use tiller_render::{Bounds, Format, Gpu, Mesh, Point, Points, RenderError, Scene, Texture};

use super::id_or_name;
use crate::error::refused;
use crate::{Answer, Engine, Instance, Result, files};

const MAX_READ_POINTS: usize = 100_000;

pub fn get_output(engine: &mut Engine, request: GetOutput) -> Result<Answer<OutputValue>> {
    let session = engine.session().map_err(|error| Error::not_found(error.detail))?;
    let instance = session.locate(request.instance_path.as_deref(), request.child_id.as_deref())?;
    let instance = instance.unwrap_or(Instance::of(session.root()));
    let signature = instance.signature(session.world());
    let signature = signature
        .ok_or_else(|| Error::not_found("The outputs of that placeholder are not known."))?;
    let output = signature
        .find_output(id_or_name(&request.output_id, &request.output_name))
        .map_err(refused)?;
    let obj = request
        .dump_obj
        .as_deref()
        .map(|path| files::output_path("dumpObj", path, &["obj"]))
        .transpose()?;
    if request.read_count.is_some_and(|count| count > MAX_READ_POINTS) {
        return Err(Error::invalid_param(format!(
            "'readCount' is at most {MAX_READ_POINTS}; go on with 'readOffset'."
        )));
    }
    if request.update {
        tracing::debug!("Evaluating {}.{} on request.", signature.name, output.name);
    }
    let (output_id, value_type) = (output.id.0, output.ty.dotnet_name().to_owned());
    let mut look = engine.look_at(instance.output(output.id));
    engine.count_updates_afresh();
    let data = engine.paced(move |engine| engine.evaluate(&mut look))?;
    let described = engine.then(data, move |engine, data| describe(engine, data, &request, obj));
    described?
        .and_then(move |value| Ok(OutputValue { output_id, value_type: value_type.clone(), value }))
}

fn describe(
    engine: &Engine,
    data: Data,
    request: &GetOutput,
    obj: Option<PathBuf>,
) -> Result<Answer<Json>> {
    if obj.is_some() && !matches!(data, Data::Mesh(_)) {
        return Err(Error::invalid_param("'dumpObj' needs an output that gives a mesh."));
    }
    let wants_elements = request.read_count.or(request.read_offset).is_some();
    match data {
        Data::Points(points) => {
            describe_points(engine, engine.gpu.get().map_err(unread)?, &points, request)
        }
        _ if wants_elements => Err(Error::invalid_param(
            "'readCount' and 'readOffset' need an output that gives points.",
        )),
        Data::Value(value) => Ok(Answer::Now(describe_value(&value))),
        Data::Texture(texture) => Ok(Answer::Now(describe_texture(&texture))),
        Data::Mesh(mesh) => engine.in_background(move || describe_mesh(&mesh, obj)),
        Data::Scene(scene) => engine.in_background(move || Ok(describe_scene(&scene))),
        _ => Ok(Answer::Now(Json::Null)),
    }
}

fn unread(error: RenderError) -> Error {
    Error::internal(error.to_string())
}

fn reals<const N: usize>(numbers: [f32; N]) -> Json {
    numbers.iter().map(|number| describe_value(&Value::Float(*number))).collect()
}

/// Vectors and lists are plain arrays here, unlike in inputs.
fn describe_value(value: &Value) -> Json {
    value.to_json(Style::Plain)
}

fn describe_texture(texture: &Texture) -> Json {
    let desc = texture.desc();
    json!({
        "width": desc.size.x,
        "height": desc.size.y,
        "format": format_name(desc.format),
        "mipLevels": desc.levels(),
        "arraySize": 1,
        "sizeInBytes": desc.bytes(),
        "disposed": false,
    })
}

/// Direct3D's name, as TiXL gives it and as a `TextureFormat` input takes it.
fn format_name(format: Format) -> String {
    let name = match format {
        Format::Rgba8Unorm => "R8G8B8A8_UNorm",
        Format::Rgba16Float => "R16G16B16A16_Float",
        Format::Rgba32Float => "R32G32B32A32_Float",
        Format::Rg16Float => "R16G16_Float",
        Format::R8Unorm => "R8_UNorm",
        Format::R16Float => "R16_Float",
        Format::R32Float => "R32_Float",
        Format::Depth32Float => "D32_Float",
        other => return format!("{other:?}"),
    };
    name.to_owned()
}

fn corners(bounds: Option<Bounds>) -> [Json; 2] {
    bounds
        .map_or([Vec3::ZERO; 2], |bounds| [bounds.min, bounds.max])
        .map(|corner| reals(corner.to_array()))
}

fn describe_mesh(mesh: &Mesh, obj: Option<PathBuf>) -> Result<Json> {
    if let Some(path) = obj {
        let mut text = Vec::new();
        let written = mesh.write_obj(&mut text).and_then(|()| files::write(&path, &text));
        written.map_err(|error| Error::invalid_param(format!("'dumpObj': {error}.")))?;
    }
    let (summary, [min, max]) = (mesh.summary(), corners(mesh.bounds()));
    Ok(json!({
        "pointCount": mesh.data().vertices.len(),
        "faceCount": mesh.triangle_count(),
        "boundsMin": min,
        "boundsMax": max,
        "boundaryEdges": summary.open_edges,
        "nonManifoldEdges": summary.non_manifold_edges,
        "volume": summary.volume,
        "area": summary.area,
    }))
}

fn describe_scene(scene: &Scene) -> Json {
    let [min, max] = corners(scene.bounds());
    json!({
        "pointCount": scene.parts().iter().map(|part| part.mesh.data().vertices.len()).sum::<usize>(),
        "faceCount": scene.triangle_count(),
        "partCount": scene.parts().len(),
        "boundsMin": min,
        "boundsMax": max,
    })
}

fn describe_points(
    engine: &Engine,
    gpu: &Gpu,
    points: &Points,
    request: &GetOutput,
) -> Result<Answer<Json>> {
    let readback = points.read(gpu, 0..points.count()).map_err(unread)?;
    let first = request.read_offset.unwrap_or(0);
    let listed = request.read_count.or(request.read_offset.map(|_| 1));
    engine.in_background(move || {
        let points = readback.wait().map_err(unread)?;
        let live = || points.iter().filter(|point| !point.is_separator());
        let [min, max] = corners(Bounds::around(live().map(|point| point.position)));
        let mut summary = json!({
            "elementCount": points.len(),
            "liveCount": live().count(),
            "stride": Point::STRIDE,
            "sizeInBytes": points.len() as u64 * Point::STRIDE,
            "boundsMin": min,
            "boundsMax": max,
            "disposed": false,
        });
        if let Some(count) = listed {
            summary["elements"] =
                points.iter().enumerate().skip(first).take(count).map(describe_point).collect();
        }
        Ok(summary)
    })
}

fn describe_point((index, point): (usize, &Point)) -> Json {
    json!({
        "index": index,
        "position": reals(point.position.to_array()),
        "f1": describe_value(&Value::Float(point.f1)),
        "orientation": reals(point.orientation.to_array()),
        "color": reals(point.color.to_array()),
        "scale": reals(point.scale.to_array()),
        "f2": describe_value(&Value::Float(point.f2)),
    })
}
