//! Step 3: two loaders that disagree about a name, and the constraint that catches them.

use std::error::Error;

use ch01_classfile::assemble;
use ch02_classloader::lab::{Lab, Loader, Source};

/// Passes a `Key` between loaders that each have their own.
pub fn report() -> Result<String, Box<dyn Error>> {
    let vault = ".class public Vault \n .method public static native open(LKey;)V \n .end method";
    // ANCHOR: spoof
    let real_key = assemble(".class public Key \n .field secret Ljava/lang/String;")?;
    let fake_key = assemble(".class public Key \n .field public secret I")?;

    let mut lab = Lab::new()?;
    let app = lab.parent_first("app", Loader::BOOT, Source::of([assemble(vault)?, real_key])?);
    let plugin = lab.parent_first("plugin", app, Source::of([assemble(".class Thief")?])?);

    lab.define(plugin, "Key", &fake_key)?; // without asking its parent
    let thief = lab.load(plugin, "Thief")?;
    let open = lab.resolve_method(&thief, ["Vault", "open", "(LKey;)V"])?;
    let outcome = lab.load(app, "Key");
    // ANCHOR_END: spoof
    let outcome = outcome.map_or_else(|error| error.to_string(), |_| "loaded".into());
    Ok(format!(
        "Thief may call {open}\napp loads its own Key:\n{}\n",
        outcome.replace(". ", ".\n  ")
    ))
}

fn main() -> Result<(), Box<dyn Error>> {
    report().map(|text| print!("{text}"))
}
