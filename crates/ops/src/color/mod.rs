//! Making and mixing single colours.

mod blend_colors;
mod constant;
mod hsl_to_color;
mod rgba_to_color;
mod sample_gradient;

use tiller_eval::Library;

const CATEGORY: &str = "color";

pub fn register(library: &mut Library) {
    library
        .add::<blend_colors::BlendColors>(CATEGORY)
        .add::<constant::Color>(CATEGORY)
        .add::<hsl_to_color::HslToColor>(CATEGORY)
        .add::<rgba_to_color::RgbaToColor>(CATEGORY)
        .add::<sample_gradient::SampleGradient>(CATEGORY);
}
