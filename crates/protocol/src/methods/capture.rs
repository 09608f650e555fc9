//! Looking at what a graph gives.

use serde_json::Value;
use uuid::Uuid;

use crate::Real;

choices! {
    /// What a screenshot shows.
    #[serde(rename_all = "camelCase")]
    pub enum ScreenshotTarget { Output, #[serde(alias = "window")] Ui }
}

params! {
    /// Reads the value of an output, after every earlier request has taken effect.
    pub struct GetOutput {
        /// The operator's id or custom name. Default: the project's root.
        pub child_id: Option<String>,
        /// Child ids or names from the root to the graph that holds `childId`, or without it to the operator itself.
        pub instance_path: Option<Vec<String>>,
        /// The output's name. Default: the first.
        pub output_name: Option<String>,
        /// The output's id, in place of its name.
        pub output_id: Option<String>,
        /// Makes TiXL evaluate first. Tiller always does.
        #[optional]
        pub update: bool,
        /// Also write a mesh to this `.obj` file.
        pub dump_obj: Option<String>,
        /// For points: how many to list in `elements`.
        pub read_count: Option<usize>,
        /// For points: the first to list.
        pub read_offset: Option<usize>,
    }

    /// Takes a picture, after every earlier request has taken effect. It changes nothing in the editor.
    pub struct Screenshot {
        /// A `.png`, `.jpg` or `.jpeg` file; missing folders are made. Default: return `pngBase64`.
        pub path: Option<String>,
        /// The operator's id or custom name. Default: what the output view shows.
        pub child_id: Option<String>,
        /// Child ids or names from the root to the graph that holds `childId`, or without it to the operator itself.
        pub instance_path: Option<Vec<String>>,
        /// The picture's width in pixels. Default: the output's.
        pub width: Option<u32>,
        /// The picture's height in pixels. Default: the output's.
        pub height: Option<u32>,
        /// The time to show. Default: now.
        pub time_in_secs: Option<f64>,
        /// `output`, the default, or `ui` for the whole editor.
        pub target: Option<ScreenshotTarget>,
        /// Aim the camera so that the content fills the frame, whatever its size.
        #[optional]
        pub fit: bool,
        /// Draw on transparency instead of black. A texture has its own alpha either way.
        #[optional]
        pub transparent: bool,
    }

    /// Reads exact floating-point pixels from the picture that `screenshot` would take.
    pub struct ReadPixels {
        /// The first column, from the left.
        pub x: u32,
        /// The first row, from the top.
        pub y: u32,
        /// How many columns. Default: 1.
        pub columns: Option<u32>,
        /// How many rows. Default: 1.
        pub rows: Option<u32>,
        /// The operator's id or custom name. Default: what the output view shows.
        pub child_id: Option<String>,
        /// Child ids or names from the root to the graph that holds `childId`, or without it to the operator itself.
        pub instance_path: Option<Vec<String>>,
        /// The picture's width in pixels. Default: the output's.
        pub width: Option<u32>,
        /// The picture's height in pixels. Default: the output's.
        pub height: Option<u32>,
        /// The time to show. Default: now.
        pub time_in_secs: Option<f64>,
    }

    /// Says why a picture is empty or wrong. A healthy graph has no findings.
    pub struct Diagnose {
        /// The operator's id or custom name. Default: what the output view shows.
        pub child_id: Option<String>,
        /// Child ids or names from the root to the graph that holds `childId`, or without it to the operator itself.
        pub instance_path: Option<Vec<String>>,
    }
}

results! {
    /// The result of `getOutput`.
    pub struct OutputValue {
        /// The output.
        pub output_id: Uuid,
        /// Its type, by TiXL's name.
        pub value_type: String,
        /// A number, boolean or string; an array for a vector; a summary for a mesh or scene (`faceCount`,
        /// `boundsMin`, `boundsMax`), a texture (`width`, `height`, `format`) or points (`elementCount`); else null.
        pub value: Value,
    }

    /// The result of `screenshot`.
    pub struct Captured {
        /// The file that was written.
        pub path: Option<String>,
        /// The picture, when no path was given.
        pub png_base64: Option<String>,
        /// Its width in pixels.
        pub width: u32,
        /// Its height in pixels.
        pub height: u32,
        /// What is in it.
        pub stats: Option<PictureStats>,
        /// Placeholders, missing inputs and failed operators that it depends on.
        #[optional]
        pub warnings: Vec<Finding>,
    }

    /// Figures about a picture.
    pub struct PictureStats {
        /// The mean red, green, blue and alpha, from 0 to 1.
        pub mean_color: [f32; 4],
        /// The share of pixels that have content, from 0 to 1.
        pub coverage: f32,
        /// The box around the content. Absent for an empty picture.
        pub content_bounds: Option<PixelRect>,
        /// How many pixels are not a number.
        pub nan_count: u64,
    }

    /// A box of pixels.
    pub struct PixelRect {
        /// Its first column, from the left.
        pub x: u32,
        /// Its first row, from the top.
        pub y: u32,
        /// Its number of columns.
        pub width: u32,
        /// Its number of rows.
        pub height: u32,
    }

    /// The result of `readPixels`.
    pub struct Pixels {
        /// The whole picture's width.
        pub width: u32,
        /// The whole picture's height.
        pub height: u32,
        /// Red, green, blue and alpha of each pixel, row by row. What is not finite is `"NaN"` or `"Infinity"`.
        pub pixels: Vec<[Real; 4]>,
    }

    /// The result of `diagnose`.
    pub struct Diagnosis {
        /// What is wrong, likeliest cause first.
        pub findings: Vec<Finding>,
    }

    /// One reason why a picture is empty or wrong.
    pub struct Finding {
        /// The operator.
        pub child_id: Uuid,
        /// The kind of problem, in capitals.
        pub code: String,
        /// The problem and what to do about it.
        pub message: String,
        /// The input concerned.
        pub input: Option<String>,
        /// The edit that last changed it.
        pub command_id: Option<u64>,
        /// Child ids from the root to the graph that holds the operator, if that is nested.
        #[optional]
        pub instance_path: Vec<Uuid>,
    }
}
