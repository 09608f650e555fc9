//! Why a picture is empty or wrong.
//!
//! `survey` finds the operators behind an output, `faults` reads their statuses and switches, `symptoms` looks at what
//! they draw, and `blame` finds the input behind each symptom. All of it runs on a copy of the project.

mod blame;
mod faults;
mod survey;
mod symptoms;

use tiller_eval::{Data, Moment, Target, View};
use tiller_graph::{Style, Usage};
use tiller_protocol::{Diagnose, Diagnosis, ErrorCode, Finding};
use tiller_render::Capture;

pub(crate) use survey::Inspection;

use crate::instance::makes_picture;
use crate::look::draw_state;
use crate::snapshot::Offline;
use crate::{Answer, Engine, Result};
use blame::Suspect;
use survey::Link;
use symptoms::{Ailment, Examination, Symptom};

const MAX_FINDINGS: usize = 50;

/// The placeholders, missing inputs and failed operators that an evaluated output depends on.
pub(crate) fn gaps(inspection: Inspection, target: &Target) -> Vec<Finding> {
    let links = inspection.survey(target);
    links.iter().rev().flat_map(|link| inspection.gaps_of(link)).take(MAX_FINDINGS).collect()
}

/// The operators that an evaluated output runs although their files do not compile, each kind once.
pub(crate) fn uncompiled(inspection: Inspection, target: &Target) -> Vec<Finding> {
    let mut kinds = rustc_hash::FxHashSet::default();
    let children = inspection.survey(target).into_iter().rev().map(|link| link.child);
    children
        .filter(|child| !child.disabled && !child.bypassed && kinds.insert(child.symbol))
        .filter_map(|child| inspection.uncompiled(child))
        .collect()
}

pub(crate) fn diagnose(engine: &mut Engine, request: Diagnose) -> Result<Answer<Diagnosis>> {
    let session = engine.session()?;
    let (path, child) = (request.instance_path.as_deref(), request.child_id.as_deref());
    let target = match session.locate_output(path, child) {
        Err(error) if error.code == ErrorCode::NoOutput => {
            let asked = session.locate(path, child)?.or(session.output_view().instance.clone());
            let failed = asked.and_then(|it| it.child(session.document()));
            let finding = failed.and_then(|(_, child)| session.inspection().uncompiled(child));
            let finding = finding.unwrap_or(Finding {
                code: "NOTHING_SHOWN".into(),
                message: error.detail,
                ..Finding::default()
            });
            return Ok(Answer::Now(Diagnosis { findings: vec![finding] }));
        }
        other => other?,
    };
    let mut look = engine.look_at(target.clone());
    let capture = look.capture;
    // The live evaluator goes first, so that the statuses and the log tell the same story.
    engine.after(
        move |engine| engine.evaluate(&mut look),
        move |engine, _| {
            let moment = engine.clock.moment.clone();
            engine.on_copy(move |project| {
                Ok(Diagnosis { findings: Case { project, target, moment, capture }.findings() })
            })
        },
    )
}

/// An output under examination.
struct Case {
    project: Offline,
    target: Target,
    moment: Moment,
    capture: Capture,
}

impl Case {
    fn findings(&mut self) -> Vec<Finding> {
        let mut symptoms = self.symptoms();
        let mut findings = self.faults(&symptoms);
        // Those explain an empty picture and NaN better than the symptom does. A bypass seldom does,
        // and a clip explains only itself.
        let explains = |finding: &Finding, symptom: &Symptom| match &*finding.code {
            "BYPASSED" => false,
            faults::OUTSIDE_CLIP => finding.child_id == symptom.child.0,
            _ => true,
        };
        symptoms.retain(|it| {
            !matches!(it.ailment, Ailment::Empty | Ailment::NotANumber)
                || !findings.iter().any(|finding| explains(finding, it))
        });
        symptoms.truncate(MAX_FINDINGS);
        let culprits = self.blame(&symptoms);
        self.pull();
        let inspection = self.project.inspection();
        let links = inspection.survey(&self.target);
        findings.extend(
            symptoms
                .iter()
                .zip(culprits)
                .filter_map(|(it, culprit)| self.explain(&links, it, culprit)),
        );
        findings.truncate(MAX_FINDINGS);
        findings
    }

    fn pull(&mut self) -> Data {
        let view = View {
            moment: &self.moment,
            resolution: self.capture.size,
            draw: draw_state(self.capture.camera),
        };
        self.project.pull(&self.target, &view)
    }

    /// Evaluates the graph as it is now and looks at it. With no device, the operators' statuses say so.
    fn symptoms(&mut self) -> Vec<Symptom> {
        let output = self.pull();
        let Ok(gpu) = self.project.gpu.get() else { return Vec::new() };
        let links = self.project.inspection().survey(&self.target);
        Examination { links: &links, gpu, capture: self.capture, bars: self.moment.bars }
            .symptoms(&output)
    }

    fn faults(&self, symptoms: &[Symptom]) -> Vec<Finding> {
        let inspection = self.project.inspection();
        let links = inspection.survey(&self.target);
        let is_empty =
            |link| symptoms.iter().any(|it| it.ailment == Ailment::Empty && it.is_about(link));
        // Most clips of a timeline do not run at any one time, which is no fault while something is drawn.
        let draws_nothing = links.iter().any(|link| is_empty(link) && link.gives_nothing());
        let of_link = |link| {
            let mut findings = inspection.gaps_of(link);
            findings.extend(
                inspection
                    .switched_off(link)
                    .into_iter()
                    .chain(inspection.not_finite(link, &links)),
            );
            if draws_nothing {
                findings.extend(inspection.outside_clip(link));
            }
            if is_empty(link) && findings.is_empty() {
                findings.extend(starved(inspection, link));
            }
            findings
        };
        let mut findings: Vec<Finding> = links.iter().rev().flat_map(of_link).collect();
        // Switches may well be meant, so they come last.
        findings.sort_by_key(|finding| matches!(&*finding.code, "BYPASSED" | "DISABLED"));
        findings
    }

    fn explain(
        &self,
        links: &[Link],
        symptom: &Symptom,
        culprit: Option<Suspect>,
    ) -> Option<Finding> {
        let inspection = self.project.inspection();
        let ailing = links.iter().find(|link| symptom.is_about(link))?;

        let cause = culprit.and_then(|culprit| {
            let link = links
                .iter()
                .find(|link| link.child.id == culprit.child && link.path == culprit.path)?;
            Some((link, link.signature?.input(culprit.input)?))
        });
        let Some((link, input)) = cause else {
            let (code, ailment) = symptom.ailment.describe();
            return Some(inspection.finding(ailing, None, code, &format!(" {ailment}.")));
        };
        let is_driven = link.is_wired(input) && !link.child.animations.contains_key(&input.id);
        let value = (!is_driven).then(|| link.child.value_at(input, self.moment.bars));
        // An operator may give nothing at all for a clear colour.
        let is_clear =
            input.usage == Usage::Color && value.as_ref().is_some_and(symptoms::is_clear);
        let (code, ailment) =
            if is_clear { Ailment::ZeroAlpha } else { symptom.ailment }.describe();
        let value = value
            .map_or("wired".to_owned(), |value| input.encode_as(&value, Style::Plain).to_string());
        let problem =
            format!(".{} is {value}, so {} {ailment}.", input.name, inspection.label(ailing));
        Some(inspection.finding(link, Some((input.id, &input.name)), code, &problem))
    }
}

/// The finding for an operator that gives an empty picture and has nothing wired to work on.
fn starved(inspection: Inspection, link: &Link) -> Option<Finding> {
    let mut inputs = link.inputs().iter().filter(|input| makes_picture(input.ty));
    let first = inputs
        .next()
        .filter(|input| !link.is_wired(input) && inputs.all(|other| !link.is_wired(other)))?;
    let problem = format!(".{} has no wire, so there is nothing to show.", first.name);
    Some(inspection.finding(link, Some((first.id, &first.name)), "UNWIRED_INPUT", &problem))
}
