//! `show` and `add`: operators from the nested notation.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::Player;
use crate::Failure;
use crate::language::{Node, Source};
use crate::sandbox::PLAYGROUND;

impl Player<'_> {
    pub(super) fn show(&mut self, tree: &Source) -> Result<(), Failure> {
        self.open_some_project()?;
        let mut made = std::mem::take(&mut self.shown);
        for child in made.drain(..) {
            // The cue may have deleted it, or left its project.
            let _already_gone = self.link.ask(&json!({"method": "deleteOp", "childId": child}))?;
        }
        let root = self.build(&tree.node, &mut made)?;
        self.shown = made;
        self.link.call(json!({"method": "pin", "childId": root})).map(drop)
    }

    pub(super) fn add(&mut self, tree: &Source) -> Result<(), Failure> {
        self.open_some_project()?;
        self.build(&tree.node, &mut Vec::new()).map(drop)
    }

    pub(super) fn open_some_project(&mut self) -> Result<(), Failure> {
        let context = self.link.call(json!({"method": "getContext"}))?;
        if context["hasOpenProject"] != true {
            self.link.call(json!({"method": "openProject", "name": PLAYGROUND}))?;
            // Opening starts the clock afresh, and the cue did not ask for that.
            let (bars, speed) = (&context["time"]["timeInBars"], &context["time"]["playbackSpeed"]);
            if bars != 0.0 || speed != 0.0 {
                self.link.call(json!({"method": "setTime", "timeInBars": bars}))?;
                self.link.call(json!({"method": "setPlayback", "speed": speed}))?;
            }
        }
        Ok(())
    }

    /// Makes an operator and all that feeds it, in the order written. Returns what addresses it.
    fn build(&mut self, node: &Node, made: &mut Vec<Value>) -> Result<Value, Failure> {
        let (symbol, name, values, wires) = match node {
            Node::Existing(child) => return Ok(child.as_str().into()),
            Node::New { symbol, name, values, wires } => (symbol, name, values, wires),
        };
        let mut add = json!({"method": "addOp", "symbolName": symbol});
        if let Some(name) = name {
            add["name"] = name.as_str().into();
        }
        if !values.is_empty() {
            add["inputs"] = values.clone().into();
        }
        let child = self.link.call(add)?["childId"].take();
        made.push(child.clone());
        let mut wired = HashMap::<&str, usize>::new();
        for (input, source) in wires {
            let from = self.build(&source.node, made)?;
            let mut connect = json!({"method": "connect", "sourceChildId": from, "targetChildId": child, "targetInput": input});
            if let Some(output) = &source.output {
                connect["sourceOutput"] = output.as_str().into();
            }
            let earlier = wired.entry(input).or_default();
            connect["multiInputIndex"] = (*earlier).into();
            *earlier += 1;
            self.link.call(connect)?;
        }
        Ok(child)
    }
}
