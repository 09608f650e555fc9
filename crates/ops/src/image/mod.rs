//! Image operators that need more than one pass. Those of one pass are files in `wgsl/image`.

mod blur;

use tiller_eval::Library;

pub fn register(library: &mut Library) {
    library.add::<blur::Blur>("image");
}
