//! One stream of everything worth watching. The VM emits typed events; logs, counters and the
//! book's figures are all sinks of the same stream. With no sink, no event is even built.

use std::any::{Any, TypeId};
use std::fmt;
use std::ops::ControlFlow;
use std::time::Duration;

use ch02_classloader::LoadedClass;

use crate::{ClassRef, Frame, Ref, Thread};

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

    /// Whether it has a use for events of this type. One that no sink wants is never built.
    fn wants(&self, _event: TypeId) -> bool {
        true
    }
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
    /// The names of its loader and of that one's ancestors, short of the bootstrap loader.
    pub loaders: Vec<String>,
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

/// A thread has slept until it could have an object's lock, or one of `java.util.concurrent`'s.
pub struct Contended {
    /// The object's class.
    pub class: ClassRef,
    /// Where the thread wanted the lock.
    pub at: Option<Frame>,
    /// How long it slept.
    pub waited: Duration,
}

impl Contended {
    /// Its tags.
    pub const TAGS: &'static str = "contention";
}

impl Event for Contended {
    fn tags(&self) -> &'static str {
        Self::TAGS
    }
}

impl fmt::Display for Contended {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "slept {}us for a {}", self.waited.as_micros(), self.class)?;
        self.at.map_or(Ok(()), |at| write!(f, " at {at}"))
    }
}

/// The VM is about to throw `OutOfMemoryError`.
pub struct OutOfMemory {
    /// The error's message.
    pub message: String,
    /// Where the memory was asked for.
    pub at: Option<Frame>,
}

impl OutOfMemory {
    /// Its tags.
    pub const TAGS: &'static str = "oom";
}

impl Event for OutOfMemory {
    fn tags(&self) -> &'static str {
        Self::TAGS
    }
}

impl fmt::Display for OutOfMemory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        self.at.map_or(Ok(()), |at| write!(f, " at {at}"))
    }
}

/// The frame to name as the cause of an event: the innermost that has bytecode and is not just
/// passing a request on, as those of `Class.forName`, `Object.wait` and `Lock.lock` are.
pub fn cause(t: &Thread) -> Option<Frame> {
    t.walk(|frame| {
        let class = frame.method.class.name();
        let is_go_between = matches!(class, "java/lang/Class" | "java/lang/Object")
            || class.starts_with("java/util/concurrent/locks/");
        match is_go_between || frame.method.is_native() {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(frame),
        }
    })
}
