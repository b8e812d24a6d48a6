//! Solution: replacing a class while the program runs.

use ch02_classloader::lab::{Class, Lab, Loader, Source, Thrown};

/// A program with plugins that can be replaced.
pub struct Plugins {
    /// The loader of the program itself, and of the interface that plugins implement.
    pub app: Loader,
    /// The loader of the latest plugin. At first it is `app`.
    pub latest: Loader,
}

impl Plugins {
    /// Loads a new version of the class `name` from `files`.
    pub fn reload(&mut self, lab: &mut Lab, name: &str, files: Source) -> Result<Class, Thrown> {
        // SOLUTION
        let loader = lab.parent_first("plugin", self.app, files);
        let class = lab.load(loader, name)?;
        self.latest = loader;
        Ok(class)
        // STARTER
        // self.latest = lab.parent_first("plugin", self.latest, files);
        // lab.load(self.latest, name)
        // END
    }
}

#[path = "../../exercises/ch02/tests/03_hot_reload.rs"]
mod tests;
