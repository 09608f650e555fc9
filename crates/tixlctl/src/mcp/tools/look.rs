//! The tools that return pictures.

use anyhow::{Result, bail};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;
use tiller_client::Session;
use tiller_protocol::{Captured, Screenshot, ScreenshotTarget};

use super::{Link, Reply, Tool, method_schema};
use crate::sheet::{self, Sweep, spread};
use crate::{picture, view};

const DEFAULT_WIDTH: u32 = 640;

impl Tool for Screenshot {
    const NAME: &str = "look";
    const READ_ONLY: bool = true;

    fn schema() -> Value {
        let help = "Returns a picture of the output view or of any operator, at any time, with its coverage and mean \
                    colour. It changes nothing in the editor. A dark checkerboard is transparency.";
        let mut schema = method_schema::<Self>(help, &[]);
        schema["properties"]["path"]["description"] =
            "Also save it, at full size, as this .png or .jpg file.".into();
        schema["properties"]["width"]["description"] =
            format!("In pixels. Default: {DEFAULT_WIDTH}.").into();
        schema["properties"]["height"]["description"] = "Default: in proportion.".into();
        schema
    }

    fn run(self, link: &mut Link) -> Result<Reply> {
        take(link.session()?, self)
    }
}

/// Takes a screenshot, a small one unless it is to be saved or its size is given.
pub fn take(session: &mut Session, mut shot: Screenshot) -> Result<Reply> {
    let is_sized = shot.width.is_some() || shot.height.is_some() || shot.path.is_some();
    if !is_sized && shot.target != Some(ScreenshotTarget::Ui) && !session.is_tixl()? {
        shot.width = Some(DEFAULT_WIDTH);
    }
    let shot = session.call(&shot)?;
    show(session, &shot)
}

/// A screenshot's reply as figures and an inline picture.
pub fn show(session: &mut Session, shot: &Captured) -> Result<Reply> {
    Reply::with_picture(view::screenshot(session, shot), picture::decode(shot)?)
}

/// Returns one labelled contact sheet, across time or across the values of one input: the way to judge motion and
/// to choose a value. It changes nothing in the editor.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Sheet {
    /// The first tile's time, or with `input` every tile's. Default: 0, or now.
    start_secs: Option<f64>,
    /// The last tile's time. Default: 4.
    end_secs: Option<f64>,
    /// How many times. Default: 6.
    count: Option<usize>,
    /// Vary this input instead of the time, as operator.Input.
    input: Option<String>,
    /// The values to give it.
    values: Option<Vec<Value>>,
    /// The operator to show. Default: the output view.
    child_id: Option<String>,
    /// Each tile's width in pixels. Default: 320.
    width: Option<u32>,
}

impl Tool for Sheet {
    const NAME: &str = "sheet";
    const READ_ONLY: bool = true;

    fn run(self, link: &mut Link) -> Result<Reply> {
        let sweep = match (self.input, self.values) {
            (None, None) => Sweep::Times(spread(
                self.start_secs.unwrap_or(0.0),
                self.end_secs.unwrap_or(4.0),
                self.count.unwrap_or(6),
            )?),
            (Some(input), Some(values)) if self.end_secs.is_none() && self.count.is_none() => {
                Sweep::Values(input.parse()?, values)
            }
            _ => bail!("give either `input` with `values`, or times with `endSecs` and `count`"),
        };
        let shot = Screenshot {
            child_id: self.child_id,
            width: self.width,
            time_in_secs: self.start_secs,
            ..Default::default()
        };
        let drawn = sheet::Sheet { sweep, shot, columns: None }.draw(link.session()?)?;
        Reply::with_picture(drawn.summary(), drawn.picture.into())
    }
}
