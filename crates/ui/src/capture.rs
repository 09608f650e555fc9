//! `screenshot {target: "ui"}`: the same frame that a window gets, drawn into a texture.

use std::cell::RefCell;
use std::rc::Rc;
use std::task::Poll;

use glam::UVec2;
use tiller_engine::{Answer, Engine, Result};
use tiller_protocol::{Error, ErrorCode};
use tiller_render::{Capture, Format, Picture, Readback, RenderError, Subject, Texture};

use crate::app::App;
use crate::paint::Painter;

const FORMAT: Format = Format::Rgba8Unorm;

/// The painter on the engine's device, which goes when that device does.
#[derive(Default)]
struct Offscreen(std::sync::Mutex<Option<Painter>>);

/// Waits until every picture in the UI is as new as the request, then draws.
pub fn capture(
    app: Rc<RefCell<App>>,
    engine: &mut Engine,
    sides: [Option<u32>; 2],
) -> Result<Answer<Picture>> {
    let epoch = app.borrow_mut().pictures.epoch(engine);
    if app.borrow().panels.canvas.is_gliding() {
        app.borrow_mut().panels.canvas.settle();
    }
    app.borrow_mut().update(engine, Vec::new());
    let drawn = move |engine: &mut Engine| {
        let mut app = app.borrow_mut();
        app.pictures.collect(engine);
        if app.pictures.any_older_than(epoch) {
            app.pictures.renew(engine, epoch, true);
            return Poll::Pending;
        }
        app.update(engine, Vec::new());
        Poll::Ready(draw(&mut app, engine, sides).map_err(failed))
    };
    engine.after(drawn, |engine, readback| engine.in_background(|| readback.wait().map_err(failed)))
}

fn draw(
    app: &mut App,
    engine: &Engine,
    sides: [Option<u32>; 2],
) -> Result<Readback<Picture>, RenderError> {
    let (gpu, frame) = (engine.gpu().get()?, app.frame());
    let pixels = (app.ctx.viewport_rect().size() * frame.pixels_per_point).round();
    let target = Texture::new(gpu, UVec2::new(pixels.x as u32, pixels.y as u32), FORMAT)?;
    let offscreen = gpu.cache::<Offscreen>();
    let mut painter = offscreen.0.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
    // Asking for the queue puts this after the pictures that it shows.
    let queue = gpu.queue();
    gpu.checked(|| {
        painter
            .get_or_insert_with(|| Painter::new(gpu.device(), queue, FORMAT))
            .paint(&frame, target.raw())
    })?;
    Capture::new(tiller_engine::resized(target.size(), sides)).start(gpu, &Subject::Texture(target))
}

fn failed(error: RenderError) -> Error {
    Error::new(ErrorCode::ScreenshotFailed, error.to_string())
}
