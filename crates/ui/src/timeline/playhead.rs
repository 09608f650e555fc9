//! Moving the playhead and the loop.

use tiller_eval::FRAME_RATE;
use tiller_graph::Key;
use tiller_protocol::{SetPlayback, SetTime};

use super::tracks::marks;
use crate::editor::Editor;

pub const FRAME_SECS: f64 = 1.0 / FRAME_RATE;

/// The nearest whole frame.
pub fn snap(secs: f64) -> f64 {
    (secs * FRAME_RATE).round() / FRAME_RATE
}

pub fn seek(editor: &mut Editor, secs: f64) {
    editor.call(SetTime { time_in_secs: Some(secs), ..SetTime::default() });
}

pub fn seek_key(editor: &mut Editor, forwards: bool) {
    let (now, direction) = (Key::snap(editor.bars), if forwards { 1.0 } else { -1.0 });
    let ahead = marks(editor).filter(|bars| (bars - now) * direction > 0.0);
    if let Some(bars) = ahead.min_by(|a, b| (a * direction).total_cmp(&(b * direction))) {
        editor.call(SetTime { time_in_bars: Some(bars), ..SetTime::default() });
    }
}

pub fn loop_secs(editor: &Editor) -> Option<[f64; 2]> {
    let range = editor.engine.clock().loop_range.as_ref()?;
    Some([range.start, range.end].map(|bars| editor.document.bars_to_secs(bars)))
}

pub fn set_loop(editor: &mut Editor, secs: Option<[f64; 2]>) {
    if secs != loop_secs(editor) {
        let bars = secs.iter().flatten().map(|secs| editor.document.secs_to_bars(*secs)).collect();
        editor.call(SetPlayback { loop_in_bars: Some(bars), ..SetPlayback::default() });
    }
}
