//! Java's exceptions in Rust's terms.
//!
//! An exception is an object, and objects move, so it cannot travel in an `Err`. It waits in the
//! thread, where the collector can see it, and the `Err` says only that there is one.

use std::fmt::{self, Write};
use std::ops::ControlFlow;

use crate::event::{self, OutOfMemory};
use crate::{ClassRef, Frame, Handle, KnownField, Meta, Ref, Thread, flag};

// ANCHOR: thrown
/// Proof that an exception is pending in the current thread.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use = "an exception is pending: return it in an `Err`"]
pub struct Thrown(());

/// A value, or a pending Java exception.
pub type Result<T, E = Thrown> = std::result::Result<T, E>;
// ANCHOR_END: thrown

/// What to do before an `OutOfMemoryError` is thrown, given its message. A VM may have one in its
/// extensions.
pub struct OnOutOfMemory(pub fn(&mut Thread, &str));

/// The names of the exceptions that the VM throws. Any other class's name will do as well.
#[allow(missing_docs, reason = "the names are Java's")]
pub mod errors {
    pub const ABSTRACT_METHOD: &str = "java/lang/AbstractMethodError";
    pub const ARITHMETIC: &str = "java/lang/ArithmeticException";
    pub const ARRAY_INDEX_OUT_OF_BOUNDS: &str = "java/lang/ArrayIndexOutOfBoundsException";
    pub const ARRAY_STORE: &str = "java/lang/ArrayStoreException";
    pub const CLASS_CAST: &str = "java/lang/ClassCastException";
    pub const CLASS_NOT_FOUND: &str = "java/lang/ClassNotFoundException";
    pub const ILLEGAL_ACCESS: &str = "java/lang/IllegalAccessError";
    pub const ILLEGAL_ACCESS_EXCEPTION: &str = "java/lang/IllegalAccessException";
    pub const ILLEGAL_ARGUMENT: &str = "java/lang/IllegalArgumentException";
    pub const ILLEGAL_MONITOR_STATE: &str = "java/lang/IllegalMonitorStateException";
    pub const ILLEGAL_STATE: &str = "java/lang/IllegalStateException";
    pub const INCOMPATIBLE_CLASS_CHANGE: &str = "java/lang/IncompatibleClassChangeError";
    pub const INSTANTIATION: &str = "java/lang/InstantiationError";
    pub const INSTANTIATION_EXCEPTION: &str = "java/lang/InstantiationException";
    pub const INTERNAL: &str = "java/lang/InternalError";
    pub const INTERRUPTED: &str = "java/lang/InterruptedException";
    pub const LINKAGE: &str = "java/lang/LinkageError";
    pub const NEGATIVE_ARRAY_SIZE: &str = "java/lang/NegativeArraySizeException";
    pub const NO_CLASS_DEF_FOUND: &str = "java/lang/NoClassDefFoundError";
    pub const NO_SUCH_FIELD: &str = "java/lang/NoSuchFieldError";
    pub const NO_SUCH_METHOD: &str = "java/lang/NoSuchMethodError";
    pub const NULL_POINTER: &str = "java/lang/NullPointerException";
    pub const OUT_OF_MEMORY: &str = "java/lang/OutOfMemoryError";
    pub const SECURITY: &str = "java/lang/SecurityException";
    pub const STACK_OVERFLOW: &str = "java/lang/StackOverflowError";
    pub const UNSATISFIED_LINK: &str = "java/lang/UnsatisfiedLinkError";
    pub const UNSUPPORTED_OPERATION: &str = "java/lang/UnsupportedOperationException";
    pub const VERIFY: &str = "java/lang/VerifyError";
}

const THROWABLE: &str = "java/lang/Throwable";
static MESSAGE: KnownField<Handle> = KnownField::new(THROWABLE, "detailMessage");
static CAUSE: KnownField<Handle> = KnownField::new(THROWABLE, "cause");
static BACKTRACE: KnownField<Handle> = KnownField::new(THROWABLE, "backtrace");
/// The loaders that must stay for as long as the backtrace points at their methods.
pub(crate) static LOADERS: KnownField<Handle> = KnownField::new(THROWABLE, "vmLoaders");
static DEPTH: KnownField<i32> = KnownField::new(THROWABLE, "depth");
static STACK_TRACE: KnownField<Handle> = KnownField::new(THROWABLE, "stackTrace");

/// The bytes that are set aside so that the first `OutOfMemoryError` has room for its trace.
const RESERVE: i32 = 32 << 10;
/// Marks a frame of a backtrace whose callee was left out for being hidden.
const AFTER_HIDDEN: i64 = 1 << 16;

impl Thread {
    /// Throws an exception that already exists, or `NullPointerException` if it is null.
    pub fn throw_object(&mut self, exception: Handle) -> Thrown {
        match self.get(exception) {
            Some(exception) => exception.throw(),
            None => self.throw_plain(errors::NULL_POINTER),
        }
    }

    /// Throws a new exception of a class from [`errors`].
    #[cold]
    pub fn throw(&mut self, class: &str, message: impl fmt::Display) -> Thrown {
        self.throw_caused(class, Some(&message.to_string()), Handle::NULL)
    }

    /// Throws a new exception that has no message.
    #[cold]
    pub fn throw_plain(&mut self, class: &str) -> Thrown {
        self.throw_caused(class, None, Handle::NULL)
    }

    /// Throws a new exception with a cause, which may be null. If making the exception fails,
    /// that failure is thrown instead.
    #[cold]
    pub fn throw_caused(&mut self, class: &str, message: Option<&str>, cause: Handle) -> Thrown {
        self.pending.put(None);
        let Err(thrown) = self.scope(|t| -> Result<std::convert::Infallible> {
            let class = t.boot_class(class)?;
            let exception = t.vm.engine.new_exception(t, class, message)?;
            if !cause.is_null() {
                CAUSE.set(t, exception, cause);
            }
            Err(t.throw_object(exception))
        });
        thrown
    }

    /// Makes an exception without running its constructor, for when no Java code can run.
    pub fn new_bare_exception(&mut self, class: ClassRef, message: Option<&str>) -> Result<Handle> {
        let (exception, message) = (self.new_object(class)?, self.new_optional_string(message)?);
        MESSAGE.set(self, exception, message);
        CAUSE.set(self, exception, exception); // the library's way to say "none yet"
        self.record_backtrace(exception, self.visible_frames(|_| false)).map(|()| exception)
    }

    fn throw_bare(&mut self, class: &str, message: Option<&str>) -> Thrown {
        let made = self.boot_class(class).and_then(|class| self.new_bare_exception(class, message));
        made.map_or_else(|thrown| thrown, |exception| self.throw_object(exception))
    }

    /// Throws `StackOverflowError`. There is no room left to run a constructor in.
    #[cold]
    pub fn throw_stack_overflow(&mut self) -> Thrown {
        self.scope(|t| t.throw_bare(errors::STACK_OVERFLOW, None))
    }

    /// Throws `OutOfMemoryError`: a new one if there is room for that, and otherwise the spare.
    #[cold]
    pub fn throw_out_of_memory(&mut self, message: &str) -> Thrown {
        let [spare, reserve] = self.vm.emergency;
        if self.out_of_memory.replace(true) {
            return spare.get(self).expect("the heap holds at least the spare error").throw();
        }
        self.vm.emit(|| OutOfMemory { message: message.into(), at: event::cause(self) });
        reserve.put(None);
        if let Some(OnOutOfMemory(react)) = self.vm.extensions.get() {
            self.scope(|t| react(t, message));
        }
        let thrown = self.scope(|t| t.throw_bare(errors::OUT_OF_MEMORY, Some(message)));
        self.out_of_memory.set(false);
        thrown
    }

    /// Loads and allocates what [`Thread::throw_out_of_memory`] and its like will need.
    pub(crate) fn prepare_for_the_worst(&mut self) -> Result<()> {
        let overflow = self.boot_class(errors::STACK_OVERFLOW)?;
        let class = self.boot_class(errors::OUT_OF_MEMORY)?;
        [overflow, class].into_iter().try_for_each(|class| self.link(class))?;
        let spare = self.new_bare_exception(class, Some("Java heap space"))?;
        let reserve =
            self.new_array(self.vm.primitive(ch01_classfile::BasicType::Byte), RESERVE)?;
        self.vm.emergency.iter().zip([spare, reserve]).for_each(|(to, it)| to.put(self.get(it)));
        Ok(())
    }

    /// The pending exception, if there is one.
    #[inline]
    pub fn pending(&self) -> Option<Ref<'_>> {
        self.pending.get(self)
    }

    /// `Err` if an exception is pending, as it may be after foreign code has run.
    #[inline]
    pub fn check_pending(&self) -> Result<()> {
        if self.pending().is_some() { Err(Thrown(())) } else { Ok(()) }
    }

    /// Catches the pending exception. It returns null if there is none.
    pub fn catch(&self) -> Handle {
        let exception = self.pending().into();
        self.pending.put(None);
        exception
    }

    /// Whether the pending exception is an instance of the library class with this name.
    pub fn pending_is(&self, class: &str) -> bool {
        let class = self.vm.boot_loader.dictionary.get(class);
        self.pending().zip(class).is_some_and(|(it, class)| it.class().is_subtype_of(class))
    }

    /// `Throwable.fillInStackTrace`: records the frames, less those that are making the exception.
    pub fn fill_in_stack_trace(&mut self, exception: Handle) -> Result<()> {
        let class = self.class_of(exception);
        let frames = self.visible_frames(|frame| {
            matches!(frame.method.name(), "fillInStackTrace" | "<init>")
                && class.is_subtype_of(frame.method.class)
        });
        STACK_TRACE.set(self, exception, Handle::NULL);
        self.record_backtrace(exception, frames)
    }

    /// The frames that a stack trace shows, from the first that `skip` does not want.
    ///
    /// Most traces are never printed, so we keep one `long` a frame and look up no names yet.
    fn visible_frames(&self, skip: impl Fn(Frame) -> bool) -> Vec<i64> {
        let limit = flag::MAX_JAVA_STACK_TRACE_DEPTH.get();
        let (mut frames, mut note) = (Vec::with_capacity(32), 0);
        self.walk(|frame| {
            if frame.method.is_hidden() {
                note = AFTER_HIDDEN;
            } else if !(frames.is_empty() && skip(frame)) {
                frames.push(pack(frame) | std::mem::take(&mut note));
            }
            let full = limit > 0 && frames.len() == limit;
            if full { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        frames
    }

    fn record_backtrace(&mut self, exception: Handle, frames: Vec<i64>) -> Result<()> {
        let backtrace = self.array_from(frames.iter().copied())?;
        BACKTRACE.set(self, exception, backtrace);
        DEPTH.set(self, exception, frames.len() as i32);
        let classes = frames.iter().filter_map(|&bits| unpack(bits)).map(|it| it.method.class);
        let mut loaders: Vec<_> = classes.filter(|it| it.is_mortal).map(|it| it.loader).collect();
        loaders.dedup();
        if !loaders.is_empty() {
            let object = self.boot_class("java/lang/Object")?;
            let loaders = self.array_of_objects(object, loaders, |_, it| Ok(it.object()))?;
            LOADERS.set(self, exception, loaders);
        }
        Ok(())
    }

    /// Replaces the frames that a new exception has recorded.
    pub fn set_stack_trace(&mut self, exception: Handle, frames: &[Frame]) -> Result<()> {
        self.record_backtrace(exception, frames.iter().copied().map(pack).collect())
    }

    /// The frames that an exception recorded, innermost first.
    pub fn stack_trace_of(&self, exception: Handle) -> Vec<Frame> {
        // SAFETY: only `record_backtrace` writes this private field.
        unsafe { self.unpack_backtrace(BACKTRACE.get(self, exception)) }
    }

    /// The frame in which an exception was made, unless that is one which traces leave out.
    pub fn origin_of(&self, exception: Handle) -> Option<Frame> {
        let first = self.object(exception).follow(&BACKTRACE)?.elements::<i64>().first()?.get();
        self.stack_trace_of(exception).first().copied().filter(|_| first & AFTER_HIDDEN == 0)
    }

    /// The frames in the `backtrace` field of a `Throwable`, innermost first.
    ///
    /// # Safety
    /// `backtrace` must be null, or have come from such a field.
    pub unsafe fn unpack_backtrace(&self, backtrace: Handle) -> Vec<Frame> {
        let packed = backtrace.non_null().map_or(Vec::new(), |array| self.to_vec::<i64>(array));
        packed.into_iter().filter_map(unpack).collect()
    }

    /// An exception's detail message.
    pub fn message_of(&self, exception: Handle) -> Option<String> {
        self.optional_text(MESSAGE.get(self, exception))
    }

    /// An exception's class and its detail message, as `Throwable.toString` joins them.
    pub fn summary_of(&self, exception: Handle) -> String {
        let message = self.message_of(exception).map_or(String::new(), |text| format!(": {text}"));
        format!("{}{message}", self.class_of(exception))
    }

    /// What `printStackTrace` would print, for when the library cannot be asked.
    pub fn describe(&self, mut exception: Handle) -> String {
        let (mut text, mut seen) = (String::new(), Vec::new());
        while !exception.is_null() && !seen.iter().any(|&other| self.same(other, exception)) {
            text += if seen.is_empty() { "" } else { "Caused by: " };
            text += &self.summary_of(exception);
            for frame in self.stack_trace_of(exception) {
                _ = write!(text, "\n\tat {frame}");
            }
            text.push('\n');
            seen.push(exception);
            exception = CAUSE.get(self, exception);
        }
        text
    }
}

fn pack(frame: Frame) -> i64 {
    i64::from(frame.method.bits()) << 32 | i64::from(frame.bci)
}

/// The frame in one word of a backtrace. This module passes it nothing else.
fn unpack(bits: i64) -> Option<Frame> {
    // SAFETY: `pack` put a method in the upper half.
    let method = unsafe { Meta::from_bits((bits >> 32) as u32) }?;
    Some(Frame { method, bci: bits as u16 })
}

impl Ref<'_> {
    /// Makes this `Throwable` the pending exception.
    #[inline]
    pub fn throw(self) -> Thrown {
        self.thread().pending.put(Some(self));
        Thrown(())
    }
}
