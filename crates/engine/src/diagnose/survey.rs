//! Finding the operators that an output was made from.

use rustc_hash::{FxHashMap, FxHashSet};
use tiller_eval::{Data, Evaluator, Status, Target, World};
use tiller_graph::{Child, ChildId, InputDef, Signature, SlotId, Source, Symbol, SymbolId};
use tiller_protocol::Finding;

use crate::Instance;
use crate::causes::Causes;

/// Graphs that use each other twice over have exponentially many instances.
const MAX_VISITS: usize = 200_000;

/// A project as it was last evaluated.
#[derive(Clone, Copy)]
pub(crate) struct Inspection<'a> {
    pub world: World<'a>,
    pub evaluator: &'a Evaluator,
    pub causes: &'a Causes,
}

/// One use of an operator that the output depends on.
pub(super) struct Link<'a> {
    pub graph: &'a Symbol,
    pub child: &'a Child,
    /// Child ids from the root to `graph`.
    pub path: Vec<ChildId>,
    /// `None` for a placeholder.
    pub signature: Option<&'a Signature>,
    /// What it gave, in every context that it was asked in.
    pub results: Vec<&'a Data>,
    pub status: Option<&'a Status>,
    /// The bars that it was last asked for at, if its time clip runs at none that it was asked for.
    pub missed_clip_at: Option<f64>,
    /// The links that feed it, by their place in the survey.
    pub feeders: Vec<usize>,
}

impl Link<'_> {
    /// Whether it ran code of its own, and did not just pass something on.
    pub fn ran(&self, world: World) -> bool {
        !self.child.bypassed
            && !self.child.disabled
            && world.library.get(self.child.symbol).is_some()
    }

    /// The input that it passes on, if it is a placeholder.
    pub fn passed_input(&self, world: World) -> Option<SlotId> {
        let placeholder = self.signature.is_none().then_some(self.child.id)?;
        world.document.passed_input(world.library, self.graph, placeholder)
    }

    /// Whether its latest result is none, or a command with no draws.
    pub fn gives_nothing(&self) -> bool {
        self.results.first().is_none_or(|data| match data {
            Data::Command(command) => command.is_empty(),
            other => other.is_none(),
        })
    }

    pub fn is_wired(&self, input: &InputDef) -> bool {
        !self.graph.sources(self.child.id, input.id).is_empty()
    }

    pub fn inputs(&self) -> &[InputDef] {
        self.signature.map_or(&[], |signature| &signature.inputs)
    }
}

/// A wire's start within one use of a graph, and the link that it leads to.
struct Lead {
    path: Vec<ChildId>,
    source: Source,
    consumer: Option<usize>,
}

impl<'a> Inspection<'a> {
    /// Every operator that `target` was made from, consumers first. Branches that nothing pulled are left out.
    pub(super) fn survey(&self, target: &Target) -> Vec<Link<'a>> {
        let document = self.world.document;
        let mut links: Vec<Link> = Vec::new();
        let mut places = FxHashMap::default();
        let mut followed = FxHashSet::default();
        let mut pending = Vec::new();
        let graph_at =
            |path: &[ChildId]| Instance { root: target.root, path: path.to_vec() }.graph(document);
        let follow = |pending: &mut Vec<Lead>, path: &[ChildId], sources: &[Source], consumer| {
            pending.extend(sources.iter().rev().map(|&source| Lead {
                path: path.to_vec(),
                source,
                consumer,
            }));
        };
        match target.path.split_last() {
            Some((&child, path)) => {
                follow(&mut pending, path, &[Source { child, slot: target.output }], None)
            }
            None => follow(
                &mut pending,
                &[],
                sources(graph_at(&[]), ChildId::PARENT, target.output),
                None,
            ),
        }

        for _ in 0..MAX_VISITS {
            let Some(Lead { path, source, consumer }) = pending.pop() else { break };
            if source.child == ChildId::PARENT {
                if let Some((&child, outer)) = path.split_last() {
                    follow(
                        &mut pending,
                        outer,
                        sources(graph_at(outer), child, source.slot),
                        consumer,
                    );
                }
                continue;
            }
            let place = *places.entry((path.clone(), source.child)).or_insert_with(|| {
                links.push(self.link(target.root, &path, graph_at(&path)?, source.child)?);
                Some(links.len() - 1)
            });
            let Some(place) = place else { continue };
            if let Some(consumer) = consumer {
                links[consumer].feeders.push(place);
            }
            let Link { graph, child, signature, .. } = links[place];
            let inner = document.symbol(child.symbol).filter(|_| !child.bypassed);
            if child.disabled || !followed.insert((place, inner.map(|_| source.slot))) {
                continue;
            }
            if inner.is_some() {
                let inside = [&path[..], &[child.id]].concat();
                follow(
                    &mut pending,
                    &inside,
                    sources(inner, ChildId::PARENT, source.slot),
                    Some(place),
                );
                continue;
            }
            let inputs = signature.into_iter().flat_map(|signature| &signature.inputs);
            let inputs = inputs.take(if child.bypassed { 1 } else { usize::MAX }).map(|it| it.id);
            for input in inputs.chain(links[place].passed_input(self.world)) {
                follow(&mut pending, &path, graph.sources(child.id, input), Some(place));
            }
        }
        links
    }

    fn link(
        &self,
        root: SymbolId,
        path: &[ChildId],
        graph: &'a Symbol,
        child: ChildId,
    ) -> Option<Link<'a>> {
        let report = self.evaluator.instance(root, path, child)?;
        let results: Vec<_> = report.results().collect();
        let child = graph.child(child).filter(|_| !results.is_empty())?;
        let signature = self.world.document.signature(self.world.library, child.symbol);
        let misses_clip = !child.bypassed
            && !child.disabled
            && child.clip.is_some_and(|clip| !report.times().any(|bars| clip.contains(bars)));
        Some(Link {
            graph,
            child,
            path: path.to_vec(),
            signature,
            results,
            status: report.status(),
            missed_clip_at: report.times().next().filter(|_| misses_clip),
            feeders: Vec::new(),
        })
    }

    /// A finding about a link, or about one of its inputs. `problem` follows the link's name.
    pub(super) fn finding(
        &self,
        link: &Link,
        input: Option<(SlotId, &str)>,
        code: &str,
        problem: &str,
    ) -> Finding {
        Finding {
            child_id: link.child.id.0,
            code: code.to_owned(),
            message: format!("{}{problem}", self.label(link)),
            input: input.map(|input| input.1.to_owned()),
            command_id: self.causes.last(
                link.graph.id(),
                link.child.id,
                input.map(|input| input.0),
            ),
            instance_path: link.path.iter().map(|id| id.0).collect(),
        }
    }

    pub(super) fn label(&self, link: &Link<'a>) -> &'a str {
        self.world.document.label(self.world.library, link.child)
    }
}

fn sources(graph: Option<&Symbol>, child: ChildId, slot: SlotId) -> &[Source] {
    graph.map_or(&[], |graph| graph.sources(child, slot))
}
