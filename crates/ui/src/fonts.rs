//! The bundled text and icon faces, and system faces for scripts that they lack.

use std::collections::BTreeSet;

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily, VariationCoords};
use egui::epaint::{ClippedShape, Shape};
use egui::{FontData, FontDefinitions, FontFamily, FontId, FontTweak};
use egui_phosphor::Variant;

const BOLD: &str = "bold";
const ICONS: &str = "icons";
const SOLID_ICONS: &str = "solid icons";

/// Families that cover Chinese, Japanese and Korean on Linux, macOS and Windows. The first one
/// installed of each line is used.
const CJK_FAMILIES: [&[&str]; 2] = [
    &[
        "Noto Sans CJK SC",
        "Source Han Sans SC",
        "PingFang SC",
        "Hiragino Sans GB",
        "Microsoft YaHei",
        "WenQuanYi Micro Hei",
    ],
    &["Apple SD Gothic Neo", "Malgun Gothic"],
];

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD.into()))
}

pub fn icons(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(ICONS.into()))
}

pub fn solid_icons(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(SOLID_ICONS.into()))
}

pub fn definitions() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families.get(&FontFamily::Proportional).cloned().unwrap_or_default();
    let inter = |weight: f32| {
        FontData::from_static(damascene_fonts_inter::INTER_VARIABLE).tweak(FontTweak {
            coords: VariationCoords::new([(b"wght", weight)]),
            ..FontTweak::default()
        })
    };
    // Icons get families of their own because Inter has glyphs at the same private code points.
    for (name, family, data) in [
        ("text", FontFamily::Proportional, inter(400.0)),
        (BOLD, bold(0.0).family, inter(580.0)),
        (ICONS, icons(0.0).family, FontData::from_static(Variant::Regular.font_bytes())),
        (SOLID_ICONS, solid_icons(0.0).family, FontData::from_static(Variant::Fill.font_bytes())),
    ] {
        fonts.font_data.insert(name.into(), data.into());
        fonts.families.insert(
            family,
            [name.to_owned()].into_iter().chain(fallbacks.iter().cloned()).collect(),
        );
    }
    fonts
}

/// Loads a system CJK face, some 20 MB, the first time that such text is drawn.
#[derive(Default)]
pub struct CjkFallback {
    loaded: bool,
}

impl CjkFallback {
    /// Returns whether fonts were added, so that the pass that drew `shapes` is worth repeating.
    pub fn load_if_needed(&mut self, ctx: &egui::Context, shapes: &[ClippedShape]) -> bool {
        if self.loaded || !shapes.iter().any(|clipped| has_cjk(&clipped.shape)) {
            return false;
        }
        self.loaded = true;
        let mut system = fontdb::Database::new();
        system.load_system_fonts();
        let faces = CJK_FAMILIES.iter().filter_map(|names| {
            let families: Vec<_> = names.iter().map(|name| fontdb::Family::Name(name)).collect();
            system.query(&fontdb::Query { families: &families, ..fontdb::Query::default() })
        });
        let faces: BTreeSet<_> = faces.collect();
        if faces.is_empty() {
            tracing::warn!(
                "No font for Chinese, Japanese or Korean text is installed; install Noto Sans CJK"
            );
        }
        for &face in &faces {
            let read =
                |bytes: &[u8], index| FontData { index, ..FontData::from_owned(bytes.to_vec()) };
            let Some(data) = system.with_face_data(face, read) else { continue };
            let families = [FontFamily::Proportional, FontFamily::Monospace, bold(0.0).family]
                .map(|family| InsertFontFamily { family, priority: FontPriority::Lowest });
            ctx.add_font(FontInsert::new(&format!("system {face}"), data, families.into()));
        }
        !faces.is_empty()
    }
}

fn has_cjk(shape: &Shape) -> bool {
    let is_cjk = |c| matches!(c, '\u{2E80}'..='\u{D7FF}' | '\u{F900}'..='\u{FAFF}' | '\u{FF00}'..='\u{FFEF}');
    match shape {
        Shape::Text(text) => {
            !text.galley.text().is_ascii() && text.galley.text().chars().any(is_cjk)
        }
        Shape::Vec(shapes) => shapes.iter().any(has_cjk),
        _ => false,
    }
}
