//! The rows of the attributes that describe declarations: nesting, records and parameters.

use crate::reader::structures;
use crate::{Access, Attributes, Table};

structures! {
    /// A row of `BootstrapMethods` (JVMS §4.7.23).
    pub struct BootstrapMethod<'a> {
        /// The `MethodHandle` to call.
        pub method: u16,
        /// The constants to pass to it.
        pub arguments: Table<'a, u16>,
    }

    /// A row of `InnerClasses` (JVMS §4.7.6).
    pub struct InnerClass {
        /// The nested `Class`.
        pub inner_class: u16,
        /// The `Class` of which it is a member, or zero if it is local or anonymous.
        pub outer_class: u16,
        /// Its name in the source, or zero if it is anonymous.
        pub name_index: u16,
        /// Its flags in the source, where it may be `private` or `static`.
        pub access: Access,
    }

    /// The `EnclosingMethod` attribute (JVMS §4.7.7).
    pub struct EnclosingMethod {
        /// The enclosing `Class`.
        pub class: u16,
        /// The method's `NameAndType`, or zero within an initialiser.
        pub method: u16,
    }

    /// A row of `Record` (JVMS §4.7.30).
    pub struct RecordComponent<'a> {
        /// Its name, as a `Utf8` entry.
        pub name_index: u16,
        /// Its type, as a `Utf8` entry.
        pub descriptor_index: u16,
        /// Its signature and annotations.
        pub attributes: Attributes<'a>,
    }

    /// A row of `MethodParameters` (JVMS §4.7.24).
    pub struct Parameter {
        /// Its name as a `Utf8` entry, or zero.
        pub name_index: u16,
        /// Final, synthetic or mandated.
        pub access: Access,
    }
}
