//! Points and meshes to and from Luau.

use glam::{Quat, Vec3, Vec4};
use mlua::{Lua, Value as LuaValue};
use tiller_render::{Mesh, MeshData, Point, Vertex, limits};

use super::convert::{
    RGBA, Read, XYZW, field, four, list, number, parts, read_fields, vector, whole,
};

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
    let [position, orientation, color, scale, f1, f2, separator] =
        fields(value, ["position", "orientation", "color", "scale", "f1", "f2", "separator"])?;
    let scale = scale.read(|scale| match scale {
        LuaValue::Vector(_) | LuaValue::Table(_) => parts(scale, 3),
        _ => number(scale).map(|all| Vec4::splat(all as f32)),
    })?;
    Ok(Point {
        position: position.read(|it| parts(it, 3))?.unwrap_or_default().truncate(),
        orientation: orientation.read(|it| parts(it, 4))?.map_or(Quat::IDENTITY, Quat::from_vec4),
        color: color.read(|it| parts(it, 4))?.unwrap_or(Vec4::ONE),
        scale: match separator.value {
            LuaValue::Nil | LuaValue::Boolean(false) => scale.unwrap_or(Vec4::ONE).truncate(),
            _ => Vec3::NAN,
        },
        f1: f1.read(number)?.unwrap_or(1.0) as f32,
        f2: f2.read(number)?.unwrap_or(1.0) as f32,
    })
}

/// A field of a table, which may be absent.
struct Field {
    name: &'static str,
    value: LuaValue,
}

impl Field {
    fn read<T>(&self, read: impl FnOnce(&LuaValue) -> Read<T>) -> Read<Option<T>> {
        field(self.name, Some(&self.value).filter(|value| !value.is_nil()).map(read).transpose())
    }
}

fn fields<const N: usize>(table: &LuaValue, names: [&'static str; N]) -> Read<[Field; N]> {
    let mut values = [const { LuaValue::Nil }; N];
    read_fields(table, &names, &mut values)?;
    Ok(std::array::from_fn(|at| Field { name: names[at], value: std::mem::take(&mut values[at]) }))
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
    let [positions, normals, uvs, colors, selections, indices] =
        fields(value, ["positions", "normals", "uvs", "colors", "selections", "indices"])?;
    let column = |field: &Field, width| {
        let read = |item: &LuaValue| match width {
            1 => number(item).map(|it| Vec4::splat(it as f32)),
            _ => parts(item, width),
        };
        field.read(|it| list(it, limits::MESH_VERTICES, read))
    };
    let positions = column(&positions, 3)?.ok_or("has no `positions`")?;
    let count = positions.len();
    let mut vertices: Vec<_> = positions
        .iter()
        .map(|it| Vertex { position: it.truncate(), ..Vertex::default() })
        .collect();
    let mut fill = |field: Field, width, set: fn(&mut Vertex, Vec3)| match column(&field, width)? {
        Some(values) if values.len() != count => {
            Err(format!("has {} `{}` for {count} positions", values.len(), field.name))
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
        fill(normals, 3, |vertex, normal| vertex.normal = normal.normalize_or(Vec3::Z))?;
    fill(uvs, 2, |vertex, uv| [vertex.uv, vertex.uv2] = [uv.truncate(); 2])?;
    fill(colors, 3, |vertex, color| vertex.color = color)?;
    fill(selections, 1, |vertex, selection| vertex.selection = selection.x)?;

    let index = |item: &LuaValue| match whole(item)? {
        index if index >= 1 && index as usize <= count => Ok(index as u32 - 1),
        index => Err(format!("is {index}, but the positions run from 1 to {count}")),
    };
    let indices = indices.read(|it| list(it, 3 * limits::MESH_TRIANGLES, index))?;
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
