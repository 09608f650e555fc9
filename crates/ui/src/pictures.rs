//! The output's picture and the thumbnails. They are evaluated and drawn as screenshots are, and read back on a
//! worker. Until a new one arrives the last one stays.

use std::sync::Arc;
use std::task::Poll;
use std::time::{Duration, Instant};

use egui::{Color32, ColorImage, Painter, Rect, TextureId, Vec2, pos2};
use glam::{UVec2, Vec4};
use rustc_hash::FxHashMap;
use tiller_engine::{Answer, Engine, Result};
use tiller_eval::{Data, Target};
use tiller_graph::{Style, Value};
use tiller_protocol::Error;
use tiller_render::{Capture, Picture, Readback, Subject};

/// While things move, thumbnails are renewed this often, and only so many, for so long, at a time.
pub const THUMBNAIL_PAUSE: Duration = Duration::from_millis(250);
const THUMBNAIL_BATCH: usize = 6;
const THUMBNAIL_SLICE: Duration = Duration::from_millis(3);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    Output,
    Thumbnail(tiller_engine::Instance),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Order {
    pub target: Target,
    /// The most pixels that can be shown.
    pub room: UVec2,
    /// Draws on transparency instead of black.
    pub transparent: bool,
}

#[derive(Clone)]
pub enum Content {
    Image(Image),
    /// A result that is no picture, in words.
    Text(String),
    Nothing,
}

#[derive(Clone)]
pub struct Image {
    id: TextureId,
    pixels: Arc<ColorImage>,
    /// Its size before it was shrunk to fit.
    pub full_size: UVec2,
}

struct Slot {
    id: TextureId,
    order: Order,
    /// What `content` answers, and as of when.
    filled: Option<(Order, u64)>,
    content: Option<Content>,
    is_wanted: bool,
}

type Delivery = Vec<(Place, (Order, u64), Content)>;
type Finish = Box<dyn FnOnce() -> Content + Send>;

#[derive(Default)]
pub struct Pictures {
    slots: FxHashMap<Place, Slot>,
    under_way: Option<Answer<Delivery>>,
    thumbnails_made: Option<Instant>,
    /// Rises whenever a picture may have changed.
    epoch: u64,
    seen: (u64, u64),
    /// How often pictures have arrived.
    pub deliveries: u64,
}

impl Image {
    /// The largest size of its shape within `room`.
    pub fn fitted(&self, room: Vec2) -> Vec2 {
        let size = Vec2::from(self.full_size.as_vec2().to_array());
        size * (room / size).min_elem()
    }

    pub fn paint(&self, painter: &Painter, rect: Rect) {
        painter.image(
            self.id,
            rect,
            Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
            Color32::WHITE,
        );
    }
}

impl Slot {
    fn is_older_than(&self, epoch: u64) -> bool {
        self.filled.as_ref().is_none_or(|(order, made)| *order != self.order || *made < epoch)
    }
}

impl Pictures {
    /// Asks for a picture in this pass, and returns the latest that there is.
    pub fn want(&mut self, place: Place, order: Order) -> Option<Content> {
        let new = Slot {
            id: TextureId::User(egui::Id::new(&place).value()),
            order: order.clone(),
            filled: None,
            content: None,
            is_wanted: true,
        };
        let slot = self.slots.entry(place).or_insert(new);
        (slot.order, slot.is_wanted) = (order, true);
        slot.content.clone()
    }

    /// Drops what the pass did not ask for.
    pub fn end_pass(&mut self) {
        self.slots.retain(|_, slot| std::mem::take(&mut slot.is_wanted));
    }

    pub fn textures(&self) -> impl Iterator<Item = (TextureId, Arc<ColorImage>)> {
        self.slots.values().filter_map(|slot| match &slot.content {
            Some(Content::Image(image)) => Some((image.id, image.pixels.clone())),
            _ => None,
        })
    }

    /// A number that rises whenever anything that the UI shows of the engine may have changed.
    pub fn epoch(&mut self, engine: &Engine) -> u64 {
        let now = (
            engine.revision(),
            engine.session().map_or(0, |session| session.evaluator().revision()),
        );
        self.epoch += u64::from(std::mem::replace(&mut self.seen, now) != now);
        self.epoch
    }

    pub fn any_older_than(&self, epoch: u64) -> bool {
        self.slots.values().any(|slot| slot.is_older_than(epoch))
    }

    pub fn is_busy(&self) -> bool {
        self.under_way.is_some()
    }

    /// Starts renewing the pictures from before `epoch`, unless some are under way. Thumbnails take turns, and
    /// unless `is_awaited` they pause in between.
    pub fn renew(&mut self, engine: &mut Engine, epoch: u64, is_awaited: bool) {
        if self.is_busy() {
            return;
        }
        let (started, now) = (Instant::now(), self.epoch(engine));
        let rested =
            is_awaited || self.thumbnails_made.is_none_or(|made| made.elapsed() >= THUMBNAIL_PAUSE);
        let mut stale: Vec<_> =
            self.slots.iter().filter(|(_, slot)| slot.is_older_than(epoch)).collect();
        // The output goes last, so that the metrics of "the last picture drawn" are its own.
        stale.sort_by_key(|(place, slot)| {
            (**place == Place::Output, slot.filled.as_ref().map(|filled| filled.1))
        });
        let mut jobs = Vec::new();
        for (place, slot) in stale {
            if *place != Place::Output {
                let is_late = !jobs.is_empty() && started.elapsed() > THUMBNAIL_SLICE;
                if !rested || is_late || jobs.len() == THUMBNAIL_BATCH {
                    continue;
                }
                self.thumbnails_made = Some(started);
            }
            if let Poll::Ready(finish) = start(engine, slot.id, &slot.order) {
                let finish =
                    finish.unwrap_or_else(|error| Box::new(|| Content::Text(error.detail)));
                jobs.push((place.clone(), (slot.order.clone(), now), finish));
            }
        }
        if !jobs.is_empty() {
            let work = move || {
                Ok(jobs
                    .into_iter()
                    .map(|(place, filled, finish)| (place, filled, finish()))
                    .collect())
            };
            self.under_way = engine.in_background(work).ok();
        }
    }

    /// Takes in finished pictures.
    pub fn collect(&mut self, engine: &mut Engine) {
        let delivery = match self.under_way.take() {
            None => return,
            Some(Answer::Now(delivery)) => delivery,
            Some(Answer::Later(mut task)) => match task(engine) {
                Poll::Ready(delivery) => delivery.unwrap_or_default(),
                Poll::Pending => {
                    self.under_way = Some(Answer::Later(task));
                    return;
                }
            },
        };
        for (place, filled, content) in delivery {
            if let Some(slot) = self.slots.get_mut(&place) {
                (slot.filled, slot.content) = (Some(filled), Some(content));
            }
        }
        self.deliveries += 1;
    }
}

/// Evaluates at the output's size, so that the view, thumbnails and screenshots share cached results.
fn start(engine: &mut Engine, id: TextureId, order: &Order) -> Poll<Result<Finish>> {
    let mut look = engine.look_at(order.target.clone());
    look.capture.camera = engine.session()?.output_view().orbit.camera();
    let ready = |content: Content| Poll::Ready(Ok(Box::new(|| content) as Finish));
    let subject = match std::task::ready!(engine.evaluate(&mut look))? {
        Data::None => return ready(Content::Nothing),
        Data::Value(Value::String(text)) => {
            return ready(Content::Text(text.chars().take(2000).collect()));
        }
        Data::Value(value) => {
            return ready(Content::Text(
                value.to_json(Style::Plain).to_string().chars().take(2000).collect(),
            ));
        }
        Data::Points(points) => return ready(Content::Text(format!("{} points", points.count()))),
        Data::Command(command) => Subject::Command(command),
        Data::Texture(texture) => Subject::Texture(texture),
        Data::Mesh(mesh) => Subject::Mesh(mesh),
        Data::Scene(scene) => Subject::Scene(scene),
        _ => return ready(Content::Nothing),
    };
    let full_size =
        if let Subject::Texture(texture) = &subject { texture.size() } else { look.capture.size };
    let shrink = (order.room.as_vec2() / full_size.as_vec2()).min_element().min(1.0);
    let size = (full_size.as_vec2() * shrink).round().as_uvec2().max(UVec2::ONE);
    let capture = Capture {
        size,
        background: if order.transparent { Vec4::ZERO } else { Vec4::W },
        ..look.capture
    };
    let readback = engine
        .gpu()
        .get()
        .and_then(|gpu| capture.start(gpu, &subject))
        .map_err(|error| Error::internal(error.to_string()))?;
    Poll::Ready(Ok(Box::new(move || image(readback, id, full_size))))
}

fn image(readback: Readback<Picture>, id: TextureId, full_size: UVec2) -> Content {
    match readback.wait() {
        Ok(picture) => {
            let pixels = ColorImage::from_rgba_unmultiplied(
                picture.size().to_array().map(|side| side as usize),
                &picture.to_rgba8(),
            );
            Content::Image(Image { id, pixels: Arc::new(pixels), full_size })
        }
        Err(error) => Content::Text(error.to_string()),
    }
}
