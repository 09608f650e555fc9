use glam::{Mat3, Vec2, Vec3, Vec4};
use tiller_eval::{Choice, Cx, Eval, Operator, Result};
use tiller_render::shader::{Bindings, Builtin};
use tiller_render::{AddressMode, Buffer, Gpu, Mesh, Sampling, Texture, shader};

/// Moves the vertices of a mesh by a picture.
#[derive(Operator)]
#[output(Result, "The displaced mesh, with new normals.")]
pub struct DisplaceMesh {
    /// The mesh. It needs enough vertices to show the detail.
    input_mesh: Mesh,
    /// Brightness moves along the normal; or red, green and blue move along the surface's own axes, or along X, Y
    /// and Z.
    mode: Mode,
    /// How far white moves a vertex. Black and transparent do not move it.
    #[input(default = 1.0)]
    amount: f32,
    /// Multiplies the movement along each axis.
    #[input(default = Vec3::ONE)]
    amount_distribution: Vec3,
    /// Added to the movement along each axis. Along the normal, X is used.
    offset: Vec3,
    /// The picture. Without a wire only Offset moves anything.
    texture: Option<Texture>,
    /// The set of texture coordinates that is used.
    uv_selection: UvSet,
    /// What the picture shows beyond its edges.
    wrap_mode: Edges,
    /// Multiplies the texture coordinates.
    #[input(name = "ScaleUV", default = Vec2::ONE)]
    scale_uv: Vec2,
    /// Whether each vertex is changed only as far as it is selected.
    #[input(default = true)]
    use_vertex_selection: bool,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Mode {
    Surface,
    #[choice(name = "Surface_XYZ")]
    SurfaceXyz,
    #[choice(name = "World_XYZ")]
    WorldXyz,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum UvSet {
    TexCoord,
    TexCoord2,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Edges {
    Wrap,
    Mirror,
    Clamp,
    Border,
    MirrorOnce,
}

impl Eval for DisplaceMesh {
    type Output = Mesh;

    fn eval(self, cx: &mut Cx) -> Result<Mesh> {
        let mut data = self.input_mesh.data().clone();
        let texels = match &self.texture {
            Some(texture) => self.sample(cx.gpu()?, texture)?,
            None => vec![Vec4::ZERO; data.vertices.len()],
        };
        for (vertex, texel) in data.vertices.iter_mut().zip(texels) {
            let push = texel.truncate() * texel.w * self.amount;
            let along_axes = push * self.amount_distribution + self.offset;
            let movement = match self.mode {
                Mode::Surface => {
                    vertex.normal
                        * (push.element_sum() / 3.0 + self.offset.x)
                        * self.amount_distribution
                }
                Mode::SurfaceXyz => {
                    Mat3::from_cols(vertex.tangent, vertex.bitangent, vertex.normal) * along_axes
                }
                Mode::WorldXyz => along_axes,
            };
            vertex.position +=
                movement * if self.use_vertex_selection { vertex.selection } else { 1.0 };
        }
        data.compute_normals();
        data.compute_tangents();
        Ok(Mesh::new(data)?)
    }
}

impl DisplaceMesh {
    /// The picture's colour at each vertex.
    fn sample(&self, gpu: &Gpu, texture: &Texture) -> Result<Vec<Vec4>> {
        static SAMPLE: Builtin = shader!("sample_at.wgsl");
        let (wrap, vertices) = (self.wrap_mode, &self.input_mesh.data().vertices);
        if vertices.is_empty() {
            return Ok(Vec::new());
        }
        let places: Vec<_> = vertices
            .iter()
            .map(|vertex| {
                let uv = if self.uv_selection == UvSet::TexCoord { vertex.uv } else { vertex.uv2 }
                    * self.scale_uv;
                let uv = if wrap == Edges::MirrorOnce { uv.abs() } else { uv };
                Vec4::new(uv.x, 1.0 - uv.y, 0.0, 0.0)
            })
            .collect();
        let buffer = Buffer::with_data(gpu, bytemuck::cast_slice(&places), Buffer::STORAGE)?;
        let sampling = Sampling::smooth(match wrap {
            Edges::Wrap => AddressMode::Repeat,
            Edges::Mirror => AddressMode::MirrorRepeat,
            Edges::Clamp | Edges::MirrorOnce => AddressMode::ClampToEdge,
            Edges::Border => AddressMode::ClampToBorder,
        });
        let bindings = Bindings::new()
            .buffer("places", &buffer)
            .texture("picture", texture)
            .sampler("picture_sampler", sampling);
        SAMPLE.dispatch(gpu, places.len() as u32, &bindings)?;
        Ok(buffer.read(gpu, 0..places.len() as u64)?.wait()?)
    }
}
