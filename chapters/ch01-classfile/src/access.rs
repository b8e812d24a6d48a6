//! Access flags: sixteen bits, some of which mean one thing on a field and another on a method.

use crate::error::Result;
use crate::{Decode, Reader};

bitflags::bitflags! {
    /// The flags of a class, field, method, parameter or module directive.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Access: u16 {
        /// Usable from any package.
        const PUBLIC = 0x0001;
        /// Usable only within the nest.
        const PRIVATE = 0x0002;
        /// Usable within the package and from subclasses.
        const PROTECTED = 0x0004;
        /// Belongs to the class, not to an instance.
        const STATIC = 0x0008;
        /// Cannot be extended, overridden or reassigned.
        const FINAL = 0x0010;
        /// Class: asks for the meaning that `invokespecial` has had since Java 1.0.2.
        const SUPER = 0x0020;
        /// Method: holds a monitor while it runs.
        const SYNCHRONIZED = 0x0020;
        /// Field: reads and writes are ordered between threads.
        const VOLATILE = 0x0040;
        /// Method: written by the compiler to forward to another.
        const BRIDGE = 0x0040;
        /// Field: left out of serialisation.
        const TRANSIENT = 0x0080;
        /// Method: its last parameter was declared with `...`.
        const VARARGS = 0x0080;
        /// Method: has no bytecode, as the VM or a library supplies it.
        const NATIVE = 0x0100;
        /// Class: an interface.
        const INTERFACE = 0x0200;
        /// Cannot be instantiated, or has no body.
        const ABSTRACT = 0x0400;
        /// Method: `strictfp`, which every method has been since Java 17.
        const STRICT = 0x0800;
        /// Made by the compiler, and not in the source.
        const SYNTHETIC = 0x1000;
        /// Class: an annotation interface.
        const ANNOTATION = 0x2000;
        /// An enum class, or one of its constants.
        const ENUM = 0x4000;
        /// Class: really a module descriptor.
        const MODULE = 0x8000;
        /// Parameter or module directive: implied by the language.
        const MANDATED = 0x8000;
    }
}

impl Decode<'_> for Access {
    #[inline]
    fn decode(reader: &mut Reader<'_>) -> Result<Self> {
        reader.read().map(Access::from_bits_retain)
    }
}
