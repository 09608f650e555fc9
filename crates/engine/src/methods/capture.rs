//! Screenshots and exact pixels.

use std::io;
use std::path::PathBuf;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use glam::{UVec2, Vec4};
use tiller_protocol::{
    Captured, Error, ErrorCode, Finding, PictureStats, PixelRect, Pixels, ReadPixels, Real,
    Screenshot, ScreenshotTarget,
};
use tiller_render::{Picture, Readback, Region};

use crate::error::not_drawn;
use crate::{Answer, Engine, Result, diagnose, files};

const MAX_READ_PIXELS: u64 = 1 << 16;

pub fn screenshot(engine: &mut Engine, request: Screenshot) -> Result<Answer<Captured>> {
    let path = request
        .path
        .as_deref()
        .map(|path| files::output_path("path", path, &["png", "jpg", "jpeg"]));
    let path = path.transpose()?;
    if request.target == Some(ScreenshotTarget::Ui) {
        return screenshot_of_ui(engine, &request, path);
    }
    let operator = (request.instance_path.as_deref(), request.child_id.as_deref());
    let mut look =
        engine.requested_look(operator, [request.width, request.height], request.time_in_secs)?;
    look.capture.fit = request.fit;
    if request.transparent {
        look.capture.background = Vec4::ZERO;
    }
    let target = look.target.clone();
    engine.after(
        move |engine| engine.picture(&mut look),
        move |engine, readback| {
            let warnings = diagnose::gaps(engine.session()?.inspection(), &target);
            engine.in_background(move || deliver(readback, path, warnings))
        },
    )
}

fn screenshot_of_ui(
    engine: &mut Engine,
    request: &Screenshot,
    path: Option<PathBuf>,
) -> Result<Answer<Captured>> {
    let Screenshot { width, height, target, .. } = *request;
    if *request
        != (Screenshot {
            path: request.path.clone(),
            width,
            height,
            target,
            ..Screenshot::default()
        })
    {
        return Err(Error::invalid_param(
            "The 'ui' target takes only 'path', 'width' and 'height'.",
        ));
    }
    engine.checked_size([request.width, request.height])?;
    let picture = engine.with_frontend(|ui, engine| ui.capture(engine, width, height))?;
    engine.then(picture, |engine, picture| {
        engine.in_background(move || deliver(Readback::ready(|| picture), path, Vec::new()))
    })
}

/// Measures and encodes a picture, and writes it to `path` or else into the reply.
fn deliver(
    readback: Readback<Picture>,
    path: Option<PathBuf>,
    warnings: Vec<Finding>,
) -> Result<Captured> {
    let not_written = |error: io::Error| Error::new(ErrorCode::ScreenshotFailed, error.to_string());
    // The file is made while the picture is still being drawn.
    let write = path.as_deref().map(files::prepare).transpose().map_err(not_written)?;
    let picture = readback.wait().map_err(not_drawn)?;
    let is_jpeg = path.as_ref().is_some_and(|path| !files::has_extension(path, &["png"]));
    let bytes = if is_jpeg { picture.to_jpeg() } else { picture.to_png() }.map_err(not_drawn)?;
    write.map_or(Ok(()), |write| write(&bytes)).map_err(not_written)?;
    let stats = picture.stats();
    let content_bounds = stats.content.map(|region| PixelRect {
        x: region.origin.x,
        y: region.origin.y,
        width: region.size.x,
        height: region.size.y,
    });
    Ok(Captured {
        png_base64: path.is_none().then(|| BASE64_STANDARD.encode(&bytes)),
        path: path.map(|path| path.display().to_string()),
        width: picture.size().x,
        height: picture.size().y,
        stats: Some(PictureStats {
            mean_color: stats.mean.into(),
            coverage: stats.coverage,
            content_bounds,
            nan_count: stats.nan_count,
        }),
        warnings,
    })
}

pub fn read_pixels(engine: &mut Engine, request: ReadPixels) -> Result<Answer<Pixels>> {
    let corner = UVec2::new(request.x, request.y);
    let span = UVec2::new(request.columns.unwrap_or(1), request.rows.unwrap_or(1));
    if !(1..=MAX_READ_PIXELS).contains(&span.as_u64vec2().element_product()) {
        return Err(Error::invalid_param(format!(
            "'columns' times 'rows' must be from 1 to {MAX_READ_PIXELS}."
        )));
    }
    let operator = (request.instance_path.as_deref(), request.child_id.as_deref());
    let mut look =
        engine.requested_look(operator, [request.width, request.height], request.time_in_secs)?;
    look.capture.exact = true;
    look.capture.crop = Some(Region { origin: corner, size: span });
    let cut = move |picture: Picture| {
        let UVec2 { x: width, y: height } = picture.size();
        let places = (0..span.y)
            .flat_map(|y| (0..span.x).map(move |x| corner.saturating_add(UVec2::new(x, y))));
        let pixels =
            places.map(|at| Some(picture.pixel(at)?.to_array().map(Real))).collect::<Option<_>>();
        let outside = || {
            Error::invalid_param(format!(
                "'x', 'y', 'columns' and 'rows' leave the {width}x{height} picture."
            ))
        };
        Ok(Pixels { width, height, pixels: pixels.ok_or_else(outside)? })
    };
    engine.after(
        move |engine| engine.picture(&mut look),
        move |engine, readback| {
            engine.in_background(move || cut(readback.wait().map_err(not_drawn)?))
        },
    )
}
