//! Turning pictures into files. Frames are prepared side by side, and written in order.

use std::io::{self, BufWriter};

use tiller_render::Picture;

use super::ffmpeg::{Ffmpeg, raw_frame};
use super::plan::{Codec, Format, Plan};
use crate::files::{self, Unfinished};

/// From 1, the best palette, to 30, the quickest.
const GIF_SPEED: i32 = 10;

/// A frame that only has to be appended.
pub(super) enum Prepared {
    Written,
    Gif(gif::Frame<'static>),
    /// As [`Ffmpeg::write`] takes it.
    Video(Vec<u8>),
}

/// Does the part of the work on a frame that needs no other frame.
pub(super) fn prepare(plan: &Plan, frame: u64, picture: &Picture) -> io::Result<Prepared> {
    match plan.format {
        Format::Png => {
            let png = picture.to_png().map_err(io::Error::other)?;
            files::write(&plan.frame_path(frame), &png).map(|()| Prepared::Written)
        }
        Format::Gif => Ok(Prepared::Gif(gif_frame(plan, frame, picture))),
        Format::Video(codec) => {
            let rgba = match codec {
                Codec::H264 => on_black(picture, |_| u8::MAX),
                Codec::Vp9 | Codec::ProRes4444 => picture.to_rgba8(),
            };
            raw_frame(codec, picture.size(), rgba).map(Prepared::Video)
        }
    }
}

/// The pixels as they look on black, for formats with little or no alpha.
fn on_black(picture: &Picture, new_alpha: impl Fn(u8) -> u8) -> Vec<u8> {
    let mut rgba = picture.to_rgba8();
    for pixel in rgba.as_chunks_mut::<4>().0.iter_mut().filter(|pixel| pixel[3] != u8::MAX) {
        let alpha = pixel[3];
        let kept = if new_alpha(alpha) == 0 { 0 } else { u16::from(alpha) };
        *pixel = pixel.map(|channel| ((u16::from(channel) * kept + 127) / 255) as u8);
        pixel[3] = new_alpha(alpha);
    }
    rgba
}

fn gif_frame(plan: &Plan, frame: u64, picture: &Picture) -> gif::Frame<'static> {
    let mut rgba =
        on_black(picture, |alpha| if plan.is_transparent && alpha < 128 { 0 } else { u8::MAX });
    let size = picture.size().as_u16vec2();
    let mut encoded = gif::Frame::from_rgba_speed(size.x, size.y, &mut rgba, GIF_SPEED);
    // Rounding each frame's start, and not its length, keeps the whole in time.
    let hundredths = |frame: u64| (frame as f64 * 100.0 / plan.fps).round();
    encoded.delay = (hundredths(frame + 1) - hundredths(frame)) as u16;
    encoded.dispose = gif::DisposalMethod::Background;
    encoded.make_lzw_pre_encoded();
    encoded
}

/// Where frames go. Dropping it before [`finish`](Self::finish) leaves no half-written file.
pub(super) enum Sink {
    Sequence,
    Gif(gif::Encoder<BufWriter<std::fs::File>>, Unfinished),
    Video(Ffmpeg, Unfinished),
}

impl Sink {
    pub fn open(plan: &Plan) -> io::Result<Self> {
        let file = Unfinished::new(&plan.path)?;
        Ok(match plan.format {
            Format::Png => Self::Sequence,
            Format::Gif => {
                let (size, out) =
                    (plan.size.as_u16vec2(), BufWriter::new(file.file.as_file().try_clone()?));
                let mut encoder =
                    gif::Encoder::new(out, size.x, size.y, &[]).map_err(io::Error::other)?;
                encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
                Self::Gif(encoder, file)
            }
            Format::Video(codec) => {
                Self::Video(Ffmpeg::start(plan, codec, file.file.path())?, file)
            }
        })
    }

    pub fn append(&mut self, frame: Prepared) -> io::Result<()> {
        match (self, frame) {
            (Self::Gif(encoder, _), Prepared::Gif(frame)) => {
                encoder.write_lzw_pre_encoded_frame(&frame).map_err(io::Error::other)
            }
            (Self::Video(ffmpeg, _), Prepared::Video(frame)) => ffmpeg.write(&frame),
            _ => Ok(()),
        }
    }

    pub fn finish(self) -> io::Result<()> {
        match self {
            Self::Sequence => Ok(()),
            Self::Gif(encoder, file) => {
                encoder.into_inner().map_err(io::Error::other)?.into_inner()?;
                file.finish()
            }
            Self::Video(mut ffmpeg, file) => ffmpeg.finish().and_then(|()| file.finish()),
        }
    }
}
