//! Solution: how large a display the JDK needs.

use ch03_runtime::prelude::*;

/// The smallest `DISPLAY_SIZE` with which at least `percent` of these classes would have a place
/// in their own display. Interfaces never have one, and do not count. Zero if nothing counts.
pub fn display_size_for(classes: &[ClassRef], percent: usize) -> usize {
    // SOLUTION
    let counted = classes.iter().filter(|class| !class.is_interface());
    let mut needs: Vec<_> = counted.map(|class| class.ancestry().count()).collect();
    needs.sort();
    let enough = (needs.len() * percent).div_ceil(100);
    needs[..enough].last().copied().unwrap_or(0)
    // STARTER
    // todo!("find the size that serves {percent}% of {} classes", classes.len())
    // END
}

#[path = "../../exercises/ch03/tests/04_display_depth.rs"]
mod tests;
