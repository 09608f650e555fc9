use std::sync::Arc;

use glam::{IVec2, UVec2, Vec4};
use tiller_eval::{Change, Choice, Cx, Eval, Halt, Lazy, Operator, Result};
use tiller_render::{Command, DrawState, Space, Target, Texture, TextureDesc, limits};

use super::BlendMode;
use super::feedback::{Frame, Frames, TextureReference};
use super::quad::Quad;
use crate::pass::{Filter, PixelFormat, output_size};

/// Draws commands into a picture, under the default camera.
#[derive(Operator)]
#[op(stateful_if(clear, enable_update, texture_reference))]
#[output(ColorBuffer, "The picture.")]
#[output(DepthBuffer, "Depth in red, from 0 at the near clip plane to 1 at the far one.")]
#[output(NormalBuffer, "The world-space normals of lit surfaces.")]
pub struct RenderTarget {
    /// What to draw.
    command: Lazy<Command>,
    /// The size of the picture. With a 0 in it, the size that is asked for.
    #[input(unit = "pixels")]
    resolution: IVec2,
    /// Off, each frame is drawn over the last.
    #[input(default = true)]
    clear: bool,
    /// The background.
    #[input(default = Vec4::new(0.0, 0.0, 0.0, 1.0), color)]
    clear_color: Vec4,
    /// Samples per pixel, which smooth edges. The nearest count that the GPU has is used.
    #[input(default = Multisampling::Four)]
    multisampling: Multisampling,
    /// The channels and precision of the picture.
    texture_format: PixelFormat,
    /// Whether nearer things hide farther ones. DepthBuffer needs it.
    #[input(default = true)]
    with_depth_buffer: bool,
    /// Whether NormalBuffer is made.
    with_normal_buffer: bool,
    /// Whether the picture gets smaller copies, for drawing it small or blurred.
    generate_mips: bool,
    /// From a UseTextureReference, which then gives this picture one frame later.
    texture_reference: Option<Arc<TextureReference>>,
    /// Off, the last picture is kept.
    #[input(default = true)]
    enable_update: bool,
}

impl Eval for RenderTarget {
    type Output = (Texture, Option<Texture>, Option<Texture>);

    fn eval(self, cx: &mut Cx) -> Result<Self::Output> {
        if let Some(kept) = (!self.enable_update).then(|| cx.recall::<Frames>()).flatten() {
            return Ok(self.finish(cx, Frames::clone(&kept.0)));
        }
        let size = output_size(self.resolution, None, cx);
        limits::check_size(size).map_err(|error| Halt::invalid("Resolution", error))?;
        let command = cx
            .pull(&self.command, [Change::Resolution(size), Change::Space(Space::default())])?
            .unwrap_or_default();
        let before = if self.clear { None } else { Frames::previous(cx) };
        let now = self.draw(cx, size, command, before.as_ref())?;
        Ok(self.finish(cx, Frames { before, now }))
    }
}

impl RenderTarget {
    fn draw(
        &self,
        cx: &mut Cx,
        size: UVec2,
        command: Command,
        over: Option<&Frame>,
    ) -> Result<Frame> {
        let (gpu, state) =
            (cx.gpu()?, DrawState { shading: cx.shading().clone(), space: Space::default() });
        let desc = TextureDesc {
            size,
            format: self.texture_format.format(gpu),
            mips: self.generate_mips,
            samples: self.multisampling as u32,
        };
        let clear = (self.clear_color.max(Vec4::ZERO).min(Vec4::ONE) * 255.0).round() / 255.0;
        let target = Target { desc, clear, depth: self.with_depth_buffer };

        let reference_wants_depth =
            self.texture_reference.as_ref().is_some_and(|reference| reference.wants_depth);
        let with_depth = self.with_depth_buffer && (cx.wants(1) || reference_wants_depth);
        let with_normals = self.with_normal_buffer && cx.wants(2);
        let geometry = (with_depth || with_normals)
            .then(|| target.render_geometry(gpu, &command, &state))
            .transpose()?;
        let (depth, normals) = geometry.map(|buffers| (buffers.depth, buffers.normals)).unzip();

        let backdrop = over.map(|frame| {
            Quad {
                filter: Filter::MinMagMipPoint,
                ..Quad::flat(frame.color.clone(), BlendMode::None)
            }
            .filling_screen()
        });
        let color = target.render(
            gpu,
            &Command::sequence(vec![backdrop.unwrap_or_default(), command]),
            &state,
        )?;
        Ok(Frame {
            color,
            depth: depth.filter(|_| with_depth),
            normals: normals.filter(|_| with_normals),
        })
    }

    fn finish(&self, cx: &mut Cx, frames: Frames) -> <Self as Eval>::Output {
        let now = frames.now.clone();
        if let Some(reference) = &self.texture_reference {
            cx.keep_for(
                reference.key,
                Frames { before: reference.shown.clone(), now: now.clone() },
            );
        }
        if cx.is_stateful() {
            cx.keep(frames);
        }
        (now.color, now.depth, now.normals)
    }
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Multisampling {
    #[choice(name = "No_MSAA")]
    One = 1,
    #[choice(name = "MSAA_2Samples")]
    Two = 2,
    #[choice(name = "MSAA_4Samples")]
    Four = 4,
    #[choice(name = "MSAA_8Samples")]
    Eight = 8,
}
