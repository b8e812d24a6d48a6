//! The `Module` attribute (JVMS §4.7.25), which is nearly all of a `module-info.class`.

use crate::Table;
use crate::reader::structures;

structures! {
    /// A module declaration.
    pub struct Module<'a> {
        /// The `Module` entry that names it.
        pub name_index: u16,
        /// `0x20` if it is open.
        pub flags: u16,
        /// Its version as a `Utf8` entry, or zero.
        pub version_index: u16,
        /// The modules that it reads.
        pub requires: Table<'a, Require>,
        /// The packages that others may use.
        pub exports: Table<'a, Export<'a>>,
        /// The packages that others may reflect on.
        pub opens: Table<'a, Export<'a>>,
        /// The `Class` of each service that it looks up.
        pub uses: Table<'a, u16>,
        /// The services that it offers.
        pub provides: Table<'a, Provide<'a>>,
    }

    /// A `requires` directive.
    pub struct Require {
        /// The `Module` required.
        pub module: u16,
        /// `0x20` for `transitive`, `0x40` for `static`.
        pub flags: u16,
        /// The version compiled against as a `Utf8` entry, or zero.
        pub version_index: u16,
    }

    /// An `exports` or `opens` directive.
    pub struct Export<'a> {
        /// The `Package`.
        pub package: u16,
        /// Synthetic or mandated.
        pub flags: u16,
        /// The `Module`s to which it applies. None means all.
        pub to: Table<'a, u16>,
    }

    /// A `provides` directive.
    pub struct Provide<'a> {
        /// The service's `Class`.
        pub service: u16,
        /// The `Class` of each implementation.
        pub with: Table<'a, u16>,
    }
}
