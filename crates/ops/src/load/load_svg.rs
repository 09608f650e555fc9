use std::sync::{Arc, Mutex};

use glam::{IVec2, Vec2};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::fontdb::{Database, Source};
use resvg::usvg::{FontdbResolver, ImageHrefResolver, Node, Options, Resolvers, Tree};
use tiller_eval::{Asset, AssetSource, Cx, Eval, Halt, Operator, Result};
use tiller_render::{Format, Texture, limits};

use super::stand_ins::stands_in_for;
use crate::pass::output_size;
use crate::text::{BUNDLED_FAMILY, BUNDLED_FONT};

const DEFAULT_DRAWING: &str = "Examples:test-footage/svg/t3logo.svg";
const MAX_SCALE: f32 = 1000.0;

/// Loads an SVG drawing and paints it at any size, centred on transparency.
#[derive(Operator)]
#[output(Texture, "The picture, with mip levels.")]
pub struct LoadSvgAsTexture2D {
    /// The file, absolute or within the project's assets.
    #[input(file, default = DEFAULT_DRAWING.into())]
    path: Arc<str>,
    /// The size of the picture. At 0 it is the requested one.
    #[input(unit = "pixels")]
    resolution: IVec2,
    /// With no Resolution, takes the drawing's own size instead.
    use_view_box: bool,
    /// Magnifies the drawing, up to 1000 times. At 1 its page just fits.
    #[input(default = 1.0)]
    scale: f32,
    /// Paints only the layers of SelectLayerRange.
    split_to_layers: bool,
    /// The first and last of the top-level shapes or groups to paint, from 0.
    select_layer_range: IVec2,
}

impl Eval for LoadSvgAsTexture2D {
    type Output = Texture;

    fn eval(self, cx: &mut Cx) -> Result<Texture> {
        let drawing = cx.load::<Drawing>(&self.path)?;
        let page = Vec2::new(drawing.0.size().width(), drawing.0.size().height());
        let size = if self.use_view_box && self.resolution.min_element() <= 0 {
            page.ceil().as_uvec2()
        } else {
            output_size(self.resolution, None, cx)
        };
        limits::check_size(size)?;
        let zoom = (size.as_vec2() / page).min_element() * self.scale;
        if !(zoom.is_finite() && self.scale.abs() <= MAX_SCALE) {
            return Err(Halt::invalid("Scale", format!("Scale is at most {MAX_SCALE}")));
        }
        let corner = (size.as_vec2() - page * zoom) / 2.0;
        let transform = Transform::from_row(zoom, 0.0, 0.0, zoom, corner.x, corner.y);

        let mut pixmap = Pixmap::new(size.x, size.y).ok_or(Halt::Empty)?;
        if self.split_to_layers {
            paint_layers(&drawing.0, self.select_layer_range, transform, &mut pixmap);
        } else {
            resvg::render(&drawing.0, transform, &mut pixmap.as_mut());
        }
        let texels = straight_alpha(&pixmap);
        Ok(Texture::with_mips(cx.gpu()?, size, Format::Rgba8Unorm, texels.as_flattened())?)
    }
}

struct Drawing(Tree);

impl Asset for Drawing {
    fn load(source: &mut AssetSource) -> Result<Self> {
        let bytes = if stands_in_for(source, DEFAULT_DRAWING) {
            include_bytes!("logo.svg").to_vec()
        } else {
            source.read()?
        };
        let options = Options {
            resources_dir: source.path().parent().map(Into::into),
            font_family: BUNDLED_FAMILY.into(),
            ..Options::default()
        };
        let fonts = FontdbResolver::new(fonts);
        let (shared, decode) =
            (Mutex::new(&mut *source), ImageHrefResolver::default_data_resolver());
        let mut resolvers = Resolvers { font: &fonts, ..Resolvers::default() };
        // Read through the source, so that the drawing follows a change to a picture that it links to.
        resolvers.image_href.resolve_string = Box::new(|link, options, resolvers| {
            let bytes =
                shared.lock().ok()?.read_other(&options.get_abs_path(link.as_ref())).ok()?;
            // This media type has the format told from the bytes.
            decode("text/plain", bytes.into(), options, resolvers)
        });
        let tree = Tree::from_data(&bytes, &options, &resolvers);
        drop(resolvers);
        tree.map(Self).map_err(|error| source.broken(error))
    }
}

/// Read only for a drawing that has text.
fn fonts() -> Database {
    let mut fonts = Database::new();
    fonts.load_font_source(Source::Binary(Arc::new(BUNDLED_FONT)));
    fonts.load_system_fonts();
    fonts.set_sans_serif_family(BUNDLED_FAMILY);
    fonts.set_serif_family(BUNDLED_FAMILY);
    fonts
}

fn paint_layers(tree: &Tree, range: IVec2, transform: Transform, pixmap: &mut Pixmap) {
    // A view box, or an editor's one layer, wraps everything in a group.
    let mut parent = tree.root();
    while let [Node::Group(only)] = parent.children() {
        parent = only;
    }
    let selected =
        (0..).zip(parent.children()).filter(|(index, _)| (range.x..=range.y).contains(index));
    for (_, layer) in selected {
        let Some(bounds) = layer.abs_layer_bounding_box() else { continue };
        // `render_node` leaves out the parents' transforms, and moves the node to the corner.
        let in_place =
            transform.pre_concat(parent.abs_transform()).pre_translate(bounds.x(), bounds.y());
        resvg::render_node(layer, in_place, &mut pixmap.as_mut());
    }
}

/// Transparent pixels take a neighbour's colour, or filtering would draw a dark rim around every shape.
fn straight_alpha(pixmap: &Pixmap) -> Vec<[u8; 4]> {
    let (pixels, width) = (pixmap.pixels(), pixmap.width() as usize);
    let straighten = |index: usize| {
        let nearby =
            [index, index.wrapping_sub(1), index + 1, index.wrapping_sub(width), index + width];
        let painted = nearby
            .into_iter()
            .filter_map(|index| pixels.get(index))
            .find(|pixel| pixel.alpha() > 0);
        painted.map(|pixel| pixel.demultiply()).map_or([0; 4], |color| {
            [color.red(), color.green(), color.blue(), pixels[index].alpha()]
        })
    };
    (0..pixels.len()).map(straighten).collect()
}
