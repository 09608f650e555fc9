//! Points and meshes to and from Luau.

use glam::{Quat, Vec3, Vec4};
use mlua::{Lua, Table, Value as LuaValue};
use tiller_render::{Mesh, MeshData, Point, Vertex, limits};

use super::convert::{RGBA, Read, XYZW, field, four, list, number, parts, record, vector, whole};

pub fn points_to_lua(lua: &Lua, points: &[Point]) -> mlua::Result<LuaValue> {
    let list = lua.create_table()?;
    for point in points {
        list.raw_push(lua.create_table_from([
            ("position", vector(point.position)),
            ("orientation", four(lua, XYZW, point.orientation.into())?),
            ("color", four(lua, RGBA, point.color)?),
            ("scale", vector(point.scale)),
            ("f1", lua.pack(point.f1)?),
            ("f2", lua.pack(point.f2)?),
            ("separator", LuaValue::Boolean(point.is_separator())),
        ])?)?;
    }
    Ok(LuaValue::Table(list))
}

pub fn points(value: &LuaValue) -> Read<Vec<Point>> {
    list(value, limits::POINTS, point)
}

fn point(value: &LuaValue) -> Read<Point> {
    if let LuaValue::Vector(_) = value {
        return Ok(Point { position: parts(value, 3)?.truncate(), ..Point::DEFAULT });
    }
    let table =
        record(value, &["position", "orientation", "color", "scale", "f1", "f2", "separator"])?;
    let scale = optional(table, "scale", |scale| {
        number(scale).map(|all| Vec4::splat(all as f32)).or_else(|_| parts(scale, 3))
    })?;
    Ok(Point {
        position: optional(table, "position", |it| parts(it, 3))?.unwrap_or_default().truncate(),
        orientation: optional(table, "orientation", |it| parts(it, 4))?
            .map_or(Quat::IDENTITY, Quat::from_vec4),
        color: optional(table, "color", |it| parts(it, 4))?.unwrap_or(Vec4::ONE),
        scale: if table.raw_get("separator").unwrap_or(false) {
            Vec3::NAN
        } else {
            scale.unwrap_or(Vec4::ONE).truncate()
        },
        f1: optional(table, "f1", number)?.unwrap_or(1.0) as f32,
        f2: optional(table, "f2", number)?.unwrap_or(1.0) as f32,
    })
}

fn optional<T>(
    table: &Table,
    name: &str,
    read: impl FnOnce(&LuaValue) -> Read<T>,
) -> Read<Option<T>> {
    let value = table.raw_get::<LuaValue>(name).ok().filter(|value| !value.is_nil());
    field(name, value.as_ref().map(read).transpose())
}

pub fn mesh_to_lua(lua: &Lua, mesh: &MeshData) -> mlua::Result<LuaValue> {
    let column = |read: fn(&Vertex) -> Vec3| {
        lua.create_sequence_from(mesh.vertices.iter().map(|it| vector(read(it))))
    };
    lua.pack(lua.create_table_from([
        ("positions", column(|vertex| vertex.position)?),
        ("normals", column(|vertex| vertex.normal)?),
        ("uvs", column(|vertex| vertex.uv.extend(0.0))?),
        ("colors", column(|vertex| vertex.color)?),
        ("selections", lua.create_sequence_from(mesh.vertices.iter().map(|it| it.selection))?),
        (
            "indices",
            lua.create_sequence_from(mesh.triangles().iter().flatten().map(|index| index + 1))?,
        ),
    ])?)
}

pub fn mesh(value: &LuaValue) -> Read<Mesh> {
    let table = record(value, &["positions", "normals", "uvs", "colors", "selections", "indices"])?;
    let column = |name, width| {
        let read = |item: &LuaValue| match width {
            1 => number(item).map(|it| Vec4::splat(it as f32)),
            _ => parts(item, width),
        };
        optional(table, name, |it| list(it, limits::MESH_VERTICES, read))
    };
    let positions = column("positions", 3)?.ok_or("has no `positions`")?;
    let count = positions.len();
    let mut vertices: Vec<_> = positions
        .iter()
        .map(|it| Vertex { position: it.truncate(), ..Vertex::default() })
        .collect();
    let mut fill = |name, width, set: fn(&mut Vertex, Vec3)| match column(name, width)? {
        Some(values) if values.len() != count => {
            Err(format!("has {} `{name}` for {count} positions", values.len()))
        }
        Some(values) => {
            vertices
                .iter_mut()
                .zip(values)
                .for_each(|(vertex, value)| set(vertex, value.truncate()));
            Ok(true)
        }
        None => Ok(false),
    };
    let has_normals =
        fill("normals", 3, |vertex, normal| vertex.normal = normal.normalize_or(Vec3::Z))?;
    fill("uvs", 2, |vertex, uv| vertex.uv = uv.truncate())?;
    fill("colors", 3, |vertex, color| vertex.color = color)?;
    fill("selections", 1, |vertex, selection| vertex.selection = selection.x)?;

    let index = |item: &LuaValue| match whole(item)? {
        index if index >= 1 && index as usize <= count => Ok(index as u32 - 1),
        index => Err(format!("is {index}, but the positions run from 1 to {count}")),
    };
    let indices = optional(table, "indices", |it| list(it, 3 * limits::MESH_TRIANGLES, index))?;
    let indices = indices.unwrap_or_else(|| (0..count as u32).collect());
    if !indices.len().is_multiple_of(3) {
        return Err(format!("has {} corners, which is not three to a triangle", indices.len()));
    }
    let mut data = MeshData { vertices, indices, ..MeshData::default() };
    if !has_normals {
        data.compute_normals();
    }
    data.compute_tangents();
    Mesh::new(data).map_err(|error| format!("is refused: {error}"))
}
