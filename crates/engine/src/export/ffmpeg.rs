//! Video, by piping raw frames to `ffmpeg`.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use super::plan::{Codec, Plan};

/// Players assume BT.709 for video, while ffmpeg converts by BT.601 unless it is told otherwise. The values stay
/// display-encoded as they are in a PNG, which the transfer tag says. ProRes takes its tags from each frame, and the
/// others from the stream.
const COLOUR: &str = "-vf scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_int,\
    setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv \
    -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv";

fn options(codec: Codec) -> &'static str {
    match codec {
        Codec::H264 => {
            "-c:v libx264 -preset fast -crf 16 -pix_fmt yuv420p -movflags +faststart -f mp4"
        }
        Codec::Vp9 => {
            "-c:v libvpx-vp9 -crf 20 -b:v 0 -row-mt 1 -cpu-used 4 -pix_fmt yuva420p -f webm"
        }
        Codec::ProRes4444 => {
            "-c:v prores_ks -profile:v 4444 -vendor apl0 -pix_fmt yuva444p10le -f mov"
        }
    }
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
        let process = Command::new("ffmpeg")
            .args("-hide_banner -loglevel error -y -f rawvideo -pix_fmt rgba".split(' '))
            .args(["-video_size", &format!("{}x{}", plan.size.x, plan.size.y)])
            .args(["-framerate", &plan.fps.to_string(), "-i", "pipe:0"])
            .args(COLOUR.split_whitespace().chain(options(codec).split(' ')))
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

    pub fn write(&mut self, rgba: &[u8]) -> io::Result<()> {
        let written = self.process.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?.write_all(rgba);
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
