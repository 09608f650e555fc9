//! Finding the input behind a symptom, by trying the graph without it. So it needs to know nothing of any operator.

use std::time::{Duration, Instant};

use tiller_graph::{ChildId, GraphError, SlotId, SymbolId, Target, Transaction};

use super::Case;
use super::survey::Link;
use super::symptoms::{Ailment, Symptom};

/// After this long the symptoms that are left go without a cause.
const PATIENCE: Duration = Duration::from_secs(3);

/// An input that is not as it would be by default.
#[derive(Clone, PartialEq)]
pub(super) struct Suspect {
    pub path: Vec<ChildId>,
    pub symbol: SymbolId,
    pub child: ChildId,
    pub input: SlotId,
}

impl Case {
    /// For each symptom, the most recently changed input whose default cures it.
    pub(super) fn blame(&mut self, symptoms: &[Symptom]) -> Vec<Option<Suspect>> {
        let mut culprits = vec![None; symptoms.len()];
        let started = Instant::now();
        for suspect in self.suspects() {
            if culprits.iter().all(Option::is_some) || started.elapsed() > PATIENCE {
                break;
            }
            let Ok(remaining) = self.symptoms_without(&suspect) else { continue };
            for (symptom, culprit) in symptoms.iter().zip(&mut culprits) {
                if culprit.is_none()
                    && remaining.as_ref().is_some_and(|remaining| !remaining.contains(symptom))
                {
                    *culprit = Some(suspect.clone());
                }
            }
        }
        culprits
    }

    fn suspects(&self) -> Vec<Suspect> {
        let inspection = self.project.inspection();
        let of_link = |link: &Link| {
            let changed = link.inputs().iter().filter(|input| {
                let is_set = link.child.stored(input).is_some_and(|value| value != input.default);
                let is_changed =
                    is_set || link.is_wired(input) || link.child.animations.contains_key(&input.id);
                is_changed && !input.default.components().is_empty()
            });
            let (symbol, child) = (link.graph.id(), link.child.id);
            changed
                .map(|input| Suspect { path: link.path.clone(), symbol, child, input: input.id })
                .collect::<Vec<_>>()
        };
        let mut suspects: Vec<Suspect> =
            inspection.survey(&self.target).iter().flat_map(of_link).collect();
        suspects.sort_by_key(|it| {
            std::cmp::Reverse(inspection.causes.last(it.symbol, it.child, Some(it.input)))
        });
        suspects
    }

    /// The symptoms with one input at its default; `None` if that only hides them by leaving the picture empty.
    fn symptoms_without(&mut self, suspect: &Suspect) -> Result<Option<Vec<Symptom>>, GraphError> {
        let at = Target { child: suspect.child, slot: suspect.input };
        let mut transaction = Transaction::new(&mut self.project.document, &self.project.library);
        transaction.reset_input(suspect.symbol, at)?;
        // It fails when there is no wire, which is as good.
        _ = transaction.disconnect(suspect.symbol, at, None);
        let step = transaction.commit();
        self.invalidate();
        let symptoms = self.symptoms();
        step.roll_back(&mut self.project.document);
        self.invalidate();
        Ok(Some(symptoms)
            .filter(|symptoms| !symptoms.iter().any(|it| it.ailment == Ailment::Empty)))
    }

    fn invalidate(&mut self) {
        let touched = self.project.document.take_touched();
        let (evaluator, world) = self.project.evaluation();
        touched.into_iter().for_each(|touched| evaluator.invalidate(world, touched, None));
    }
}
