//! Step 2: three loaders, and who ends up defining what.

use std::error::Error;

use ch01_classfile::assemble;
use ch02_classloader::lab::{Lab, Loader, Source};

/// Loads one class through a chain of loaders, twice.
pub fn report() -> Result<String, Box<dyn Error>> {
    // ANCHOR: delegate
    let animal = assemble(".class public Animal")?;
    let cat = assemble(".class public Cat \n .super Animal")?;

    let mut lab = Lab::new()?;
    let app = lab.parent_first("app", Loader::BOOT, Source::of([animal])?);
    let plugin = lab.parent_first("plugin", app, Source::of([cat])?);

    let first = lab.load(plugin, "Cat")?;
    let second = lab.load(plugin, "Cat")?;
    // ANCHOR_END: delegate
    Ok(format!("{}\nthe same class both times: {}\n", lab.take_log().join("\n"), first == second))
}

fn main() -> Result<(), Box<dyn Error>> {
    report().map(|text| print!("{text}"))
}
