//! Finding the font that an address means, and the fonts to fall back on.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use cosmic_text::fontdb::{Database, FaceInfo, Query, Source};
use cosmic_text::{Attrs, CacheKey, Family, FontSystem, Style, SwashCache, Weight};
use rustc_hash::FxHashMap;
use tiller_eval::{Asset, AssetSource, Result};

use super::outline::Outline;

pub const BUNDLED_FAMILY: &str = "Inter";
pub const BUNDLED_FONT: &[u8] = damascene_fonts_inter::INTER_VARIABLE;
const BUNDLED_MONOSPACE_FAMILY: &str = "Hack";

/// Longer names come before those that they end in.
const WEIGHTS: [(&str, u16); 10] = [
    ("extralight", 200),
    ("extrabold", 800),
    ("semibold", 600),
    ("thin", 100),
    ("light", 300),
    ("regular", 400),
    ("medium", 500),
    ("bold", 700),
    ("heavy", 900),
    ("black", 900),
];

/// Read when first needed: a text that its own font covers looks the same on every machine, and starts sooner.
static SYSTEM: LazyLock<Database> = LazyLock::new(|| {
    let mut system = Database::new();
    system.load_system_fonts();
    system
});

pub struct Typeface {
    face: FaceInfo,
    family: String,
    fonts: Mutex<Fonts>,
    /// Says which font stands in for the one that was asked for.
    pub substitution: Option<String>,
}

/// A typeface's font and its fallbacks.
pub struct Fonts {
    pub system: FontSystem,
    has_fallbacks: bool,
    scaler: SwashCache,
    outlines: FxHashMap<CacheKey, Option<Arc<Outline>>>,
}

impl Asset for Typeface {
    fn load(source: &mut AssetSource) -> Result<Self> {
        let name =
            source.address().rsplit(['/', '\\', ':']).next().unwrap_or_default().to_lowercase();
        if let Some(stem) = name.strip_suffix(".fnt") {
            let (family, weight) = family_and_weight(stem);
            let nearest =
                if family.contains("mono") { BUNDLED_MONOSPACE_FAMILY } else { BUNDLED_FAMILY };
            let face = bundled(nearest, weight)
                .ok_or_else(|| source.broken("no bundled font is like it"))?;
            let substitution = format!(
                "{} is a bitmap font; {nearest} at weight {} stands in for it",
                source.address(),
                face.weight.0
            );
            return Ok(Self { substitution: Some(substitution), ..Self::new(face) });
        }
        if !source.path().exists() {
            let (family, weight) = family_and_weight(&name);
            if let Some(face) = bundled(family, weight).or_else(|| installed(family, weight)) {
                return Ok(Self::new(face));
            }
        }
        let face = first_face(Arc::new(source.read()?));
        face.map(Self::new).ok_or_else(|| source.broken("it is not a TrueType or OpenType font"))
    }
}

/// Splits a name such as `roboto-black` or `inter light`.
fn family_and_weight(name: &str) -> (&str, Weight) {
    let split =
        WEIGHTS.iter().find_map(|(word, weight)| Some((name.strip_suffix(word)?, Weight(*weight))));
    let (family, weight) = split.unwrap_or((name, Weight::NORMAL));
    (family.trim_end_matches([' ', '-']), weight)
}

fn first_face(bytes: Arc<dyn AsRef<[u8]> + Send + Sync>) -> Option<FaceInfo> {
    let mut file = Database::new();
    file.load_font_source(Source::Binary(bytes));
    file.faces().next().cloned()
}

fn bundled(family: &str, weight: Weight) -> Option<FaceInfo> {
    if family.eq_ignore_ascii_case(BUNDLED_MONOSPACE_FAMILY) {
        return first_face(Arc::new(epaint_default_fonts::HACK_REGULAR));
    }
    let variable = family
        .eq_ignore_ascii_case(BUNDLED_FAMILY)
        .then(|| first_face(Arc::new(BUNDLED_FONT)))??;
    Some(FaceInfo { weight, ..variable })
}

/// The system's face of a family that is nearest to `weight`, labelled as having it: the shaper passes over any other.
fn installed(family: &str, weight: Weight) -> Option<FaceInfo> {
    let name = SYSTEM
        .faces()
        .flat_map(|face| &face.families)
        .map(|(name, _)| name)
        .find(|name| name.eq_ignore_ascii_case(family))?;
    let face = SYSTEM.face(SYSTEM.query(&Query {
        families: &[Family::Name(name)],
        weight,
        ..Query::default()
    })?)?;
    Some(FaceInfo { weight, ..face.clone() })
}

impl Fonts {
    fn new(faces: impl IntoIterator<Item = FaceInfo>, has_fallbacks: bool) -> Self {
        let mut database = Database::new();
        for face in faces {
            database.push_face_info(face);
        }
        // A fixed locale, so that a project looks the same for everyone.
        let system = FontSystem::new_with_locale_and_db("en-US".into(), database);
        Self { system, has_fallbacks, scaler: SwashCache::new(), outlines: FxHashMap::default() }
    }

    /// `None` for a glyph that is blank or is only a bitmap.
    pub fn outline(&mut self, glyph: CacheKey) -> Option<Arc<Outline>> {
        let trace = || {
            Outline::new(&self.scaler.get_outline_commands_uncached(&mut self.system, glyph)?)
                .map(Arc::new)
        };
        self.outlines.entry(glyph).or_insert_with(trace).clone()
    }
}

impl Typeface {
    fn new(face: FaceInfo) -> Self {
        let family = face.families.first().map_or_default(|(name, _)| name.clone());
        Self {
            fonts: Mutex::new(Fonts::new([face.clone()], false)),
            face,
            family,
            substitution: None,
        }
    }

    pub fn attributes(&self) -> Attrs<'_> {
        Attrs::new()
            .family(Family::Name(&self.family))
            .weight(self.face.weight)
            .style(self.face.style)
            .stretch(self.face.stretch)
    }

    pub fn fonts(&self) -> MutexGuard<'_, Fonts> {
        self.fonts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Adds a face of each installed family to fall back on. False if they were there already.
    pub fn add_fallbacks(&self, fonts: &mut Fonts) -> bool {
        if fonts.has_fallbacks {
            return false;
        }
        let upright = SYSTEM.faces().filter(|face| face.style == Style::Normal);
        let families: BTreeSet<_> = upright
            .filter_map(|face| Some(&face.families.first()?.0))
            .filter(|family| **family != self.family)
            .collect();
        let others = families.into_iter().filter_map(|family| installed(family, self.face.weight));
        *fonts = Fonts::new([self.face.clone()].into_iter().chain(others), true);
        true
    }
}
