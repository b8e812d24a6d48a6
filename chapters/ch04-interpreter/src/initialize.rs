//! Initialisation (JVMS 5.5): running a class's `<clinit>` exactly once, before the class's first
//! use, however many threads arrive at the same moment.

use std::fmt;

use ch03_runtime::Frame;
use ch03_runtime::class::State;
use ch03_runtime::event::{self, Event};
use ch03_runtime::prelude::*;
use parking_lot::{Condvar, Mutex};

use crate::resolve;

const IN_INITIALIZER: &str = "java/lang/ExceptionInInitializerError";
static WRAP: KnownMethod = KnownMethod::new(IN_INITIALIZER, "<init>", "(Ljava/lang/Throwable;)V");
static THREAD_NAME: KnownField<Handle> = KnownField::new("java/lang/Thread", "name");

/// The specification's *initialization lock*, one for each class.
#[derive(Default)]
struct Progress {
    /// The thread that is running the initialiser.
    runner: Mutex<Option<u32>>,
    finished: Condvar,
}

/// What went wrong, for the benefit of those who come later.
struct Failure {
    message: String,
    frames: Vec<Frame>,
}

// ANCHOR: claim
/// Links and initialises a class, or waits for the thread that is doing so.
pub fn initialize(t: &mut Thread, class: ClassRef) -> Result<()> {
    t.link(class)?;
    let progress = class.extensions.get_or_default::<Progress>();
    let me = t.id();
    let claim = || {
        let mut runner = progress.runner.lock();
        progress.finished.wait_while(&mut runner, |runner| runner.is_some());
        let state = class.state();
        if state == State::Linked {
            *runner = Some(me);
            class.advance(State::Initializing);
        }
        state
    };
    // An initialiser that uses its own class, however indirectly, sees it half done.
    if *progress.runner.lock() == Some(me) {
        return Ok(());
    }
    match t.blocking(claim) {
        State::Linked => {}
        State::Erroneous => return Err(throw_failed(t, class)),
        _ => return Ok(()),
    }
    // ANCHOR_END: claim
    t.vm.emit(|| Initializing { class, cause: event::cause(t) });

    // ANCHOR: finish
    let outcome = t.scope(|t| run(t, class).inspect_err(|_| note_failure(t, class)));
    class.advance(if outcome.is_ok() { State::Initialized } else { State::Erroneous });
    *progress.runner.lock() = None;
    progress.finished.notify_all();
    outcome.map_err(|thrown| wrap(t, thrown))
    // ANCHOR_END: finish
}

// ANCHOR: run
fn run(t: &mut Thread, class: ClassRef) -> Result<()> {
    t.check_native_stack()?;
    assign_constants(t, class)?;
    if !class.is_interface() {
        class.superclass.map_or(Ok(()), |parent| t.initialize(parent))?;
        initialize_interfaces(t, class)?;
    }
    if let Some(initializer) = class.declared_method("<clinit>", "()V") {
        t.call(initializer, &[])?;
    }
    Ok(())
}
// ANCHOR_END: run

/// An interface is initialised along with a class only if it has code for the class to inherit.
fn initialize_interfaces(t: &mut Thread, class: ClassRef) -> Result<()> {
    for interface in class.interfaces() {
        initialize_interfaces(t, interface)?;
        let has_code =
            |method: MethodRef| !method.access.intersects(Access::ABSTRACT | Access::STATIC);
        if interface.state() != State::Initialized && interface.methods().any(has_code) {
            t.initialize(interface)?;
        }
    }
    Ok(())
}

/// Gives the static fields that are compile-time constants their values. No bytecode does that.
fn assign_constants(t: &mut Thread, class: ClassRef) -> Result<()> {
    let Some(file) = class.file() else { return Ok(()) };
    for field in class.fields.pointers().filter(|field| field.is_static()) {
        if let Ok(Some(index)) = field.attributes().constant_value(&file.pool) {
            let (value, mirror) = (resolve::constant(t, class, index)?, t.mirror(class)?);
            t.object(mirror).set_field(field, value);
        }
    }
    Ok(())
}

/// An `Error` is passed on as it is. Anything else becomes the cause of one.
fn wrap(t: &mut Thread, thrown: Thrown) -> Thrown {
    if t.pending_is("java/lang/Error") {
        return thrown;
    }
    let cause = t.catch();
    WRAP.call(t, args![cause]).map_or_else(|other| other, |error| t.throw_object(error.get()))
}

fn note_failure(t: &Thread, class: ClassRef) {
    let exception = Handle::from(t.pending());
    let thread = t.java_thread().and_then(|thread| t.optional_text(thread.get(&THREAD_NAME)));
    let (summary, thread) = (t.summary_of(exception), thread.unwrap_or_else(|| "main".into()));
    let message = format!("Exception {summary} [in thread \"{thread}\"]");
    // A frame of a class that may be unloaded before this one cannot be kept.
    let mut frames = t.stack_trace_of(exception);
    frames.retain(|it| !it.method.class.is_mortal || it.method.class.loader == class.loader);
    class.extensions.get_or_init(|| Failure { message, frames });
}

/// A class gets one try. Its second user hears only that the first failed, why, and where.
fn throw_failed(t: &mut Thread, class: ClassRef) -> Thrown {
    let cause = class.extensions.get::<Failure>().map_or(Handle::NULL, |failure| {
        _ = t.throw(IN_INITIALIZER, &failure.message);
        let cause = t.catch();
        t.set_stack_trace(cause, &failure.frames).map_or_else(|_| t.catch(), |()| cause)
    });
    let message = format!("Could not initialize class {class}");
    t.throw_caused(errors::NO_CLASS_DEF_FOUND, Some(&message), cause)
}

/// A thread has claimed a class, and is about to initialise it.
pub struct Initializing {
    /// The class.
    pub class: ClassRef,
    /// The code that needed it, unless the VM itself did.
    pub cause: Option<Frame>,
}

impl Initializing {
    /// Its tags.
    pub const TAGS: &'static str = "class,init";
}

impl Event for Initializing {
    fn tags(&self) -> &'static str {
        Self::TAGS
    }
}

impl fmt::Display for Initializing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Initializing {}", self.class)?;
        self.cause.map_or(Ok(()), |cause| write!(f, " for {cause}"))
    }
}
