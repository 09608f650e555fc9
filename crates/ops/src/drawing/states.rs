//! The graphics states that drawing operators offer, with TiXL's names and numbers.

use tiller_eval::Choice;
use tiller_render::wgpu::{
    BlendComponent, BlendFactor, BlendOperation, BlendState, CompareFunction, Face,
};
use tiller_render::{AddressMode, Raster, Sampling};

use crate::pass::{Filter, Wrap};

/// The [`Raster`] that a drawing operator's usual four inputs describe.
pub fn raster(blend: BlendMode, cull: CullMode, depth_test: bool, depth_write: bool) -> Raster {
    let cull = match cull {
        CullMode::None => None,
        CullMode::Front => Some(Face::Front),
        CullMode::Back => Some(Face::Back),
    };
    let depth_test = if depth_test { CompareFunction::LessEqual } else { CompareFunction::Always };
    Raster { blend: blend.state(), cull, depth_test, depth_write }
}

#[derive(Choice, Clone, Copy, PartialEq)]
pub enum BlendMode {
    Normal,
    Additive,
    Multiply,
    Invert,
    None,
    PreMultipliedExperimental,
    BlendOnWhite,
    BlendOnWhite01,
    #[choice(name = "UseImage_Alpha")]
    UseImageAlpha,
}

impl BlendMode {
    fn state(self) -> Option<BlendState> {
        use BlendFactor::{Dst, One, OneMinusDst, OneMinusSrc, OneMinusSrcAlpha, SrcAlpha, Zero};
        use BlendOperation::{Add, Max, Min, ReverseSubtract};
        let rule = |src_factor, dst_factor, operation| BlendComponent {
            src_factor,
            dst_factor,
            operation,
        };
        let (over, kept) = (BlendComponent::OVER, rule(Zero, One, Add));
        let (color, alpha) = match self {
            Self::Normal => return Some(BlendState::ALPHA_BLENDING),
            Self::None => return None,
            Self::Additive => (rule(SrcAlpha, One, Add), over),
            Self::Multiply => (rule(Dst, Zero, Add), kept),
            Self::Invert => (rule(OneMinusDst, OneMinusSrc, Add), over),
            Self::PreMultipliedExperimental => {
                (rule(SrcAlpha, OneMinusSrcAlpha, Add), rule(One, One, Max))
            }
            Self::BlendOnWhite => (rule(One, SrcAlpha, ReverseSubtract), kept),
            Self::BlendOnWhite01 => (rule(SrcAlpha, OneMinusSrc, ReverseSubtract), kept),
            Self::UseImageAlpha => (rule(One, One, Min), rule(One, One, Min)),
        };
        Some(BlendState { color, alpha })
    }
}

#[derive(Choice, Clone, Copy, PartialEq)]
#[choice(by_name)]
pub enum CullMode {
    None = 1,
    Front,
    Back,
}

#[derive(Choice, Clone, Copy, PartialEq)]
pub enum FillMode {
    Wireframe = 2,
    Solid,
}

/// How a mesh reads its textures, with a sampler alone. None mirrors only once; the two agree from -1 to 1.
pub fn mesh_sampling(filter: Filter, wrap: Wrap) -> Sampling {
    let mode = match wrap {
        Wrap::Border => AddressMode::ClampToBorder,
        Wrap::MirrorOnce => AddressMode::MirrorRepeat,
        other => other.address_mode(),
    };
    Sampling { wrap_u: mode, wrap_v: mode, ..filter.sampling(wrap) }
}

#[derive(Choice, Clone, Copy, PartialEq)]
#[choice(by_name)]
pub enum Comparison {
    Never = 1,
    Less,
    Equal,
    LessEqual,
    Greater,
    NotEqual,
    GreaterEqual,
    Always,
}

impl From<Comparison> for CompareFunction {
    fn from(comparison: Comparison) -> Self {
        match comparison {
            Comparison::Never => Self::Never,
            Comparison::Less => Self::Less,
            Comparison::Equal => Self::Equal,
            Comparison::LessEqual => Self::LessEqual,
            Comparison::Greater => Self::Greater,
            Comparison::NotEqual => Self::NotEqual,
            Comparison::GreaterEqual => Self::GreaterEqual,
            Comparison::Always => Self::Always,
        }
    }
}
