//! Pictures and models from files.

mod load_gltf_scene;
mod load_image;
mod load_obj;
mod load_svg;
mod stand_ins;

pub use stand_ins::stands_in_for;
use tiller_eval::Library;

const CATEGORY: &str = "load";

pub fn register(library: &mut Library) {
    library
        .add::<load_gltf_scene::LoadGltfScene>(CATEGORY)
        .add::<load_image::LoadImage>(CATEGORY)
        .add::<load_obj::LoadObj>(CATEGORY)
        .add::<load_svg::LoadSvgAsTexture2D>(CATEGORY);
}
