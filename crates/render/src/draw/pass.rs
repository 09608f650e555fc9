//! One render pass over a list of placed draws.

use glam::{Mat3, UVec2, Vec2, Vec4};
use wgpu::{
    BlendComponent, BlendState, FrontFace, PrimitiveTopology, VertexBufferLayout, VertexFormat,
};

use super::{quads, uniforms};
use crate::shader::{Bindings, Call, DrawPipeline, Uniforms};
use crate::{Buffer, Geometry, Gpu, Placed, Rect, Region, RenderError, Texture, Topology, Vertex};

/// `Vertex` in vertex.wgsl. The alphas follow the vertices in the same buffer.
const MESH_LAYOUTS: &[Option<VertexBufferLayout<'static>>] = &[
    Some(VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &[
            attribute(0, VertexFormat::Float32x3, std::mem::offset_of!(Vertex, position)),
            attribute(1, VertexFormat::Float32x3, std::mem::offset_of!(Vertex, normal)),
            attribute(2, VertexFormat::Float32x3, std::mem::offset_of!(Vertex, tangent)),
            attribute(3, VertexFormat::Float32x3, std::mem::offset_of!(Vertex, bitangent)),
            attribute(4, VertexFormat::Float32x4, std::mem::offset_of!(Vertex, uv)),
            attribute(5, VertexFormat::Float32x3, std::mem::offset_of!(Vertex, color)),
        ],
    }),
    Some(VertexBufferLayout {
        array_stride: size_of::<f32>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &[attribute(6, VertexFormat::Float32, 0)],
    }),
];

const fn attribute(
    shader_location: u32,
    format: VertexFormat,
    offset: usize,
) -> wgpu::VertexAttribute {
    wgpu::VertexAttribute { format, offset: offset as u64, shader_location }
}

/// On a see-through background, colours are kept multiplied by their alpha until the pass is over.
const OVERWRITE_TIMES_ALPHA: BlendState = BlendState {
    color: BlendComponent { src_factor: wgpu::BlendFactor::SrcAlpha, ..BlendComponent::REPLACE },
    alpha: BlendComponent::REPLACE,
};

/// Attachments that hold `region` of a picture of `size`.
pub(super) struct Pass<'a> {
    pub size: UVec2,
    pub region: Region,
    pub clear: Vec4,
    pub color: &'a Texture,
    pub resolve: Option<&'a Texture>,
    pub depth: Option<&'a Texture>,
    /// Whether the pass is for its normals and depth, not its colours.
    pub geometry_only: bool,
}

/// What a draw's vertices are read from.
enum Input {
    Mesh { vertices: Buffer, alphas_offset: u64, indices: Buffer },
    Quads { indices: Buffer, count: u32 },
    None,
}

struct Prepared<'a> {
    placed: &'a Placed<'a>,
    call: Call,
    input: Input,
    scissor: Region,
}

impl Pass<'_> {
    /// Clears the attachments and draws.
    pub fn run(&self, gpu: &Gpu, draws: &[Placed]) -> Result<(), RenderError> {
        let mut uniforms = Uniforms::default();
        let visible = draws.iter().filter_map(|placed| Some((placed, placed.region(self.size)?)));
        let prepared =
            visible.map(|(placed, scissor)| self.prepare(gpu, placed, scissor, &mut uniforms));
        let prepared = prepared.collect::<Result<Vec<_>, _>>()?;
        uniforms.upload(gpu)?;
        gpu.submit(|encoder| {
            let mut pass = self.begin(encoder);
            for draw in &prepared {
                self.record(&mut pass, draw);
            }
            // On OpenGL the last scissor would also cut the resolve.
            pass.set_scissor_rect(0, 0, self.region.size.x, self.region.size.y);
        })
    }

    fn prepare<'a>(
        &self,
        gpu: &Gpu,
        placed: &'a Placed<'a>,
        scissor: Region,
        arena: &mut Uniforms,
    ) -> Result<Prepared<'a>, RenderError> {
        let (draw, state) = (placed.draw, &*placed.state);
        let input = match &draw.geometry {
            Geometry::Mesh(mesh) => {
                let [vertices, indices] = mesh.buffers(gpu)?;
                Input::Mesh { vertices, alphas_offset: mesh.alphas_offset(), indices }
            }
            &Geometry::Quads(count) => Input::Quads { indices: quads::indices(gpu)?, count },
            Geometry::Generated(..) => Input::None,
        };
        let mut raster = draw.raster;
        if self.clear.w < 1.0 {
            raster.blend.get_or_insert(OVERWRITE_TIMES_ALPHA);
        }
        let raster = draw.surface.as_ref().map_or(raster, |surface| surface.raster(state, raster));
        let [material, lighting] =
            draw.surface.as_ref().map_or([Bindings::new(), Bindings::new()], |surface| {
                let material =
                    surface.bindings(state, raster).constant("SHOWS_NORMALS", self.geometry_only);
                [material, uniforms::lighting(&state.shading)]
            });
        let writes_color = !self.geometry_only || draw.shader.uses("material");
        let mirrored = Mat3::from_mat4(state.space.transform).determinant() < 0.0;
        let pipeline = DrawPipeline {
            vertex_layouts: if matches!(input, Input::Mesh { .. }) { MESH_LAYOUTS } else { &[] },
            primitive: wgpu::PrimitiveState {
                topology: match draw.geometry.topology() {
                    Topology::Triangles => PrimitiveTopology::TriangleList,
                    Topology::Lines => PrimitiveTopology::LineList,
                    Topology::Points => PrimitiveTopology::PointList,
                },
                cull_mode: raster.cull,
                front_face: if mirrored { FrontFace::Cw } else { FrontFace::Ccw },
                ..Default::default()
            },
            targets: vec![Some(wgpu::ColorTargetState {
                format: self.color.format(),
                blend: raster.blend.filter(|_| !self.geometry_only),
                write_mask: if writes_color {
                    wgpu::ColorWrites::ALL
                } else {
                    wgpu::ColorWrites::empty()
                },
            })],
            depth: self.depth.map(|depth| wgpu::DepthStencilState {
                format: depth.format(),
                depth_write_enabled: Some(raster.depth_write),
                depth_compare: Some(raster.depth_test),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            samples: self.color.desc().samples,
        };
        let layers = [&draw.bindings, &uniforms::view(state, self.size), &material, &lighting];
        let call = draw.shader.prepare_draw(gpu, &pipeline, &layers, arena)?;
        Ok(Prepared { placed, call, input, scissor })
    }

    fn begin<'e>(&self, encoder: &'e mut wgpu::CommandEncoder) -> wgpu::RenderPass<'e> {
        let store = |kept| if kept { wgpu::StoreOp::Store } else { wgpu::StoreOp::Discard };
        let [r, g, b, a] = self.clear.as_dvec4().to_array();
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: self.color.level_view(0),
                depth_slice: None,
                resolve_target: self.resolve.map(|texture| texture.level_view(0)),
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }),
                    store: store(self.resolve.is_none()),
                },
            })],
            depth_stencil_attachment: self.depth.map(|depth| {
                wgpu::RenderPassDepthStencilAttachment {
                    view: depth.view(),
                    depth_ops: Some(wgpu::Operations {
                        load: wgpu::LoadOp::Clear(1.0),
                        store: store(self.geometry_only),
                    }),
                    stencil_ops: None,
                }
            }),
            ..Default::default()
        })
    }

    fn record(&self, pass: &mut wgpu::RenderPass, prepared: &Prepared) {
        let Placed { draw, state } = prepared.placed;
        // The viewport is the whole picture's, shifted so that the region lands on the attachments.
        let corner = -self.region.origin.as_vec2();
        let frame = Rect { min: corner, max: corner + self.size.as_vec2() }
            .part(state.space.viewport.frame);
        let Vec2 { x: width, y: height } = frame.size();
        pass.set_viewport(frame.min.x, frame.min.y, width, height, 0.0, 1.0);
        let (origin, size) = (prepared.scissor.origin - self.region.origin, prepared.scissor.size);
        pass.set_scissor_rect(origin.x, origin.y, size.x, size.y);
        prepared.call.bind(pass);
        let (corners, instances) = (0..draw.geometry.corners(), 0..draw.instances);
        match &prepared.input {
            Input::Mesh { vertices, alphas_offset, indices } => {
                pass.set_vertex_buffer(0, vertices.raw().slice(..));
                pass.set_vertex_buffer(1, vertices.raw().slice(*alphas_offset..));
                pass.set_index_buffer(indices.raw().slice(..), wgpu::IndexFormat::Uint32);
                pass.draw_indexed(corners, 0, instances);
            }
            Input::Quads { indices, count } => quads::record(pass, indices, *count, draw.instances),
            Input::None => pass.draw(corners, instances),
        }
    }
}
