//! What is wrong with what is drawn: geometry that leaves no mark, and pictures that are empty or hold NaN.

use glam::{Vec2, Vec3, Vec4, Vec4Swizzles};
use rustc_hash::FxHashMap;
use tiller_eval::Data;
use tiller_graph::{ChildId, Type, Value};
use tiller_render::{
    AlphaMode, Capture, Command, Draw, DrawState, Extent, Gpu, PictureStats, Placed, Subject,
};

use super::survey::Link;
use crate::look::{draw_state, subject};

/// Less than this many pixels across leaves no mark.
const SMALLEST_PIXELS: f32 = 0.05;
/// Each one is read back from the GPU.
const MAX_PICTURES: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ailment {
    OffScreen,
    BehindCamera,
    Clipped,
    ZeroSize,
    ZeroAlpha,
    NotANumber,
    Empty,
}

impl Ailment {
    /// The finding's code, and what is said of the operator.
    pub fn describe(self) -> (&'static str, &'static str) {
        match self {
            Self::OffScreen => ("OFF_SCREEN", "draws outside the picture"),
            Self::BehindCamera => ("BEHIND_CAMERA", "draws behind the camera"),
            Self::Clipped => ("CLIPPED", "draws outside the camera's near and far planes"),
            Self::ZeroSize => ("ZERO_SIZE", "draws at zero size"),
            Self::ZeroAlpha => ("ZERO_ALPHA", "is fully transparent"),
            Self::NotANumber => ("NOT_A_NUMBER", "gives NaN"),
            Self::Empty => ("EMPTY_PICTURE", "gives an empty or black picture"),
        }
    }
}

/// An ailment of one use of an operator.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Symptom {
    pub ailment: Ailment,
    pub path: Vec<ChildId>,
    pub child: ChildId,
}

impl Symptom {
    fn new(ailment: Ailment, link: &Link) -> Self {
        Self { ailment, path: link.path.clone(), child: link.child.id }
    }

    pub fn is_about(&self, link: &Link) -> bool {
        self.child == link.child.id && self.path == link.path
    }
}

/// Looks at the results of a survey.
pub(super) struct Examination<'a, 's> {
    pub links: &'s [Link<'a>],
    pub gpu: &'s Gpu,
    pub capture: Capture,
    pub bars: f64,
}

impl Examination<'_, '_> {
    /// The operators none of whose draws can leave a mark. Failing those, where the picture goes wrong.
    pub fn symptoms(&self, output: &Data) -> Vec<Symptom> {
        let mut symptoms = self.invisible_drawers(output);
        if let Some(ailment) =
            self.ailment_of(output).filter(|it| symptoms.is_empty() || *it == Ailment::NotANumber)
        {
            symptoms.extend(self.origin(ailment).map(|link| Symptom::new(ailment, link)));
        }
        symptoms
    }

    /// What is wrong with the picture of a result, if anything.
    pub fn ailment_of(&self, data: &Data) -> Option<Ailment> {
        let subject = match data {
            Data::None => return Some(Ailment::Empty),
            Data::Command(_) | Data::Texture(_) | Data::Mesh(_) | Data::Scene(_) => {
                subject(data.clone())
            }
            _ => return None,
        };
        let size = if let Subject::Texture(texture) = &subject {
            texture.size()
        } else {
            self.capture.size
        };
        let picture = Capture { size, exact: true, ..self.capture }
            .start(self.gpu, &subject)
            .ok()?
            .wait()
            .ok()?;
        match picture.stats() {
            PictureStats { nan_count: 1.., .. } => Some(Ailment::NotANumber),
            PictureStats { content: Some(_), .. } => None,
            stats if stats.mean.w == 0.0 && stats.mean.xyz() != Vec3::ZERO => {
                Some(Ailment::ZeroAlpha)
            }
            _ => Some(Ailment::Empty),
        }
    }

    /// Follows an ailment upstream for as long as a feeder has it too.
    fn origin(&self, ailment: Ailment) -> Option<&Link<'_>> {
        let mut link = self.links.first()?;
        let mut budget = 0..MAX_PICTURES;
        // A command's picture depends on what it is drawn under, so only textures and empty commands are compared.
        let mut has_it = |feeder: &Link, follows_empty: bool| match feeder.results.first() {
            Some(data @ Data::Texture(_)) => {
                budget.next().is_some() && self.ailment_of(data) == Some(ailment)
            }
            Some(Data::Command(_)) => follows_empty && feeder.gives_nothing(),
            _ => follows_empty && feeder.missed_clip_at.is_some(),
        };
        loop {
            let mut feeders = link.feeders.iter().map(|place| &self.links[*place]);
            // Beside a command that draws, an empty one is not why the picture is empty.
            let follows_empty = ailment == Ailment::Empty
                && feeders.clone().flat_map(commands).all(Command::is_empty);
            match feeders.find(|feeder| has_it(feeder, follows_empty)) {
                Some(feeder) => link = feeder,
                None => return Some(link),
            }
        }
    }

    fn invisible_drawers(&self, output: &Data) -> Vec<Symptom> {
        let drawers = self.drawers();
        let mut verdicts: FxHashMap<usize, Option<Ailment>> = FxHashMap::default();
        for (command, state, size) in self.stages(output) {
            for placed in command.walk(&state).unwrap_or_default() {
                let Some(&place) = drawers.get(&std::ptr::from_ref(placed.draw)) else { continue };
                if verdicts.get(&place) != Some(&None) {
                    verdicts.insert(place, self.invisibility(&placed, &self.links[place], size));
                }
            }
        }
        let ailing = |(place, link)| Some(Symptom::new((*verdicts.get(&place)?)?, link));
        self.links.iter().enumerate().filter_map(ailing).collect()
    }

    /// The link that made each draw: one that gives commands and is fed none.
    fn drawers(&self) -> FxHashMap<*const Draw, usize> {
        let mut drawers = FxHashMap::default();
        for (place, link) in self.links.iter().enumerate() {
            if link.feeders.iter().all(|feeder| commands(&self.links[*feeder]).next().is_none()) {
                let draws = commands(link)
                    .flat_map(|command| command.walk(&DrawState::default()).unwrap_or_default());
                drawers.extend(draws.map(|placed| (std::ptr::from_ref(placed.draw), place)));
            }
        }
        drawers
    }

    /// Each command that is drawn into a picture, with the state that it starts from and the picture's size.
    fn stages<'d>(&'d self, output: &'d Data) -> Vec<(&'d Command, DrawState, glam::UVec2)> {
        let mut stages = Vec::new();
        if let Data::Command(command) = output {
            stages.push((command, draw_state(self.capture.camera), self.capture.size));
        }
        for link in self.links {
            if let Some(Data::Texture(texture)) = link.results.first() {
                let drawn = link.feeders.iter().flat_map(|feeder| commands(&self.links[*feeder]));
                stages.extend(drawn.map(|command| (command, DrawState::default(), texture.size())));
            }
        }
        stages
    }

    fn invisibility(&self, placed: &Placed, drawer: &Link, size: glam::UVec2) -> Option<Ailment> {
        let DrawState { space, shading } = &*placed.state;
        let material = shading
            .material
            .as_ref()
            .filter(|it| it.alpha != AlphaMode::Opaque && placed.draw.surface.is_some());
        if space.tint.w <= 0.0
            || material.is_some_and(|it| it.base_color.w <= 0.0)
            || self.has_clear_color(drawer)
        {
            return Some(Ailment::ZeroAlpha);
        }
        let to_clip = space.object_to_clip(size);
        if !to_clip.is_finite() {
            return Some(Ailment::NotANumber);
        }
        if placed.draw.vertex_count() == 0 {
            return Some(Ailment::ZeroSize);
        }
        let bounds = placed.object_bounds(self.gpu).ok()??;
        let corners = bounds.corners().map(|corner| to_clip * corner.extend(1.0));
        let all = |test: &dyn Fn(Vec4) -> bool| corners.into_iter().all(test);
        let places = corners.map(|corner| corner.xy() / corner.w * size.as_vec2() / 2.0);
        let span = places.into_iter().reduce(Vec2::max)? - places.into_iter().reduce(Vec2::min)?;
        if all(&|corner| corner.w <= 0.0) {
            Some(Ailment::BehindCamera)
        } else if (0..2).any(|axis| {
            all(&|corner| corner[axis] > corner.w) || all(&|corner| corner[axis] < -corner.w)
        }) {
            Some(Ailment::OffScreen)
        } else if all(&|corner| corner.z < 0.0) || all(&|corner| corner.z > corner.w) {
            Some(Ailment::Clipped)
        } else {
            let is_speck = all(&|corner| corner.w > 0.0) && span.max_element() < SMALLEST_PIXELS;
            (is_speck || has_no_area(placed)).then_some(Ailment::ZeroSize)
        }
    }

    fn has_clear_color(&self, drawer: &Link) -> bool {
        let color =
            drawer.inputs().iter().find(|input| input.name == "Color" && input.ty == Type::Vector4);
        color.is_some_and(|input| match drawer.graph.sources(drawer.child.id, input.id).first() {
            Some(source) if !drawer.child.animations.contains_key(&input.id) => {
                let mut feeders = drawer.feeders.iter().map(|place| &self.links[*place]);
                let results = feeders
                    .find(|feeder| feeder.child.id == source.child)
                    .map_or(&[][..], |it| &it.results);
                !results.is_empty()
                    && results
                        .iter()
                        .all(|data| matches!(data, Data::Value(value) if is_clear(value)))
            }
            _ => is_clear(&drawer.child.value_at(input, self.bars)),
        })
    }
}

pub(super) fn is_clear(value: &Value) -> bool {
    matches!(value, Value::Vector4(color) if color.w <= 0.0)
}

fn commands<'l>(link: &'l Link) -> impl Iterator<Item = &'l Command> {
    link.results
        .iter()
        .filter_map(|data| if let Data::Command(command) = data { Some(command) } else { None })
}

/// Whether a mesh's triangles are squashed onto a line.
fn has_no_area(placed: &Placed) -> bool {
    let Extent::Within(bounds) = placed.draw.extent else { return false };
    let [x, y, z] =
        Vec3::AXES.map(|axis| placed.state.space.transform.transform_vector3(axis * bounds.size()));
    placed.draw.triangle_count() > 0 && [x.cross(y), y.cross(z), z.cross(x)] == [Vec3::ZERO; 3]
}
