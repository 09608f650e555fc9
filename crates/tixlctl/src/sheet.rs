//! A contact sheet: labelled pictures across time, or across the values of one input.

use anyhow::{Result, ensure};
use image::{Rgb, RgbImage, imageops};
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};
use serde_json::{Value, json};
use tiller_client::{Error, Session, request};
use tiller_protocol::{Captured, ErrorCode, Screenshot};

use crate::failure::Usage;
use crate::slot::Slot;
use crate::{picture, view};

const MAX_TILES: usize = 100;
const MAX_TILE_WIDTH: u32 = 1920;
const GAP: u32 = 4;
const LABEL_HEIGHT: u32 = 20;
const PAPER: u8 = 16;

/// What differs from tile to tile.
pub enum Sweep {
    /// The time in seconds.
    Times(Vec<f64>),
    /// One input's value, in place of its keyframes or wire.
    Values(Slot, Vec<Value>),
}

/// What to put on a sheet.
pub struct Sheet {
    pub sweep: Sweep,
    /// What each tile shows. Its width is the tile's.
    pub shot: Screenshot,
    /// Default: as many as make the grid square.
    pub columns: Option<u32>,
}

/// A finished sheet.
pub struct Drawn {
    pub picture: RgbImage,
    pub labels: Vec<String>,
    /// Whether there are several tiles and nothing differs between them.
    pub all_alike: bool,
}

impl Drawn {
    /// The number of tiles, and a remark if the sweep changed nothing.
    pub fn summary(&self) -> String {
        view::count(self.labels.len(), "tile")
            + if self.all_alike { ", all of them identical" } else { "" }
    }
}

/// `count` numbers evenly spread from `from` to `to`, both included.
pub fn spread(from: f64, to: f64, count: usize) -> Result<Vec<f64>, Usage> {
    check_count(count)?;
    Ok((0..count)
        .map(|index| from + (to - from) * index as f64 / (count.max(2) - 1) as f64)
        .collect())
}

fn check_count(count: usize) -> Result<(), Usage> {
    let fits = (1..=MAX_TILES).contains(&count);
    fits.then_some(())
        .ok_or_else(|| Usage(format!("a sheet has 1 to {MAX_TILES} tiles, not {count}")))
}

impl Sweep {
    fn labels(&self) -> Vec<String> {
        let label =
            |value: &Value| value.as_str().map_or_else(|| view::value(value), str::to_owned);
        match self {
            Self::Times(times) => {
                times.iter().map(|time| format!("{} s", view::rounded(*time))).collect()
            }
            Self::Values(Slot { input, .. }, values) => {
                values.iter().map(|value| format!("{input} = {}", label(value))).collect()
            }
        }
    }
}

impl Sheet {
    /// Takes the pictures and lays them out. The editor is left as it was.
    pub fn draw(mut self, session: &mut Session) -> Result<Drawn> {
        let labels = self.sweep.labels();
        check_count(labels.len())?;
        let width = self.shot.width.unwrap_or(320);
        ensure!(
            (16..=MAX_TILE_WIDTH).contains(&width),
            Usage(format!("a tile is 16 to {MAX_TILE_WIDTH} pixels wide"))
        );
        // TiXL has one picture size, so its tiles are scaled here.
        self.shot.width = (!session.is_tixl()?).then_some(width);
        let tile = |shot: &Captured| {
            Ok(picture::flatten(
                &picture::shrink(picture::decode(shot)?, width, MAX_TILE_WIDTH).into_rgba8(),
            ))
        };
        let tiles: Vec<RgbImage> =
            self.capture(session)?.iter().map(tile).collect::<Result<_>>()?;
        let count = tiles.len() as u32;
        let columns =
            self.columns.unwrap_or_else(|| f64::from(count).sqrt().ceil() as u32).clamp(1, count);
        let all_alike = count > 1 && tiles.array_windows().all(|[one, next]| one == next);
        Ok(Drawn { picture: lay_out(&tiles, &labels, columns), labels, all_alike })
    }

    /// When the output view shows nothing, the operator whose input varies takes its place.
    fn capture(&mut self, session: &mut Session) -> Result<Vec<Captured>> {
        let shots = self.take_shots(session);
        let refusal =
            shots.as_ref().err().and_then(|error| error.downcast_ref()).and_then(Error::protocol);
        if let Sweep::Values(slot, _) = &self.sweep
            && refusal.is_some_and(|refusal| refusal.code == ErrorCode::NoOutput)
            && self.shot.child_id.is_none()
            && !session.is_tixl()?
        {
            self.shot.child_id = Some(slot.operator.clone());
            return self.take_shots(session);
        }
        shots
    }

    fn take_shots(&self, session: &mut Session) -> Result<Vec<Captured>> {
        match &self.sweep {
            Sweep::Times(times) => {
                let at = |time: &f64| Screenshot { time_in_secs: Some(*time), ..self.shot.clone() };
                times.iter().map(|time| Ok(session.call(&at(time))?)).collect()
            }
            Sweep::Values(slot, values) => {
                let clearing = slot.clearing(session)?;
                let with = |value| {
                    let steps =
                        [&clearing[..], &[slot.setting(value), request::of(&self.shot)]].concat();
                    let mut tried = session
                        .send(json!({"method": "batch", "requests": steps, "dryRun": true}))?;
                    let shot =
                        tried.get_mut("results").and_then(Value::as_array_mut).and_then(Vec::pop);
                    Ok(serde_json::from_value(shot.unwrap_or_default())?)
                };
                values.iter().map(with).collect()
            }
        }
    }
}

fn lay_out(tiles: &[RgbImage], labels: &[String], columns: u32) -> RgbImage {
    let width = tiles.iter().map(RgbImage::width).max().unwrap_or(0);
    let height = tiles.iter().map(RgbImage::height).max().unwrap_or(0);
    let (across, down) = (width + GAP, height + LABEL_HEIGHT + GAP);
    let rows = (tiles.len() as u32).div_ceil(columns);
    let mut sheet =
        RgbImage::from_pixel(columns * across + GAP, rows * down + GAP, Rgb([PAPER; 3]));
    for (index, (tile, label)) in (0..).zip(tiles.iter().zip(labels)) {
        let (x, y) =
            (i64::from(GAP + index % columns * across), i64::from(GAP + index / columns * down));
        imageops::replace(&mut sheet, tile, x, y);
        imageops::replace(&mut sheet, &caption(label, width), x, y + i64::from(height) + 2);
    }
    sheet
}

fn caption(text: &str, width: u32) -> RgbImage {
    let (weight, size) = (FontWeight::Regular, RasterHeight::Size16);
    let advance = get_raster_width(weight, size);
    let glyph = |letter| get_raster(letter, weight, size);
    let glyphs: Vec<_> = text
        .chars()
        .take(width as usize)
        .filter_map(|letter| glyph(letter).or_else(|| glyph('?')))
        .collect();
    RgbImage::from_fn(width, size.val() as u32, |x, y| {
        let ink = glyphs
            .get(x as usize / advance)
            .and_then(|glyph| glyph.pixel(x as usize % advance, y as usize));
        Rgb([ink.unwrap_or(0).max(PAPER); 3])
    })
}
