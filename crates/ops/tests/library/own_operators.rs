//! A rig with operators from files, and ways to read its results.

use std::fs;

use glam::{UVec2, Vec4};
use tiller_eval::Slot;
use tiller_graph::ChildId;
use tiller_ops::UserOperators;
use tiller_render::{Capture, Point, Points, Subject, Texture};

use crate::rig::{GPU, Rig};

fn read(files: &[(&str, &str)]) -> UserOperators {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    UserOperators::default().reread(folder.path(), "Test", GPU.get().ok())
}

/// The errors in one file, as `line:column: message`.
pub fn errors(name: &str, text: &str) -> Vec<String> {
    read(&[(name, text)])
        .failures()
        .flat_map(|failure| failure.errors)
        .map(|it| format!("{}:{}: {}", it.line, it.column, it.message))
        .collect()
}

impl Rig {
    pub fn with_files(files: &[(&str, &str)]) -> Self {
        let (mut rig, operators) = (Self::new(), read(files));
        assert_eq!(operators.failures().collect::<Vec<_>>(), []);
        for definition in operators.changes_since(&UserOperators::default()).definitions {
            rig.library.insert(definition);
        }
        rig
    }

    /// The first output, which must be there.
    pub fn result<T: Slot>(&mut self, child: ChildId) -> T {
        T::from_data(&self.pull(self.output(child, 0)))
            .unwrap_or_else(|| panic!("no result: {}", self.complaint(child)))
    }

    /// The child's status after evaluating it.
    pub fn complaint(&mut self, child: ChildId) -> String {
        self.pull(self.output(child, 0));
        self.evaluator
            .status(self.document.root(), child)
            .map_or_default(|status| status.message.to_string())
    }

    /// The middle row of an image.
    pub fn row(&mut self, child: ChildId) -> Vec<Vec4> {
        let texture: Texture = self.result(child);
        let (size, subject) = (texture.size(), Subject::Texture(texture));
        let picture = Capture { exact: true, ..Capture::new(size) }
            .start(GPU.get().unwrap(), &subject)
            .unwrap()
            .wait()
            .unwrap();
        (0..size.x).map(|x| picture.pixel(UVec2::new(x, size.y / 2)).unwrap()).collect()
    }

    pub fn points(&mut self, child: ChildId) -> Vec<Point> {
        let points: Points = self.result(child);
        points.read(GPU.get().unwrap(), 0..points.count()).unwrap().wait().unwrap()
    }
}
