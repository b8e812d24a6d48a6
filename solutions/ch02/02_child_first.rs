//! Solution: a web application's loader.

use ch02_classloader::lab::{Lab, Loader, Source};

/// Adds a loader that prefers its `own` classes to its parent's, except for those in `java/` and
/// in the `shared` packages.
pub fn child_first(lab: &mut Lab, parent: Loader, own: Source, shared: Vec<String>) -> Loader {
    lab.loader("webapp", move |lab, this, name| {
        // SOLUTION
        let package = ch02_classloader::package_of(name);
        let must_agree = name.starts_with("java/") || shared.iter().any(|it| it == package);
        if !must_agree && let Some(class) = own.find_class(lab, this, name)? {
            return Ok(Some(class));
        }
        lab.ask(parent, name)
        // STARTER
        // let _ = (&lab, parent, &own, &shared);
        // todo!("what does {name} mean to {this:?}?")
        // END
    })
}

#[path = "../../exercises/ch02/tests/02_child_first.rs"]
mod tests;
