//! The VM: everything that its threads share, and the builder that puts it together.

use std::any::TypeId;
use std::ffi::OsString;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Instant;
use std::{fmt, io};

use ch01_classfile::BasicType;
use ch02_classloader::{ClassPath, Constraints, Image, Jdk, JdkError};
use parking_lot::Mutex;

use crate::class::{self, Injection, Loader, Modules};
use crate::event::{ClassLinked, ClassLoaded, Event, Sink};
use crate::flag::AnyFlag;
use crate::heap::{NeverCollect, PendingReferences, Sizes};
use crate::native::{IntoNative, MethodTable, NativeFn};
use crate::seam::{Collector, Compiler, Engine, Libraries, Linker, Locks, Missing, StringTable};
use crate::string::PlainStrings;
use crate::thread::{PlainMonitors, Threads};
use crate::{
    ClassRef, Extensions, FieldValue, KnownField, LoaderRef, Result, Root, RootTable, Thread, flag,
    metaspace,
};

/// What the command line says, apart from the [flags](crate::flag).
#[derive(Default)]
pub struct Options {
    /// The JDK whose library to run. By default, the one that [`Jdk::find`] finds.
    pub jdk: Option<Jdk>,
    /// Where the bootstrap loader looks for the classes that the JDK does not have.
    pub boot_path: ClassPath,
    /// Where it looks first for the classes of each module that `--patch-module` names.
    pub patches: Vec<(String, ClassPath)>,
    /// System properties, in order: a later one replaces an earlier one of the same name.
    pub properties: Vec<(String, OsString)>,
    /// The VM's own arguments, as the user gave them.
    pub arguments: Vec<String>,
    /// Whether classes may use their release's preview features.
    pub enable_preview: bool,
    /// Whether `finalize` methods are ignored.
    pub disable_finalization: bool,
}

type MakeCollector = Box<dyn FnOnce(Sizes) -> io::Result<Box<dyn Collector>> + Send>;
type Preparation = fn(VmBuilder) -> Result<VmBuilder, StartError>;
type Step = Box<dyn FnOnce(&mut Thread) -> Result<()> + Send>;

/// A VM that has not started. Each chapter takes the last one's builder and adds its own part.
pub struct VmBuilder {
    /// What the command line says.
    pub options: Options,
    /// Every flag that some chapter obeys.
    pub flags: Vec<&'static dyn AnyFlag>,
    /// The [tags](Event::tags) of every event that some chapter emits.
    pub log_tags: Vec<&'static str>,
    /// Later chapters' settings, which become [`Vm::extensions`].
    pub extensions: Extensions,
    engine: Box<dyn Engine>,
    collector: MakeCollector,
    strings: Box<dyn StringTable>,
    locks: Box<dyn FnOnce() -> Box<dyn Locks> + Send>,
    libraries: Box<dyn Libraries>,
    linker: Box<dyn Linker>,
    compiler: Box<dyn Compiler>,
    natives: MethodTable<NativeFn>,
    replaced: Vec<(&'static str, &'static str)>,
    injections: Vec<Injection>,
    sinks: Vec<Box<dyn Sink>>,
    preparations: Vec<Preparation>,
    steps: Vec<Step>,
    last_steps: Vec<fn(&mut Thread)>,
}

impl Default for VmBuilder {
    fn default() -> VmBuilder {
        let builder = VmBuilder {
            options: Options::default(),
            flags: flag::FLAGS.to_vec(),
            log_tags: vec![ClassLoaded::TAGS, ClassLinked::TAGS],
            extensions: Extensions::default(),
            engine: Box::new(Missing),
            collector: Box::new(|sizes| Ok(Box::new(NeverCollect::new(sizes)?))),
            strings: Box::new(PlainStrings::default()),
            locks: Box::new(|| Box::new(PlainMonitors::default())),
            libraries: Box::new(Missing),
            linker: Box::new(Missing),
            compiler: Box::new(Missing),
            natives: MethodTable::default(),
            replaced: Vec::new(),
            injections: Vec::new(),
            sinks: Vec::new(),
            preparations: Vec::new(),
            steps: Vec::new(),
            last_steps: Vec::new(),
        };
        class::inject_fields(builder).inject(&crate::exception::LOADERS)
    }
}

macro_rules! seams {
    ($($name:ident: $seam:ident,)*) => {$(
        #[doc = concat!("Replaces the [`", stringify!($seam), "`].")]
        pub fn $name(mut self, part: impl $seam + 'static) -> Self {
            self.$name = Box::new(part);
            self
        }
    )*};
}

impl VmBuilder {
    seams! {
        engine: Engine,
        strings: StringTable,
        libraries: Libraries,
        linker: Linker,
        compiler: Compiler,
    }

    /// Replaces the [`Locks`]. They are made when the VM starts, once the flags are known.
    pub fn locks(mut self, make: impl FnOnce() -> Box<dyn Locks> + Send + 'static) -> Self {
        self.locks = Box::new(make);
        self
    }

    /// Replaces the [`Collector`]. It is made when the VM starts, once the flags are known.
    pub fn collector<C: Collector + 'static>(
        self,
        make: impl FnOnce(Sizes) -> io::Result<C> + Send + 'static,
    ) -> Self {
        self.any_collector(|sizes| Ok(Box::new(make(sizes)?)))
    }

    /// Like [`VmBuilder::collector`], where the flags decide its type. An error of the kind
    /// `InvalidInput` says that they make no sense together.
    pub fn any_collector(
        mut self,
        make: impl FnOnce(Sizes) -> io::Result<Box<dyn Collector>> + Send + 'static,
    ) -> Self {
        self.collector = Box::new(make);
        self
    }

    /// Supplies a native method of the library, named as for [`MethodTable::insert`].
    pub fn native<A>(
        mut self,
        class: &'static str,
        signature: &'static str,
        body: impl IntoNative<A>,
    ) -> Self {
        self.natives.insert(class, signature, body.into_native());
        self
    }

    /// Makes the library's methods of this name native, so that Rust can take their place.
    pub fn make_native(mut self, class: &'static str, name: &'static str) -> Self {
        self.replaced.push((class, name));
        self
    }

    /// Adds a field, which Java cannot see, to a class of the library, unless it has such a field.
    pub fn inject<T: FieldValue>(mut self, field: &KnownField<T>) -> Self {
        self.injections.push(Injection { class: field.class, name: field.name, ty: T::FIELD_TYPE });
        self
    }

    /// Lists some more flags.
    pub fn with_flags(mut self, flags: &[&'static dyn AnyFlag]) -> Self {
        self.flags.extend(flags);
        self
    }

    /// Lists the tags of some more events.
    pub fn with_log_tags(mut self, tags: &[&'static str]) -> Self {
        self.log_tags.extend(tags);
        self
    }

    /// Adds a listener for events.
    pub fn sink(mut self, sink: impl Sink + 'static) -> Self {
        self.sinks.push(Box::new(sink));
        self
    }

    /// Adds a last change to the builder, which is made once the flags are known.
    pub fn before_start(mut self, prepare: Preparation) -> Self {
        self.preparations.push(prepare);
        self
    }

    /// Adds something for the main thread to do, after the steps that were added before it.
    pub fn on_start(
        mut self,
        step: impl FnOnce(&mut Thread) -> Result<()> + Send + 'static,
    ) -> Self {
        self.steps.push(Box::new(step));
        self
    }

    /// Adds something to do as the VM ends, such as printing a report.
    pub fn on_exit(mut self, step: fn(&mut Thread)) -> Self {
        self.last_steps.push(step);
        self
    }

    /// Starts the VM, runs `main` in its first thread, and returns what that returns.
    pub fn run<R: Send + 'static>(
        mut self,
        main: impl FnOnce(&mut Thread) -> R + Send + 'static,
    ) -> Result<R, StartError> {
        self = std::mem::take(&mut self.preparations).iter().try_fold(self, |vm, it| it(vm))?;
        let steps = std::mem::take(&mut self.steps);
        let main = self.build()?.spawn(None, move |t| {
            let prepare = |t: &mut Thread| {
                t.prepare_for_the_worst()?;
                steps.into_iter().try_for_each(|step| t.scope(step))
            };
            match t.scope(prepare) {
                Ok(()) => Ok(main(t)).inspect(|_| t.run_exit_steps()),
                Err(_) => Err(StartError::Exception(t.describe(t.catch()))),
            }
        });
        let main =
            main.map_err(|error| StartError::Memory("the main thread", error.to_string()))?;
        main.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }

    fn build(mut self) -> Result<&'static Vm, StartError> {
        static STARTED: AtomicBool = AtomicBool::new(false);
        if STARTED.swap(true, Relaxed) {
            return Err(StartError::AlreadyStarted);
        }
        let started = Instant::now();
        let jdk = self.options.jdk.take().map_or_else(|| Jdk::find(None), Ok);
        let jdk = jdk.map_err(StartError::Jdk)?;
        let image = Image::open(&jdk.image_path()).map_err(StartError::Image)?;
        metaspace::reserve().map_err(|error| StartError::Memory("Metaspace", error.to_string()))?;
        let collector =
            (self.collector)(Sizes::from_flags()).map_err(|error| match error.kind() {
                io::ErrorKind::InvalidInput => StartError::Flags(error.to_string()),
                _ => StartError::Memory("the object heap", error.to_string()),
            })?;
        let boot_loader = Loader::create(None);
        let modules = Modules::new(boot_loader);
        Ok(Box::leak(Box::new(Vm {
            jdk,
            image,
            started,
            options: self.options,
            flags: self.flags,
            extensions: self.extensions,
            engine: self.engine,
            collector,
            strings: self.strings,
            locks: (self.locks)(),
            libraries: self.libraries,
            linker: self.linker,
            compiler: self.compiler,
            natives: self.natives,
            replaced: self.replaced,
            injections: self.injections,
            sinks: self.sinks,
            last_steps: Mutex::new(self.last_steps),
            boot_loader,
            loaders: Mutex::new(vec![boot_loader]),
            constraints: Constraints::default(),
            primitives: class::primitive_classes(modules.java_base),
            modules,
            metaspace_mark: AtomicUsize::new(0),
            threads: Threads::default(),
            global_handles: RootTable::new(Arc::default()),
            weak_handles: RootTable::new(Arc::default()),
            emergency: [(); 2].map(|()| boot_loader.roots.add(None)),
            pending_references: PendingReferences::default(),
        })))
    }
}

/// The running VM. Its parts are the ones that the [`VmBuilder`] was given.
#[allow(missing_docs, reason = "the seams are documented with their traits")]
pub struct Vm {
    /// The JDK whose library it runs.
    pub jdk: Jdk,
    /// That JDK's classes.
    pub image: Image,
    /// When it started.
    pub started: Instant,
    /// What the command line said.
    pub options: Options,
    /// Every flag.
    pub flags: Vec<&'static dyn AnyFlag>,
    /// Later chapters' state.
    pub extensions: Extensions,
    pub engine: Box<dyn Engine>,
    pub collector: Box<dyn Collector>,
    pub strings: Box<dyn StringTable>,
    pub locks: Box<dyn Locks>,
    pub libraries: Box<dyn Libraries>,
    pub linker: Box<dyn Linker>,
    pub compiler: Box<dyn Compiler>,
    /// The loader of the library's core.
    pub boot_loader: LoaderRef,
    /// The state of the module system.
    pub modules: Modules,
    /// Cleared references, on their way to Java.
    pub pending_references: PendingReferences,
    pub(crate) natives: MethodTable<NativeFn>,
    pub(crate) replaced: Vec<(&'static str, &'static str)>,
    pub(crate) injections: Vec<Injection>,
    pub(crate) loaders: Mutex<Vec<LoaderRef>>,
    pub(crate) constraints: Constraints<ClassRef>,
    /// The least that Metaspace has held since a collection was last asked to shrink it.
    pub(crate) metaspace_mark: AtomicUsize,
    pub(crate) threads: Threads,
    pub(crate) global_handles: RootTable,
    pub(crate) weak_handles: RootTable,
    /// A spare `OutOfMemoryError`, and some memory to give up when the heap is first full.
    pub(crate) emergency: [Root; 2],
    primitives: Vec<ClassRef>,
    sinks: Vec<Box<dyn Sink>>,
    last_steps: Mutex<Vec<fn(&mut Thread)>>,
}

impl Thread {
    /// Does what was [left for the end](VmBuilder::on_exit), unless that has been done.
    pub fn run_exit_steps(&mut self) {
        let steps = std::mem::take(&mut *self.vm.last_steps.lock());
        steps.into_iter().for_each(|step| self.scope(step));
    }
}

impl Vm {
    /// Tells the sinks of an event, which is built only if one of them wants it.
    #[inline]
    pub fn emit<E: Event>(&self, make: impl FnOnce() -> E) {
        let mut sinks = self.sinks.iter().filter(|sink| sink.wants(TypeId::of::<E>())).peekable();
        if sinks.peek().is_some() {
            let event = make();
            sinks.for_each(|sink| sink.accept(&event));
        }
    }

    /// The class that stands for a primitive type or `void`.
    pub fn primitive(&self, ty: BasicType) -> ClassRef {
        let found = self.primitives.iter().find(|class| class.basic_type() == ty);
        *found.expect("the type is primitive")
    }

    /// Every class that there is, including those of arrays and primitives.
    pub fn classes(&self) -> Vec<ClassRef> {
        self.loaders.lock().iter().flat_map(|loader| loader.classes()).collect()
    }

    /// Whether `finalize` methods are run.
    pub fn finalization(&self) -> bool {
        !self.options.disable_finalization
    }
}

/// Why a VM could not start.
#[derive(Debug)]
pub enum StartError {
    /// This process has had one already.
    AlreadyStarted,
    /// There is no JDK to run on.
    Jdk(JdkError),
    /// The JDK's classes cannot be read.
    Image(io::Error),
    /// There is no room for this part, for this reason.
    Memory(&'static str, String),
    /// The flags contradict each other in this way.
    Flags(String),
    /// A step threw this exception.
    Exception(String),
}

impl fmt::Display for StartError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AlreadyStarted => f.write_str("A process can start only one VM"),
            Self::Jdk(error) => error.fmt(f),
            Self::Image(error) => error.fmt(f),
            Self::Memory(part, why) => {
                write!(f, "Could not reserve enough space for {part}: {why}")
            }
            Self::Flags(text) | Self::Exception(text) => f.write_str(text.trim_end()),
        }
    }
}

impl std::error::Error for StartError {}
