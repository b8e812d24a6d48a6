//! Solution: linking equal concatenations once.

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
    // SOLUTION
    descriptor: String,
    constants: Vec<String>,
    // END
}

static KNOWN: LazyLock<Mutex<HashMap<Key, Linkage>>> = LazyLock::new(Mutex::default);

/// Links one `invokedynamic`, without asking the library if it has answered the same before.
pub fn link(t: &mut Thread, caller: ClassRef, index: u16) -> Result<Linkage> {
    let Some(site) = Concat::at(caller, index) else {
        return LibraryLinker.call_site(t, caller, index);
    };
    // SOLUTION
    let Concat { descriptor, recipe, constants } = site;
    let key = Key { loader: caller.loader, recipe, descriptor, constants };
    // STARTER
    // let key = Key { loader: caller.loader, recipe: site.recipe };
    // END
    if let Some(&known) = KNOWN.lock().unwrap().get(&key) {
        return Ok(known);
    }
    let linkage = LibraryLinker.call_site(t, caller, index)?;
    KNOWN.lock().unwrap().insert(key, linkage);
    Ok(linkage)
}

#[path = "../../exercises/ch06/tests/04_shared_recipe.rs"]
mod tests;
