//! What the graph and the operators' statuses say is wrong, without looking at a picture.

use tiller_eval::{Data, Ids, Severity, StatusCode};
use tiller_graph::{Child, Key, SlotId, Value};
use tiller_protocol::Finding;

use super::Inspection;
use super::survey::Link;

pub(super) const OUTSIDE_CLIP: &str = "OUTSIDE_CLIP";

impl Inspection<'_> {
    /// What a link lacks or failed at.
    pub(super) fn gaps_of(&self, link: &Link) -> Vec<Finding> {
        if link.child.disabled {
            return Vec::new();
        }
        let Some(signature) = link.signature else {
            if let Some(finding) = self.uncompiled(link.child) {
                return vec![finding];
            }
            let effect = match link.passed_input(self.world) {
                Some(_) => "It passes on what is wired into it.",
                None => "It gives nothing.",
            };
            let problem = format!(" is a placeholder for an operator that Tiller lacks. {effect}");
            return vec![self.finding(link, None, "MISSING_OPERATOR", &problem)];
        };
        let mut set: Vec<SlotId> =
            link.child.values.keys().chain(link.child.animations.keys()).copied().collect();
        set.extend(link.graph.wired_inputs(link.child.id).map(|(slot, _)| slot));
        set.retain(|slot| signature.input(*slot).is_none() && !link.child.bypassed);
        set.retain(|slot| !Ids::built_in(&signature.name).is_housekeeping(*slot));
        set.sort_unstable();
        set.dedup();
        let missing = set.into_iter().map(|slot| {
            let known = self.world.document.remembered(signature.id).and_then(|known| known.input(slot));
            let name = known.map_or_else(|| slot.to_string(), |input| input.name.clone());
            let problem = format!(".{name} is set or wired, but the operator has no such input here, so it has no effect.");
            self.finding(link, Some((slot, &name)), "MISSING_INPUT", &problem)
        });
        let status =
            link.status.filter(|status| status.severity > Severity::Notice).map(|status| {
                let input =
                    status.input.as_deref().and_then(|name| signature.find_input(Some(name)).ok());
                let is_about_file =
                    matches!(status.code, StatusCode::MissingAsset | StatusCode::BrokenAsset);
                let file = || {
                    signature
                        .inputs
                        .iter()
                        .find(|input| is_about_file && input.usage == tiller_graph::Usage::File)
                };
                let input = input.or_else(file).map(|input| (input.id, &*input.name));
                self.finding(link, input, code_of(status.code), &format!(": {}", status.message))
            });
        status.into_iter().chain(missing).collect()
    }

    /// Why a placeholder's operator is absent, if the reason is that its file does not compile.
    pub(super) fn uncompiled(&self, child: &Child) -> Option<Finding> {
        let failure = self.world.library.failure(child.symbol)?;
        let label = self.world.document.label(self.world.library, child);
        Some(Finding {
            child_id: child.id.0,
            code: code_of(failure.code).into(),
            message: format!("{label}: {}", failure.message),
            ..Finding::default()
        })
    }

    pub(super) fn switched_off(&self, link: &Link) -> Option<Finding> {
        if link.child.disabled {
            Some(self.finding(link, None, "DISABLED", " is disabled, so it gives nothing."))
        } else {
            link.child.bypassed.then(|| {
                self.finding(
                    link,
                    None,
                    "BYPASSED",
                    " is bypassed, so it only passes its first input on.",
                )
            })
        }
    }

    pub(super) fn outside_clip(&self, link: &Link) -> Option<Finding> {
        let (clip, bars) = link.child.clip.zip(link.missed_clip_at)?;
        let [start, end, now] = [clip.start, clip.end, bars].map(Key::snap);
        let [start_secs, end_secs] =
            [clip.start, clip.end].map(|bars| Key::snap(self.world.document.bars_to_secs(bars)));
        let problem = format!(
            " runs from {start} until {end} bars ({start_secs} to {end_secs} s), so it gives nothing at {now} bars."
        );
        Some(self.finding(link, None, OUTSIDE_CLIP, &problem))
    }

    /// Where a number that is not finite enters: in a stored value, or in a result whose feeders have none.
    pub(super) fn not_finite(&self, link: &Link, links: &[Link]) -> Option<Finding> {
        let stored = link.inputs().iter().find(|input| {
            link.ran(self.world)
                && !link.is_wired(input)
                && link.child.stored(input).is_some_and(|value| has_nan(&value))
        });
        if let Some(input) = stored {
            let problem = format!(".{} is not a number.", input.name);
            return Some(self.finding(
                link,
                Some((input.id, &input.name)),
                "NOT_A_NUMBER",
                &problem,
            ));
        }
        let is_origin = gives_non_finite(link)
            && !link.feeders.iter().any(|feeder| gives_non_finite(&links[*feeder]));
        is_origin.then(|| {
            self.finding(link, None, "NOT_A_NUMBER", " gives NaN or infinity. Check its inputs.")
        })
    }
}

fn has_nan(value: &Value) -> bool {
    value.components().iter().any(|part| part.is_nan())
}

fn gives_non_finite(link: &Link) -> bool {
    let is_non_finite = |value: &Value| value.components().iter().any(|part| !part.is_finite());
    link.results.iter().any(|data| matches!(data, Data::Value(value) if is_non_finite(value)))
}

fn code_of(code: StatusCode) -> &'static str {
    match code {
        StatusCode::UnwiredInput => "UNWIRED_INPUT",
        StatusCode::MissingAsset => "MISSING_ASSET",
        StatusCode::BrokenAsset => "BROKEN_ASSET",
        StatusCode::InvalidInput => "INVALID_INPUT",
        StatusCode::Gpu => "SHADER_FAILED",
        StatusCode::Script => "SCRIPT_FAILED",
        StatusCode::Internal => "INTERNAL_ERROR",
    }
}
