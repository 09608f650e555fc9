//! Recording cues and exporting video.

params! {
    /// Starts recording edits, undo, view and clock changes, from every client and the window, as a cue.
    pub struct StartRecording {
        /// The `.cue` file to write.
        pub path: String,
    }

    /// Ends the recording with expectations of the final state and picture, and writes it.
    pub struct StopRecording {}

    /// Starts exporting a video or an image sequence. The editor keeps answering; poll `getRenderStatus`.
    pub struct StartRender {
        /// The file. Its extension picks the format: `.png` (a sequence), `.gif`, `.mp4`, `.webm` or `.mov`.
        pub path: String,
        /// The length of the whole in seconds. Default: up to `lastFrame`.
        pub duration_secs: Option<f64>,
        /// The time of the first frame. Default: 0.
        pub start_secs: Option<f64>,
        /// Frames a second. Default: 60, and for GIF its most, 50.
        pub fps: Option<f64>,
        /// The codec. Default: the usual one for the extension.
        pub codec: Option<String>,
        /// For TiXL's clients. Tiller has no audio, so there is none to export.
        pub export_audio: Option<bool>,
        /// The operator's id or custom name. Default: what the output view shows.
        pub child_id: Option<String>,
        /// Child ids or names from the root to the graph that holds `childId`, or without it to the operator itself.
        pub instance_path: Option<Vec<String>>,
        /// The picture's width in pixels. Default: the output's.
        pub width: Option<u32>,
        /// The picture's height in pixels. Default: the output's.
        pub height: Option<u32>,
        /// Export only from this frame of the whole, counted from 0.
        pub first_frame: Option<u64>,
        /// Export only up to and including this frame of the whole.
        pub last_frame: Option<u64>,
        /// Draw on transparency instead of black. Default: true for `.webm` and `.mov`.
        pub transparent: Option<bool>,
    }

    /// Tells how the current or last export is doing.
    pub struct GetRenderStatus {}

    /// Stops the export and removes its unfinished file.
    pub struct CancelRender {}
}

results! {
    /// A recording.
    pub struct Recording {
        /// The cue file.
        pub path: String,
        /// How many steps it has.
        pub steps: usize,
    }

    /// The result of `startRender`.
    pub struct StartedRender {
        /// Where the export goes.
        pub path: String,
        /// How many frames it has.
        pub frame_count: u64,
    }

    /// The result of `getRenderStatus`.
    pub struct RenderStatus {
        /// `Idle`, `Exporting`, `Done`, `Failed` or `Cancelled`.
        pub state: String,
        /// Whether it is still running.
        pub is_exporting: bool,
        /// From 0 to 1.
        pub progress: f64,
        /// How many frames are done.
        pub frame_index: u64,
        /// How many there are in all.
        pub frame_count: u64,
        /// The outcome, or the cause of a failure.
        pub message: String,
        /// Placeholders, missing inputs and failed operators that the frames so far depend on.
        #[optional]
        pub warnings: Vec<crate::Finding>,
    }

    /// The result of `cancelRender`.
    pub struct CancelledRender {
        /// What happened.
        pub message: String,
    }
}
