//! What the linker tells `-Xlog:methodhandles+indy`.

use std::fmt;

use ch03_runtime::event::Event;
use ch03_runtime::{ClassRef, MethodRef};

/// The tags of this event.
pub const TAGS: &str = "methodhandles,indy";

/// The bootstrap method of an `invokedynamic` instruction has answered.
pub struct CallSiteLinked {
    /// The class that holds the instruction.
    pub caller: ClassRef,
    /// The instruction's name and descriptor.
    pub site: String,
    /// The simple name of the class that has its bootstrap method.
    pub bootstrap: String,
    /// The method that the instruction calls from now on.
    pub adapter: MethodRef,
}

impl Event for CallSiteLinked {
    fn tags(&self) -> &'static str {
        TAGS
    }
}

impl fmt::Display for CallSiteLinked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} linked by {}", self.caller, self.site, self.bootstrap)
    }
}
