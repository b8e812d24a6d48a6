//! # The plugin that will not reload (bug, about 15 minutes)
//!
//! A loader can define a name only once, so `reload` makes a fresh loader for each version of a plugin.
//! Yet after the first version, every reload returns the old code. Fix it.
//!
//! There is a second fault. A reload that fails must leave `latest` at the version that still works.
//!
//! - Read:  book/src/ch02/loaders.md
//! - Tests: tests/03_hot_reload.rs
//! - Run:   cargo learn hot_reload
//! - Stuck: cargo learn hint hot_reload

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
        self.latest = lab.parent_first("plugin", self.latest, files);
        lab.load(self.latest, name)
    }
}

#[path = "tests/03_hot_reload.rs"]
mod tests;
