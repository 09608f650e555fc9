//! Selection, the output view and the clock.

params! {
    /// Selects operators. While nothing is pinned, the output view follows the selection.
    pub struct Select {
        /// One operator's id or custom name.
        pub child_id: Option<String>,
        /// Several; an empty list clears the selection.
        pub child_ids: Option<Vec<String>>,
        /// Add to the selection instead of replacing it.
        #[optional]
        pub add: bool,
    }

    /// Keeps an operator in the output view.
    pub struct Pin {
        /// The operator's id or custom name.
        pub child_id: Option<String>,
        /// Child ids or names from the root to the graph that holds `childId`, or without it to the operator itself.
        pub instance_path: Option<Vec<String>>,
    }

    /// Lets the output view follow the selection again.
    pub struct Unpin {}

    /// Puts the output view's camera back where it started.
    pub struct ResetView {}

    /// Moves the output view's camera, or changes the size of its picture. What is left out stays as it is.
    pub struct SetView {
        /// Where the camera is.
        pub eye: Option<[f32; 3]>,
        /// What the camera looks at.
        pub target: Option<[f32; 3]>,
        /// The picture's width in pixels.
        pub width: Option<u32>,
        /// The picture's height in pixels.
        pub height: Option<u32>,
    }

    /// Moves the clock. With no parameter it only reads it.
    pub struct SetTime {
        /// The position in seconds.
        pub time_in_secs: Option<f64>,
        /// The position in bars, in place of seconds.
        pub time_in_bars: Option<f64>,
        /// The same as `timeInSecs`.
        pub seconds: Option<f64>,
    }

    /// Starts or stops playback. With no parameter it only reads the speed.
    pub struct SetPlayback {
        /// True for speed 1, false for 0.
        pub playing: Option<bool>,
        /// The speed, in place of `playing`; below 0 plays backwards.
        pub speed: Option<f64>,
        /// The start and end of the bars that playback repeats; an empty list ends the loop.
        pub loop_in_bars: Option<Vec<f64>>,
    }

    /// Answers after a number of frames. Headless, each is 1/60 s of playback.
    pub struct PumpFrames {
        /// How many, clamped to 1 to 100000. Default: 1.
        pub count: Option<i64>,
    }
}

impl PumpFrames {
    /// The number of frames to wait for.
    pub fn frames(&self) -> u64 {
        self.count.unwrap_or(1).clamp(1, 100_000).unsigned_abs()
    }
}

results! {
    /// The result of `select`.
    pub struct Selected {
        /// How many operators are selected now.
        pub selected_count: usize,
        /// The ids that name no operator.
        #[optional]
        pub not_found: Vec<String>,
    }

    /// The result of `setView`.
    pub struct ViewState {
        /// Where the camera is.
        pub eye: [f32; 3],
        /// What the camera looks at.
        pub target: [f32; 3],
        /// The picture's width in pixels.
        pub width: u32,
        /// The picture's height in pixels.
        pub height: u32,
    }

    /// The result of `setTime`.
    pub struct TimePosition {
        /// The position in bars.
        pub time_in_bars: f64,
        /// The position in seconds.
        pub time_in_secs: f64,
    }

    /// The result of `setPlayback`.
    pub struct PlaybackState {
        /// The speed now.
        pub playback_speed: f64,
        /// The start and end of the loop, if there is one.
        pub loop_in_bars: Option<[f64; 2]>,
    }
}
