//! When is an object old? When it has survived as many collections as the *tenuring threshold*.
//!
//! The threshold is chosen anew after each collection: as high as will keep the survivors within
//! their share of a survivor space, since whatever overflows is promoted regardless of its age.

use crate::event::{AGE, Tenuring};
use crate::plan::Log;
use crate::{MAX_TENURING_THRESHOLD, TARGET_SURVIVOR_RATIO};

/// The bytes that went to the survivor space, by age.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ages(pub [usize; 16]);

impl Ages {
    /// The bytes of all ages.
    pub fn total(&self) -> usize {
        self.0.iter().sum()
    }

    /// Chooses the next threshold for a survivor space of `capacity` bytes, and logs the table.
    pub fn threshold(&self, capacity: usize, log: Log) -> u32 {
        // ANCHOR: threshold
        let (desired, most) =
            (capacity * TARGET_SURVIVOR_RATIO.get() / 100, MAX_TENURING_THRESHOLD.get());
        let up_to = |age: usize| self.0[..=age].iter().sum::<usize>();
        let threshold = (1..16).find(|&age| up_to(age) > desired).unwrap_or(16).min(most);
        // ANCHOR_END: threshold

        log.emit(|number| Tenuring { number, ages: *self, desired, threshold, most });
        log.say(AGE, || format!("Age table with threshold {threshold} (max threshold {most})"));
        for (age, bytes) in self.0.iter().enumerate().filter(|(_, bytes)| **bytes > 0) {
            log.say(AGE, || format!("- age {age:3}: {bytes:10} bytes, {:10} total", up_to(age)));
        }
        threshold as u32
    }
}
