//! Text from real fonts: shaped by cosmic-text, and filled from its outlines pixel by pixel.

mod block;
mod draw_text;
mod outline;
mod typeface;

use tiller_eval::Library;

pub use typeface::{BUNDLED_FAMILY, BUNDLED_FONT};

pub fn register(library: &mut Library) {
    library.add::<draw_text::Text>("drawing");
}
