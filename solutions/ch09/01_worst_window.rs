//! Solution: the most time that the collector took out of any stretch of a run.

use ch09_collectors::lab::Pause;

/// The most milliseconds of pause in any `window` milliseconds. A pause that is partly inside the
/// window counts for that part.
pub fn worst_window(pauses: &[Pause], window: f64) -> f64 {
    // SOLUTION
    let paused_before = |end: f64| {
        let overlap = |it: &Pause| it.end.min(end) - (it.end - it.millis).max(end - window);
        pauses.iter().map(|pause| overlap(pause).max(0.0)).sum()
    };
    pauses.iter().map(|pause| paused_before(pause.end)).fold(0.0, f64::max)
    // STARTER
    // todo!("find the worst {window} ms among {} pauses", pauses.len())
    // END
}

#[path = "../../exercises/ch09/tests/01_worst_window.rs"]
mod tests;
