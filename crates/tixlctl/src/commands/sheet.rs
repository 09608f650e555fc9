//! `tixlctl sheet`.

use std::path::PathBuf;

use anyhow::{Context as _, Result};
use image::ImageFormat;
use serde_json::{Value, json};
use tiller_protocol::Screenshot;

use crate::context::Context;
use crate::failure::Usage;
use crate::input::finite;
use crate::sheet::{Sheet, Sweep, spread};
use crate::slot::Slot;

#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Examples:
  tixlctl sheet motion.png --to 3 --count 12
  tixlctl sheet sizes.png --input blur.Size --from 0 --to 10
  tixlctl sheet tints.png --input draw.Color --values '#ff0000' '#00ff00' 0,0,1,1"
)]
pub struct Args {
    /// The .png or .jpg file to write
    path: PathBuf,
    /// Vary this input instead of the time
    #[arg(long, value_name = "OPERATOR.INPUT")]
    input: Option<Slot>,
    /// The first time in seconds, or the first value
    #[arg(long, default_value_t = 0.0, value_parser = finite)]
    from: f64,
    /// The last time or value [default: 4 seconds, or the value 1]
    #[arg(long, value_parser = finite)]
    to: Option<f64>,
    /// How many tiles, evenly spread
    #[arg(long, default_value_t = 9)]
    count: usize,
    /// These values of the input, in place of a range
    #[arg(long, num_args = 1.., requires = "input", conflicts_with_all = ["from", "to", "count"])]
    values: Vec<String>,
    /// These times in seconds, in place of a range
    #[arg(long, num_args = 1.., value_delimiter = ',', value_parser = finite, conflicts_with_all = ["input", "from", "to", "count"])]
    times: Vec<f64>,
    /// With --input: the time to show [default: now]
    #[arg(long, value_name = "SECONDS", value_parser = finite, requires = "input")]
    time: Option<f64>,
    /// The operator to show [default: what the output view shows, else the one of --input]
    #[arg(long, value_name = "OPERATOR")]
    op: Option<String>,
    /// Each tile's width in pixels
    #[arg(long, default_value_t = 320)]
    width: u32,
    /// Tiles in a row [default: as many as make a square]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    columns: Option<u32>,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<()> {
        if !matches!(ImageFormat::from_path(&self.path), Ok(ImageFormat::Png | ImageFormat::Jpeg)) {
            return Err(Usage("the sheet's name must end in .png, .jpg or .jpeg".to_owned()).into());
        }
        let sweep = self.sweep()?;
        let shot = Screenshot {
            child_id: self.op,
            width: Some(self.width),
            time_in_secs: self.time,
            ..Default::default()
        };
        let drawn = context.with_session(|session| {
            session.set_values_as_text(true);
            Sheet { sweep, shot, columns: self.columns }.draw(session)
        })?;
        let path = std::path::absolute(&self.path)?;
        let write = || -> Result<()> {
            std::fs::create_dir_all(path.with_file_name(""))?;
            Ok(drawn.picture.save(&path)?)
        };
        write().with_context(|| format!("cannot write {}", path.display()))?;
        let (width, height) = drawn.picture.dimensions();
        let result = json!({"path": path.to_string_lossy(), "width": width, "height": height, "labels": drawn.labels, "allAlike": drawn.all_alike});
        context.report(&result, |_| {
            Ok(format!("{}, {width}x{height}, {}", path.display(), drawn.summary()))
        })
    }

    fn sweep(&self) -> Result<Sweep, Usage> {
        let range = |default_end| spread(self.from, self.to.unwrap_or(default_end), self.count);
        match &self.input {
            None if self.times.is_empty() => Ok(Sweep::Times(range(4.0)?)),
            None => Ok(Sweep::Times(self.times.clone())),
            // Each tile's label is then exactly the value that it shows.
            Some(input) if self.values.is_empty() => Ok(Sweep::Values(
                input.clone(),
                range(1.0)?.into_iter().map(|value| (value as f32).to_string().into()).collect(),
            )),
            Some(input) => Ok(Sweep::Values(
                input.clone(),
                self.values.iter().map(|value| Value::from(&**value)).collect(),
            )),
        }
    }
}
