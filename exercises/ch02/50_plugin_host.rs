//! # Project: a delegating loader
//!
//! You write the class loaders of a program that is made of plugins. They start by delegating to a
//! parent, and end up choosing between versions of a library and replacing one while Java runs.
//! The types, and the three things that the VM will do for you, are in `src/plugins.rs`.
//!
//! - Read:  book/src/projects/plugin-host.md
//! - Tests: tests/50_plugin_host.rs
//! - Run:   cargo learn plugin_host
//! - Stuck: cargo learn hint plugin_host

use exercises_ch02::plugins::*;

/// Your loaders, and whatever you need to know about them.
#[derive(Default)]
pub struct Plugins {}

impl Host for Plugins {
    fn install(&mut self, plugin: Plugin) -> Result<(), Unresolved> {
        todo!("give {} a loader", plugin.name)
    }

    fn loader(&self, plugin: &str) -> Option<Loader> {
        todo!("find the loader of {plugin}")
    }

    fn load_class(&self, vm: &mut dyn Vm, loader: Loader, name: &str) -> Answer {
        todo!("find {name} for {loader:?}, with the help of {vm:p}")
    }
}

#[path = "tests/50_plugin_host.rs"]
mod tests;
