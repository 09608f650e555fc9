//! Video, by piping raw frames to `ffmpeg`.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use glam::UVec2;
use yuv::{BufferStoreMut, YuvConversionMode, YuvPlanarImageMut, YuvRange, YuvStandardMatrix};

use super::plan::{Codec, Plan};

/// Players assume BT.709 for video. The values stay display-encoded as they are in a PNG, which the transfer tag says.
/// ProRes takes its tags from each frame, and the others from the stream.
const FRAME_TAGS: &str =
    "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv";
const STREAM_TAGS: &str =
    "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv";

struct Recipe {
    /// What [`raw_frame`] makes.
    pixel_format: &'static str,
    /// Filters ahead of the tags, each with its comma.
    filters: &'static str,
    options: &'static str,
}

fn recipe(codec: Codec) -> Recipe {
    match codec {
        Codec::H264 => Recipe {
            pixel_format: "yuv420p",
            filters: "",
            options: "-c:v libx264 -preset fast -crf 16 -chroma_sample_location center -movflags +faststart -f mp4",
        },
        Codec::Vp9 => Recipe {
            pixel_format: "yuva420p",
            filters: "",
            options: "-c:v libvpx-vp9 -crf 20 -b:v 0 -row-mt 1 -cpu-used 4 -chroma_sample_location center -f webm",
        },
        Codec::ProRes4444 => Recipe {
            pixel_format: "rgba",
            // ffmpeg converts by BT.601 unless it is told otherwise.
            filters: "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_int,",
            options: "-c:v prores_ks -profile:v 4444 -vendor apl0 -pix_fmt yuva444p10le -f mov",
        },
    }
}

/// A frame as the encoder is fed it. ffmpeg would convert to 4:2:0 one frame at a time, and keep H.264 waiting.
pub(super) fn raw_frame(codec: Codec, size: UVec2, rgba: Vec<u8>) -> io::Result<Vec<u8>> {
    if codec == Codec::ProRes4444 {
        return Ok(rgba);
    }
    let half = (size + 1) / 2;
    let [luma, chroma] = [size, half].map(|plane| plane.element_product() as usize);
    let mut planes = vec![0; luma + 2 * chroma];
    let (y, rest) = planes.split_at_mut(luma);
    let (u, v) = rest.split_at_mut(chroma);
    let mut image = YuvPlanarImageMut {
        y_plane: BufferStoreMut::Borrowed(y),
        y_stride: size.x,
        u_plane: BufferStoreMut::Borrowed(u),
        u_stride: half.x,
        v_plane: BufferStoreMut::Borrowed(v),
        v_stride: half.x,
        width: size.x,
        height: size.y,
    };
    let (range, matrix, mode) =
        (YuvRange::Limited, YuvStandardMatrix::Bt709, YuvConversionMode::Balanced);
    yuv::rgba_to_yuv420(&mut image, &rgba, 4 * size.x, range, matrix, mode)
        .map_err(io::Error::other)?;
    if codec == Codec::Vp9 {
        planes.extend(rgba.as_chunks::<4>().0.iter().map(|pixel| pixel[3]));
    }
    Ok(planes)
}

/// A running encoder. Dropping it ends the process.
pub(super) struct Ffmpeg {
    process: Child,
    /// A file, as a pipe that nobody reads would stall it.
    messages: File,
}

impl Ffmpeg {
    pub fn start(plan: &Plan, codec: Codec, output: &Path) -> io::Result<Self> {
        let messages = tempfile::tempfile()?;
        // With the prefix, no name can pass for an option or a URL.
        let mut url = OsString::from("file:");
        url.push(output);
        let Recipe { pixel_format, filters, options } = recipe(codec);
        let process = Command::new("ffmpeg")
            .args("-hide_banner -loglevel error -y -f rawvideo -pix_fmt".split(' '))
            .arg(pixel_format)
            .args(["-video_size", &format!("{}x{}", plan.size.x, plan.size.y)])
            .args(["-framerate", &plan.fps.to_string(), "-i", "pipe:0"])
            .args(["-vf", &format!("{filters}{FRAME_TAGS}")])
            .args(STREAM_TAGS.split(' ').chain(options.split(' ')))
            .arg(url)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(messages.try_clone()?)
            .spawn();
        let process = process.map_err(|error| {
            let advice = format!(
                "Video needs ffmpeg on the PATH ({error}). Install it, or export .png or .gif."
            );
            io::Error::new(io::ErrorKind::Unsupported, advice)
        })?;
        Ok(Self { process, messages })
    }

    pub fn write(&mut self, frame: &[u8]) -> io::Result<()> {
        let written =
            self.process.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?.write_all(frame);
        // A closed pipe means that it gave up, and its own message is the better one.
        written.or_else(|error| self.finish().and(Err(error)))
    }

    pub fn finish(&mut self) -> io::Result<()> {
        let status = self.process.wait()?;
        if status.success() {
            return Ok(());
        }
        let mut messages = Vec::new();
        self.messages.rewind()?;
        (&self.messages).take(2000).read_to_end(&mut messages)?;
        Err(io::Error::other(format!(
            "ffmpeg failed ({status}): {}",
            String::from_utf8_lossy(&messages).trim()
        )))
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
