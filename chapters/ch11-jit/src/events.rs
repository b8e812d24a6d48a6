//! What the compilers tell of their work, in HotSpot's columns.

use std::fmt::{self, Display, Formatter};

use ch03_runtime::event::Event;
use ch03_runtime::prelude::*;

use crate::ir::{Graph, Trap};
use crate::source::bytes_of;

macro_rules! events {
    ($($name:ident: $tags:literal,)*) => {
        $(impl Event for $name {
            fn tags(&self) -> &'static str {
                $tags
            }
        })*
        pub(crate) const TAGS: &[&str] = &[$($tags),*];
    };
}

events! {
    Compilation: "jit,compilation",
    Inlining: "jit,inlining",
    Deoptimized: "deoptimization",
    Swept: "codecache",
}

fn name(method: MethodRef) -> String {
    format!("{}::{}", method.class, method.name())
}

/// What became of a compilation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It made this many bytes of code, which is now in use.
    Installed(usize),
    /// The method stays in the tier below, for this reason.
    Skipped(String),
    /// Its code will not be entered again.
    MadeNotEntrant,
}

/// A method has been compiled, or has not, or its code has been withdrawn.
#[derive(Clone)]
pub struct Compilation {
    /// Its number.
    pub id: u32,
    /// The method.
    pub method: MethodRef,
    /// The tier.
    pub tier: u8,
    /// If it is of a loop, the offset at which that starts.
    pub loop_bci: Option<u16>,
    /// What happened.
    pub outcome: Outcome,
}

impl Display for Compilation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Compilation { id, method, tier, loop_bci, .. } = *self;
        let mark = |mark, is_so: bool| if is_so { mark } else { ' ' };
        let has_handlers =
            method.code().is_some_and(|code| code.exception_table.iter().next().is_some());
        let marks = [
            mark('%', loop_bci.is_some()),
            mark('s', method.access.contains(Access::SYNCHRONIZED)),
            mark('!', has_handlers),
        ];
        write!(f, "{id:4} {}   {tier}       {}", String::from_iter(marks), name(method))?;
        loop_bci.map_or(Ok(()), |bci| write!(f, " @ {bci}"))?;
        write!(f, " ({} bytes)", bytes_of(method))?;
        match &self.outcome {
            Outcome::Installed(_) => Ok(()),
            Outcome::Skipped(why) => write!(f, "   COMPILE SKIPPED: {why}"),
            Outcome::MadeNotEntrant => f.write_str("   made not entrant"),
        }
    }
}

/// Tier 4 has decided about a call.
#[derive(Clone)]
pub struct Inlining {
    /// The method that is called.
    pub callee: MethodRef,
    /// The offset of the call.
    pub bci: u16,
    /// How many inlined calls it is inside.
    pub depth: usize,
    /// What was decided, and why.
    pub reason: &'static str,
}

impl Inlining {
    pub(crate) fn new(callee: MethodRef, bci: u16, depth: usize, reason: &'static str) -> Inlining {
        Inlining { callee, bci, depth, reason }
    }
}

impl Display for Inlining {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Inlining { callee, bci, depth, reason } = *self;
        write!(f, "{:1$}", "", 14 + 2 * depth)?;
        write!(f, "@ {bci}   {} ({} bytes)   {reason}", name(callee), bytes_of(callee))
    }
}

/// A compiled frame has been turned back into interpreted ones.
pub struct Deoptimized {
    /// The number of its compilation.
    pub id: u32,
    /// Why.
    pub trap: Trap,
    /// The innermost of the frames.
    pub method: MethodRef,
    /// Where that goes on.
    pub bci: u16,
    /// How many frames there were.
    pub frames: usize,
    /// How many removed objects had to be made.
    pub objects: usize,
}

impl Display for Deoptimized {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Deoptimized { id, trap, method, bci, frames, objects } = *self;
        write!(
            f,
            "cid={id} {trap:?} in {} @ {bci}: {frames} frames, {objects} objects",
            name(method)
        )
    }
}

/// Code that nobody was running any more has been freed.
pub struct Swept {
    /// The bytes in the cache before.
    pub before: usize,
    /// And after.
    pub after: usize,
}

impl Display for Swept {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "Swept {}K->{}K", self.before >> 10, self.after >> 10)
    }
}

/// Something to show each graph to, after each pass. A VM may have one in its extensions.
pub struct Watcher(pub Box<Watch>);

/// It is given the method, the name of the pass, and the graph.
pub type Watch = dyn Fn(MethodRef, &'static str, &Graph) + Send + Sync;
