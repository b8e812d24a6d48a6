//! The `-XX` flags. Each is a static in the chapter that obeys it, listed with the
//! [`VmBuilder`](crate::VmBuilder) so that the launcher can set it and print it.

use parking_lot::RwLock;

/// One setting. Code that is in a hurry reads it once and keeps the value.
pub struct Flag<T> {
    name: &'static str,
    help: &'static str,
    default: T,
    chosen: RwLock<Option<T>>,
}

impl<T: FlagType> Flag<T> {
    /// Declares a flag, under HotSpot's name for it if it has one.
    pub const fn new(name: &'static str, default: T, help: &'static str) -> Self {
        Flag { name, help, default, chosen: RwLock::new(None) }
    }

    /// Its value.
    pub fn get(&self) -> T {
        self.chosen().unwrap_or_else(|| self.default.clone())
    }

    /// Its value, if anybody has set it.
    pub fn chosen(&self) -> Option<T> {
        self.chosen.read().clone()
    }

    /// Changes it. Most flags are read only while the VM starts.
    pub fn set(&self, value: T) {
        *self.chosen.write() = Some(value);
    }
}

/// A type that a flag can have.
pub trait FlagType: Clone + ToString + Send + Sync {
    /// The name of the type, as `-XX:+PrintFlagsFinal` gives it.
    const NAME: &'static str;
    /// Reads a value from the command line.
    fn parse(text: &str) -> Option<Self>;
    /// The value of a flag that has been set twice. As a rule, the later one wins.
    fn after(self, _earlier: Self) -> Self {
        self
    }
}

impl FlagType for bool {
    const NAME: &'static str = "bool";

    fn parse(text: &str) -> Option<bool> {
        text.parse().ok()
    }
}

impl FlagType for usize {
    const NAME: &'static str = "size_t";

    /// A number, perhaps followed by `k`, `m`, `g` or `t`.
    fn parse(text: &str) -> Option<usize> {
        let unit = text.chars().last().and_then(|last| "kmgt".find(last.to_ascii_lowercase()));
        let digits = &text[..text.len() - usize::from(unit.is_some())];
        let scale = unit.map_or(1, |unit| 1024 << (10 * unit));
        digits.parse::<usize>().ok()?.checked_mul(scale)
    }
}

impl FlagType for f64 {
    const NAME: &'static str = "double";

    fn parse(text: &str) -> Option<f64> {
        text.parse().ok().filter(|number: &f64| number.is_finite() && *number >= 0.0)
    }
}

impl FlagType for String {
    const NAME: &'static str = "ccstr";

    fn parse(text: &str) -> Option<String> {
        Some(text.to_owned())
    }
}

/// A [`Flag`] of any type, seen as text.
pub trait AnyFlag: Sync {
    /// Its name, without `-XX:`.
    fn name(&self) -> &'static str;
    /// One sentence on what it does.
    fn help(&self) -> &'static str;
    /// The [name](FlagType::NAME) of its type.
    fn type_name(&self) -> &'static str;
    /// Its value.
    fn text(&self) -> String;
    /// Whether anybody has set it.
    fn is_chosen(&self) -> bool;
    /// Sets it, or returns false if `text` is not of its type.
    fn set_text(&self, text: &str) -> bool;
}

impl<T: FlagType> AnyFlag for Flag<T> {
    fn name(&self) -> &'static str {
        self.name
    }

    fn help(&self) -> &'static str {
        self.help
    }

    fn type_name(&self) -> &'static str {
        T::NAME
    }

    fn text(&self) -> String {
        self.get().to_string()
    }

    fn is_chosen(&self) -> bool {
        self.chosen().is_some()
    }

    fn set_text(&self, text: &str) -> bool {
        T::parse(text).map(|value| self.set(value.after(self.get()))).is_some()
    }
}

/// Declares flags, each documented by its help text, and a list of them all.
#[macro_export]
macro_rules! flags {
    ($list:ident: $($name:ident: $type:ty = $flag:literal, $default:expr, $help:literal;)*) => {
        $(
            #[doc = concat!("`-XX:", $flag, "`: ", $help)]
            pub static $name: $crate::flag::Flag<$type> =
                $crate::flag::Flag::new($flag, $default, $help);
        )*
        /// The flags that are declared here.
        pub static $list: &[&dyn $crate::flag::AnyFlag] = &[$(&$name),*];
    };
}

flags! { FLAGS:
    MAX_HEAP_SIZE: usize = "MaxHeapSize", 0,
        "The most bytes that objects may take (-Xmx).";
    MAX_RAM_PERCENTAGE: f64 = "MaxRAMPercentage", 25.0,
        "The share of the machine's or container's memory that MaxHeapSize is by default.";
    INITIAL_HEAP_SIZE: usize = "InitialHeapSize", 0,
        "The bytes that the heap starts with (-Xms).";
    USE_TLAB: bool = "UseTLAB", true,
        "Gives each thread a buffer of its own to allocate objects from.";
    THREAD_STACK_SIZE: usize = "ThreadStackSize", 1024,
        "The size of each thread's stack, in kilobytes (-Xss takes bytes).";
    METASPACE_SIZE: usize = "MetaspaceSize", 21 << 20,
        "The bytes that classes may take before a collection first looks for some to unload.";
    MAX_METASPACE_SIZE: usize = "MaxMetaspaceSize", 768 << 20,
        "The most bytes that classes may take.";
    MAX_JAVA_STACK_TRACE_DEPTH: usize = "MaxJavaStackTraceDepth", 1024,
        "The most frames that an exception records; 0 means all of them.";
    BYTECODE_VERIFICATION_REMOTE: bool = "BytecodeVerificationRemote", true,
        "Verifies the classes that are not the JDK's own.";
    BYTECODE_VERIFICATION_LOCAL: bool = "BytecodeVerificationLocal", false,
        "Verifies the JDK's own classes too.";
}
