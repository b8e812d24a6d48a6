//! Fields and methods at run time.
//!
//! Their names are borrowed from the class file, which lives as long as they do. The borrow is
//! stored as `'static` because Rust cannot say "as long as my loader", and handed out shortened.

use std::fmt;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::sync::atomic::{AtomicU8, AtomicU32};

use ch01_classfile::{Access, Attributes, BasicType, Code, Kind, MethodDescriptor};
use ch02_classloader::LoadedClass;
use ch02_classloader::dispatch::Outcome;

use crate::thread::Body;
use crate::{ClassRef, Extensions, Meta, order};

/// A pointer to a field.
pub type FieldRef = Meta<Field>;
/// A pointer to a method.
pub type MethodRef = Meta<Method>;

/// One field of one class.
pub struct Field {
    /// The class that declares it.
    pub class: ClassRef,
    /// Its flags.
    pub access: Access,
    /// Its place among the class's fields.
    pub index: u16,
    /// Where it lies in an instance or, if it is static, in the class's mirror.
    pub offset: u32,
    /// Its type.
    pub ty: BasicType,
    /// Whether the VM added it. Java cannot see such a field.
    pub is_injected: bool,
    pub(super) name: &'static str,
    pub(super) descriptor: &'static str,
}

impl Field {
    /// Its name.
    pub fn name(&self) -> &str {
        self.name
    }

    /// Its descriptor.
    pub fn descriptor(&self) -> &str {
        self.descriptor
    }

    /// Whether it belongs to the class, not to an instance.
    pub fn is_static(&self) -> bool {
        self.access.contains(Access::STATIC)
    }

    /// Whether it is the one weak field, whose readers must call [`keep_alive`](crate::Ref::keep_alive).
    pub fn is_referent(&self) -> bool {
        self.name == "referent" && self.class.name() == "java/lang/ref/Reference"
    }

    /// How accesses to it are ordered between threads.
    #[inline]
    pub fn mode(&self) -> order::Mode {
        order::of_field(self.access.contains(Access::VOLATILE))
    }

    /// Its attributes in the class file.
    pub fn attributes(&self) -> Attributes<'_> {
        let declared = self.class.file().and_then(|file| file.fields.get(usize::from(self.index)));
        declared.map(|field| field.attributes).unwrap_or_default()
    }
}

bitflags::bitflags! {
    /// The annotations by which the library speaks to the VM.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Hints: u8 {
        /// Stack traces leave it out.
        const HIDDEN = 1;
        /// It behaves differently depending on who calls it.
        const CALLER_SENSITIVE = 2;
        /// It is part of a method handle, and so never counts as anybody's caller.
        const LAMBDA_FORM = 4;
        /// A compiler should inline it, whatever its size.
        const FORCE_INLINE = 8;
        /// A compiler must not inline it.
        const DONT_INLINE = 16;
    }
}

/// One method of one class.
pub struct Method {
    /// The class that declares it.
    pub class: ClassRef,
    /// Its flags.
    pub access: Access,
    /// Its place among the class's methods, which is also its place in an itable.
    pub index: u16,
    /// What calling it does. This is `Run` or `Abstract`, except in a table's stand-ins.
    pub outcome: Outcome,
    /// Later chapters' state.
    pub extensions: Extensions,
    /// Which machine code a compiler's calls go to. It is zero until the compiler says otherwise.
    pub compiled: AtomicU32,
    entry: AtomicU32,
    pub(super) vtable_slot: AtomicU32,
    hints: AtomicU8,
    code: OnceLock<Option<Meta<Code<'static>>>>,
    pub(super) name: &'static str,
    pub(super) descriptor: &'static str,
}

const UNKNOWN_HINTS: u8 = u8::MAX;
pub(super) const NO_SLOT: u32 = u32::MAX;

impl Method {
    /// Where machine code finds the [entry](Method::entry).
    pub const ENTRY_AT: i32 = std::mem::offset_of!(Method, entry) as i32;

    pub(super) fn new(
        class: ClassRef,
        index: u16,
        access: Access,
        (name, descriptor): (&'static str, &'static str),
    ) -> Method {
        Method {
            class,
            access,
            index,
            outcome: if access.contains(Access::ABSTRACT) {
                Outcome::Abstract
            } else {
                Outcome::Run
            },
            extensions: Extensions::default(),
            compiled: AtomicU32::new(0),
            entry: AtomicU32::new(0),
            vtable_slot: AtomicU32::new(NO_SLOT),
            hints: AtomicU8::new(UNKNOWN_HINTS),
            code: OnceLock::new(),
            name,
            descriptor,
        }
    }

    /// Its name.
    #[inline]
    pub fn name(&self) -> &str {
        self.name
    }

    /// Its descriptor.
    #[inline]
    pub fn descriptor(&self) -> &str {
        self.descriptor
    }

    /// Its descriptor, parsed.
    pub fn signature(&self) -> MethodDescriptor<'_> {
        MethodDescriptor::parse(self.descriptor).expect("the class file was checked")
    }

    /// The types of its arguments, starting with the receiver if it has one.
    pub fn argument_types(&self) -> impl Iterator<Item = BasicType> + Clone {
        let receiver = (!self.is_static()).then_some(BasicType::Reference);
        receiver.into_iter().chain(self.signature().parameters().map(|it| it.basic_type()))
    }

    /// The kinds of its arguments, starting with the receiver if it has one.
    pub fn argument_kinds(&self) -> impl Iterator<Item = Kind> + Clone {
        self.argument_types().filter_map(BasicType::kind)
    }

    /// Whether it has no receiver.
    #[inline]
    pub fn is_static(&self) -> bool {
        self.access.contains(Access::STATIC)
    }

    /// Whether its body is not bytecode.
    pub fn is_native(&self) -> bool {
        self.access.contains(Access::NATIVE)
    }

    /// Whether it is a constructor.
    pub fn is_constructor(&self) -> bool {
        self.name == "<init>"
    }

    /// Whether it takes whatever its caller passes, as `MethodHandle.invoke` does (JVMS 2.9.3).
    pub fn is_signature_polymorphic(&self) -> bool {
        self.access.contains(Access::NATIVE | Access::VARARGS)
            && self.descriptor.starts_with("([Ljava/lang/Object;)")
            && self.class.loader.is_boot()
            && ["java/lang/invoke/MethodHandle", "java/lang/invoke/VarHandle"]
                .contains(&self.class.name())
    }

    /// Its attributes in the class file.
    pub fn attributes(&self) -> Attributes<'_> {
        let declared = self.class.file().and_then(|file| file.methods.get(usize::from(self.index)));
        declared.map(|method| method.attributes).unwrap_or_default()
    }

    /// Its bytecode, unless it is abstract or native.
    pub fn code(&self) -> Option<Code<'_>> {
        let decode = || {
            let code = self.attributes().code(&self.class.file()?.pool).ok()??;
            // SAFETY: it borrows the class file, which lasts as long as the arena that it goes in.
            let code = unsafe { std::mem::transmute::<Code<'_>, Code<'static>>(code) };
            Some(self.class.loader.arena.alloc(code))
        };
        self.code.get_or_init(decode).as_deref().copied()
    }

    /// What the library has told the VM about it. Other classes' annotations count for nothing.
    pub fn hints(&self) -> Hints {
        if let Some(known) = Hints::from_bits(self.hints.load(Relaxed)) {
            return known;
        }
        let hint = |annotation| match annotation {
            "Ljdk/internal/vm/annotation/Hidden;" => Hints::HIDDEN,
            "Ljdk/internal/reflect/CallerSensitive;" => Hints::CALLER_SENSITIVE,
            "Ljava/lang/invoke/LambdaForm$Compiled;" => Hints::LAMBDA_FORM,
            "Ljdk/internal/vm/annotation/ForceInline;" => Hints::FORCE_INLINE,
            "Ljdk/internal/vm/annotation/DontInline;" => Hints::DONT_INLINE,
            _ => Hints::empty(),
        };
        let file = self.class.file().filter(|_| self.class.is_trusted);
        let attributes = self.attributes();
        let annotations = file.iter().flat_map(|file| attributes.annotation_types(&file.pool));
        let hints: Hints = annotations.map(hint).collect();
        self.hints.store(hints.bits(), Relaxed);
        hints
    }

    /// Whether stack traces leave it out.
    pub fn is_hidden(&self) -> bool {
        self.class.is_hidden || self.hints().contains(Hints::HIDDEN)
    }

    /// Its slot in the vtable of its class, once that is linked. With none, it is called directly.
    #[inline]
    pub fn vtable_slot(&self) -> Option<u32> {
        Some(self.vtable_slot.load(Relaxed)).filter(|&slot| slot != NO_SLOT)
    }

    /// The body that a call to it runs, once the engine has made one.
    #[inline(always)]
    pub fn entry(&self) -> Option<Meta<Body>> {
        // SAFETY: only `set_entry` writes this.
        unsafe { Meta::from_bits(self.entry.load(Acquire)) }
    }

    /// Says which body a call is to run, unless another thread has. Use the one that this returns.
    ///
    /// # Safety
    /// `body` must be what the installed engine expects, and do what the method does.
    pub unsafe fn set_entry(&self, body: Meta<Body>) -> Meta<Body> {
        _ = self.entry.compare_exchange(0, body.bits(), AcqRel, Acquire);
        self.entry().unwrap_or(body)
    }

    /// As HotSpot's messages name it: `void Hello.main(java.lang.String[])`.
    pub fn external_name(&self) -> String {
        self.external_name_in(self.class)
    }

    /// The same, as a member of a class that inherits it.
    pub fn external_name_in(&self, class: ClassRef) -> String {
        self.signature().external(&format!("{class}.{}", self.name))
    }

    /// Makes a method like this one with another descriptor: one form of a signature polymorphic
    /// method. Each call makes a new one, which lives as long as the class.
    pub fn with_descriptor(&self, descriptor: &str) -> MethodRef {
        assert!(self.is_signature_polymorphic() && MethodDescriptor::parse(descriptor).is_some());
        let arena = &self.class.loader.arena;
        let descriptor = str::from_utf8(super::define::keep(arena, descriptor.as_bytes()));
        let signature = (self.name, descriptor.expect("it was copied from a string"));
        arena.alloc(Method::new(self.class, self.index, self.access - Access::VARARGS, signature))
    }

    /// Makes a stand-in for this method, for a table entry that must fail when it is called.
    pub(super) fn failing(&self, outcome: Outcome) -> MethodRef {
        let method = Method::new(self.class, self.index, self.access, (self.name, self.descriptor));
        self.class.loader.arena.alloc(Method { outcome, ..method })
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.class, self.name)
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}{}", self.class, self.name, self.descriptor)
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Debug for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
