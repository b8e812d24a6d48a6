//! Step 2: a literal becomes an object when its `ldc` first runs.

#[path = "../../ch06-invokedynamic/examples/lab/mod.rs"]
mod lab;

use ch03_runtime::prelude::*;
use ch07_strings::{Table, Text};

/// Runs the step.
pub fn main() {
    let classes = jdk_samples::sample("ch07/Menu").classes();
    lab::boot(ch07_strings::vm(), Some(&classes), |t| {
        // ANCHOR: lazy
        let table = Table::of(t).expect("this VM has the table");
        let show = |t: &Thread, moment: &str| {
            let is_interned = |text: &&str| table.find(t, &Text::literal(text)).is_some();
            let present: Vec<_> =
                ["ristretto", "americano"].into_iter().filter(is_interned).collect();
            println!("{moment:12} {present:?}");
        };
        let menu = lab::load(t, "Menu")?;
        t.initialize(menu)?;
        show(t, "initialised");
        for method in ["small", "small", "usual", "large"] {
            lab::call(t, menu, method)?;
            show(t, &format!("{method}()"));
        }
        // ANCHOR_END: lazy
        Ok(())
    });
}
