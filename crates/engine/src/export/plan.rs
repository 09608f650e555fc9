//! What an export will write: its format, its frames and its file names.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use glam::UVec2;
use tiller_protocol::{Error, ErrorCode, StartRender};

use crate::Result;

const MAX_FRAMES: u64 = 1_000_000;
const MAX_FPS: f64 = 1000.0;
/// A GIF counts hundredths of a second, and viewers slow down a frame that lasts fewer than two.
const MAX_GIF_FPS: f64 = 50.0;
const DEFAULT_FPS: f64 = 60.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Png,
    Gif,
    Video(Codec),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Codec {
    H264,
    Vp9,
    ProRes4444,
}

/// Each extension with the name of its codec.
const FORMATS: [(&str, &str, Format); 5] = [
    ("png", "PNG", Format::Png),
    ("gif", "GIF", Format::Gif),
    ("mp4", "H264", Format::Video(Codec::H264)),
    ("webm", "VP9", Format::Video(Codec::Vp9)),
    ("mov", "ProRes4444", Format::Video(Codec::ProRes4444)),
];

/// A checked request.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub path: PathBuf,
    pub format: Format,
    pub size: UVec2,
    pub is_transparent: bool,
    pub fps: f64,
    /// Numbered from the start of the whole, whatever part of it this export is.
    pub frames: RangeInclusive<u64>,
    start_seconds: f64,
}

impl Plan {
    pub fn new(request: &StartRender, size: UVec2) -> Result<Self> {
        let path = std::path::absolute(&request.path)
            .map_err(|error| bad_path(format!("'path': {error}.")))?;
        let format = format_of(&path, request.codec.as_deref())?;
        if format == Format::Video(Codec::H264) && size % 2 != UVec2::ZERO {
            let detail =
                format!("MP4 needs an even 'width' and 'height', not {}x{}.", size.x, size.y);
            return Err(Error::invalid_param(detail));
        }
        let max_fps = if format == Format::Gif { MAX_GIF_FPS } else { MAX_FPS };
        let fps = request.fps.unwrap_or(DEFAULT_FPS.min(max_fps));
        if !(0.01..=max_fps).contains(&fps) {
            return Err(Error::invalid_param(format!(
                "'fps' must be from 0.01 to {max_fps} for this format."
            )));
        }
        let start_seconds =
            crate::clock::checked_time("startSecs", request.start_secs.unwrap_or(0.0))?;
        let usually_has_alpha = matches!(format, Format::Video(Codec::Vp9 | Codec::ProRes4444));
        if format == Format::Video(Codec::H264) && request.transparent == Some(true) {
            return Err(Error::invalid_param(
                "MP4 cannot be 'transparent'. Use .webm, .mov or .png.",
            ));
        }
        let is_transparent = request.transparent.unwrap_or(usually_has_alpha);
        Ok(Self {
            path,
            format,
            size,
            is_transparent,
            fps,
            frames: frames_of(request, fps)?,
            start_seconds,
        })
    }

    pub fn frame_count(&self) -> u64 {
        self.frames.end() - self.frames.start() + 1
    }

    pub fn seconds_of(&self, frame: u64) -> f64 {
        self.start_seconds + frame as f64 / self.fps
    }

    /// One file of a sequence. The number takes the place of a run of `#` in the name, or else follows the name.
    pub fn frame_path(&self, frame: u64) -> PathBuf {
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let name = match stem.rsplit_once('#') {
            Some((head, tail)) => {
                let start = head.trim_end_matches('#');
                format!("{start}{frame:0digits$}{tail}.png", digits = head.len() - start.len() + 1)
            }
            None => format!("{stem}_{frame:05}.png"),
        };
        self.path.with_file_name(name)
    }
}

pub(super) fn bad_path(detail: String) -> Error {
    Error::new(ErrorCode::BadPath, detail)
}

fn format_of(path: &Path, codec: Option<&str>) -> Result<Format> {
    let found =
        FORMATS.iter().find(|(extension, ..)| crate::files::has_extension(path, &[extension]));
    let (extension, usual, format) = found.ok_or_else(|| {
        bad_path(format!(
            "'path' must end in .png, .gif, .mp4, .webm or .mov, and {} does not.",
            path.display()
        ))
    })?;
    if path.is_dir() {
        return Err(bad_path(format!("{} is a folder.", path.display())));
    }
    let is_usual = |codec: &str| {
        let codec = codec.replace(['.', ' ', '-', '_'], "").to_lowercase();
        codec.len() >= 3 && usual.to_lowercase().starts_with(&codec)
    };
    match codec.filter(|codec| !is_usual(codec)) {
        Some(codec) => Err(Error::invalid_param(format!(
            "The 'codec' of .{extension} is {usual}, not '{codec:.40}'."
        ))),
        None => Ok(*format),
    }
}

fn frames_of(request: &StartRender, fps: f64) -> Result<RangeInclusive<u64>> {
    let bad_duration = |detail: String| Error::new(ErrorCode::BadDuration, detail);
    let whole = match (request.duration_secs, request.last_frame) {
        (Some(seconds), _) if seconds > 0.0 => ((seconds * fps).round() as u64).max(1),
        (None, Some(last)) => last.saturating_add(1),
        _ => return Err(bad_duration("Give a 'durationSecs' above 0.".into())),
    };
    if whole > MAX_FRAMES {
        return Err(bad_duration(format!(
            "An export has at most {MAX_FRAMES} frames, and this one has {whole}."
        )));
    }
    let (first, last) = (request.first_frame.unwrap_or(0), request.last_frame.unwrap_or(whole - 1));
    if first > last || last >= whole {
        return Err(bad_duration(format!(
            "Frames {first}..{last} are not a part of the whole, 0..{}.",
            whole - 1
        )));
    }
    Ok(first..=last)
}
