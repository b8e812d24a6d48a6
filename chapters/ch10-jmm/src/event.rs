//! What the locks tell `-Xlog`. Inflation and deflation are chapter 3's events.

use std::fmt;

use ch03_runtime::ClassRef;
use ch03_runtime::event::Event;

/// The world has been stopped to take a bias away.
pub struct Revoked {
    /// The class of the object.
    pub class: ClassRef,
    /// Whether its thread had it locked at the time.
    pub was_held: bool,
    /// Whether that was once too often, and the whole class has lost its bias.
    pub is_bulk: bool,
}

impl Revoked {
    /// Its tags.
    pub const TAGS: &'static str = "biasedlocking";
}

impl Event for Revoked {
    fn tags(&self) -> &'static str {
        Self::TAGS
    }
}

impl fmt::Display for Revoked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let state = if self.was_held { "locked" } else { "unlocked" };
        let rest = if self.is_bulk { ", and every other of that type" } else { "" };
        write!(f, "revoke({state}): type='{}'{rest}", self.class)
    }
}

/// A thread has spun on a monitor.
pub struct Spun {
    /// The pauses that it was allowed.
    pub budget: u32,
    /// Whether it got the lock within them.
    pub won: bool,
}

impl Spun {
    /// Its tags.
    pub const TAGS: &'static str = "spinning";
}

impl Event for Spun {
    fn tags(&self) -> &'static str {
        Self::TAGS
    }
}

impl fmt::Display for Spun {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} with a budget of {}", if self.won { "won" } else { "lost" }, self.budget)
    }
}
