//! # Ask your parent last (build, about 15 minutes)
//!
//! A web server uses version 1 of a JSON library, and an application that it hosts bundles version 2.
//! With parent delegation the application gets version 1. Write the loader that servers use instead,
//! which looks among its own classes first.
//!
//! There are two exceptions, which come from the parent or not at all: everything under `java/`, and
//! the classes whose package is exactly one of `shared`. Those are the types that the server and the
//! application pass to each other.
//!
//! - Read:  book/src/ch02/loaders.md
//! - Tests: tests/02_child_first.rs
//! - Run:   cargo learn child_first
//! - Stuck: cargo learn hint child_first

use ch02_classloader::lab::{Lab, Loader, Source};

/// Adds a loader that prefers its `own` classes to its parent's, except for those in `java/` and
/// in the `shared` packages.
pub fn child_first(lab: &mut Lab, parent: Loader, own: Source, shared: Vec<String>) -> Loader {
    lab.loader("webapp", move |lab, this, name| {
        let _ = (&lab, parent, &own, &shared);
        todo!("what does {name} mean to {this:?}?")
    })
}

#[path = "tests/02_child_first.rs"]
mod tests;
