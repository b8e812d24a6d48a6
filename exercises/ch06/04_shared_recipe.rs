//! # Grade 65 (bug, about 15 minutes)
//!
//! Linking is slow, and a program may say `"id=" + id` in fifty places. This linker asks the library
//! once and gives the same linkage to every site with that recipe. It works until somebody prints a
//! grade. There are two faults. Mend both, and go on sharing where that is safe. `Concat`, which
//! describes a site, is in `exercises/ch06/src/lib.rs`.
//!
//! - Read:  book/src/ch06/concat.md
//! - Tests: tests/04_shared_recipe.rs
//! - Run:   cargo learn shared_recipe
//! - Stuck: cargo learn hint shared_recipe

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex};

use ch03_runtime::prelude::*;
use ch03_runtime::seam::{Linkage, Linker};
use ch06_invokedynamic::LibraryLinker;
use exercises_ch06::Concat;

/// What two sites must agree on if they are to share a linkage.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    loader: LoaderRef,
    recipe: String,
}

static KNOWN: LazyLock<Mutex<HashMap<Key, Linkage>>> = LazyLock::new(Mutex::default);

/// Links one `invokedynamic`, without asking the library if it has answered the same before.
pub fn link(t: &mut Thread, caller: ClassRef, index: u16) -> Result<Linkage> {
    let Some(site) = Concat::at(caller, index) else {
        return LibraryLinker.call_site(t, caller, index);
    };
    let key = Key { loader: caller.loader, recipe: site.recipe };
    if let Some(&known) = KNOWN.lock().unwrap().get(&key) {
        return Ok(known);
    }
    let linkage = LibraryLinker.call_site(t, caller, index)?;
    KNOWN.lock().unwrap().insert(key, linkage);
    Ok(linkage)
}

#[path = "tests/04_shared_recipe.rs"]
mod tests;
