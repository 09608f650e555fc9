use std::sync::Arc;

use tiller_eval::{Asset, AssetSource, Cx, Eval, Operator, Result};
use tiller_render::{Texture, load_image};

use super::stand_ins;

/// Loads a picture: PNG, JPEG, GIF, WebP, BMP, TGA or HDR. Its values are used as they are stored.
#[derive(Operator)]
#[output(Texture, "The picture, with mip levels.")]
pub struct LoadImage {
    /// The file, absolute or within the project's assets.
    #[input(default = "Examples:images/frog3.jpg", file)]
    path: Arc<str>,
}

impl Eval for LoadImage {
    type Output = Texture;

    fn eval(self, cx: &mut Cx) -> Result<Texture> {
        Ok(cx.load::<Image>(&self.path)?.0.clone())
    }
}

struct Image(Texture);

impl Asset for Image {
    fn load(source: &mut AssetSource) -> Result<Self> {
        if let Some(texture) = stand_ins::picture(source)? {
            return Ok(Self(texture));
        }
        let bytes = source.read()?;
        load_image(source.gpu()?, &bytes, source.path())
            .map(Self)
            .map_err(|error| source.broken(error))
    }
}
