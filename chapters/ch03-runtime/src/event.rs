//! One stream of everything worth watching. The VM emits typed events; logs, counters and the
//! book's figures are all sinks of the same stream. With no sink, no event is even built.

use std::any::Any;
use std::fmt;

use ch02_classloader::LoadedClass;

use crate::{ClassRef, Ref};

/// Something that happened. It displays as its line in the log, and a sink that wants more
/// downcasts it.
pub trait Event: Any + fmt::Display {
    /// The tags that select it in `-Xlog`, such as `class,load`.
    fn tags(&self) -> &'static str;
}

/// A listener. It runs on the thread that emits, perhaps with the world stopped.
pub trait Sink: Send + Sync {
    /// Takes one event.
    fn accept(&self, event: &dyn Event);
}

impl<F: Fn(&dyn Event) + Send + Sync> Sink for F {
    fn accept(&self, event: &dyn Event) {
        self(event);
    }
}

/// A class has been defined.
pub struct ClassLoaded {
    /// The class.
    pub class: ClassRef,
    /// Where its bytes came from.
    pub source: String,
}

impl ClassLoaded {
    /// Its tags.
    pub const TAGS: &'static str = "class,load";
}

impl Event for ClassLoaded {
    fn tags(&self) -> &'static str {
        Self::TAGS
    }
}

impl fmt::Display for ClassLoaded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} source: {}", self.class, self.source)
    }
}

/// A class has been freed, along with its loader.
pub struct ClassUnloaded {
    /// Its name.
    pub name: String,
    /// Where it was in Metaspace.
    pub address: u32,
}

impl ClassUnloaded {
    /// Its tags.
    pub const TAGS: &'static str = "class,unload";
}

impl Event for ClassUnloaded {
    fn tags(&self) -> &'static str {
        Self::TAGS
    }
}

impl fmt::Display for ClassUnloaded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "unloading class {} {:#018x}", self.name, self.address)
    }
}

/// A class has been verified, if it had to be, and given its vtable.
pub struct ClassLinked {
    /// The class.
    pub class: ClassRef,
    /// Whether the verifier ran.
    pub verified: bool,
}

impl ClassLinked {
    /// Its tags.
    pub const TAGS: &'static str = "class,link";
}

impl Event for ClassLinked {
    fn tags(&self) -> &'static str {
        Self::TAGS
    }
}

impl fmt::Display for ClassLinked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let how = if self.verified { "verified" } else { "trusted" };
        write!(f, "{} {how}, {} vtable slots", self.class, self.class.vtable().count())
    }
}

/// An object has been given a monitor, or has had it taken back.
pub struct MonitorChanged {
    /// Where the object is.
    pub address: usize,
    /// Its class.
    pub class: ClassRef,
    /// Whether it has one now.
    pub is_inflated: bool,
    /// Why.
    pub cause: &'static str,
}

impl MonitorChanged {
    /// Its tags.
    pub const TAGS: &'static str = "monitorinflation";

    pub(crate) fn new(object: Ref<'_>, is_inflated: bool, cause: &'static str) -> Self {
        MonitorChanged {
            address: object.oop().address(),
            class: object.class(),
            is_inflated,
            cause,
        }
    }
}

impl Event for MonitorChanged {
    fn tags(&self) -> &'static str {
        Self::TAGS
    }
}

impl fmt::Display for MonitorChanged {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let MonitorChanged { address, class, is_inflated, cause } = self;
        let what = if *is_inflated { "inflate" } else { "deflate" };
        write!(f, "{what}({cause}): object={address:#018x}, type='{class}'")
    }
}
