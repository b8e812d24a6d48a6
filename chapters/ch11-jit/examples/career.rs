//! Step 1: each time that one of `Warm`'s methods changes tier, and what its counter said then.

mod stage;

use std::any::Any;

use ch03_runtime::event::Event;
use ch11_jit::events::{Compilation, Outcome};
use ch11_jit::profile::Dossier;

// ANCHOR: listen
fn listen(event: &dyn Event) {
    if let Some(Compilation { method, tier, loop_bci, outcome: Outcome::Installed(_), .. }) =
        (event as &dyn Any).downcast_ref()
    {
        let calls = Dossier::of(method).profile().map_or(0, |profile| profile.count(0));
        let name = format!("{}{}", method.name(), if loop_bci.is_some() { "'s loop" } else { "" });
        println!("tier {tier}: {name:12} after {calls:4} profiled calls");
    }
}
// ANCHOR_END: listen

/// Runs the step.
pub fn main() {
    stage::play(ch11_jit::vm().sink(listen), "Warm", &[], drop);
}
