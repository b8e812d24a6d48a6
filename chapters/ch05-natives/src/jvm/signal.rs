//! Signals, such as the one that Ctrl-C sends.
//!
//! A signal handler interrupts any thread at any instruction, so it cannot allocate, let alone
//! run Java. Ours only makes a note. A dispatcher thread reads the notes and calls the library,
//! which runs the shutdown hooks. That thread joins the VM only when the first signal comes.

use std::cell::UnsafeCell;
use std::ffi::{CStr, c_char, c_int};
use std::mem::{self, MaybeUninit};
use std::sync::Once;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::{iter, ptr};

use ch03_runtime::prelude::*;
use ch03_runtime::{Vm, flags};
use libc::sighandler_t;

use super::thread;
use crate::jni::with_current;

flags! { FLAGS:
    REDUCE_SIGNAL_USAGE: bool = "ReduceSignalUsage", false,
        "Leaves SIGINT, SIGTERM, SIGHUP and SIGQUIT alone, so that they run no shutdown hooks (-Xrs).";
}

static DISPATCH: KnownMethod = KnownMethod::new("jdk/internal/misc/Signal", "dispatch", "(I)V");

/// The library's name for "tell me", beside the system's `SIG_DFL` and `SIG_IGN`.
const TELL_JAVA: sighandler_t = 2;
const SHUTDOWN_SIGNALS: [c_int; 3] = [libc::SIGHUP, libc::SIGINT, libc::SIGTERM];
/// After one of the first four a thread cannot go on. The last is for thread dumps.
const RESERVED_SIGNALS: [c_int; 5] =
    [libc::SIGBUS, libc::SIGFPE, libc::SIGILL, libc::SIGSEGV, libc::SIGQUIT];

/// Linux's signals, in order from number one.
const NAMES: &str = "HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT \
                     CHLD CONT STOP TSTP TTIN TTOU URG XCPU XFSZ VTALRM PROF WINCH IO PWR SYS";

/// The signals that have come and not yet been dispatched.
struct Inbox {
    counts: [AtomicU32; 65],
    /// Their total. Posting a semaphore is one of the few things that a handler may do.
    total: UnsafeCell<MaybeUninit<libc::sem_t>>,
}

// SAFETY: a semaphore is made to be shared, and only the `sem_*` functions touch it.
unsafe impl Sync for Inbox {}

static INBOX: Inbox = Inbox {
    counts: [const { AtomicU32::new(0) }; 65],
    total: UnsafeCell::new(MaybeUninit::uninit()),
};

impl Inbox {
    /// Starts the dispatcher, if this is the first call.
    fn open(&'static self, vm: &'static Vm) {
        static OPENED: Once = Once::new();
        OPENED.call_once(|| {
            // SAFETY: nothing uses the semaphore until this has run.
            unsafe { libc::sem_init(self.total.get().cast(), 0, 0) };
            let builder = std::thread::Builder::new().name("Signal Dispatcher".into());
            if let Err(error) =
                builder.spawn(move || dispatch(vm, iter::repeat_with(|| self.take())))
            {
                eprintln!("warning: there is no thread to handle signals: {error}");
            }
        });
    }

    extern "C" fn post(signal: c_int) {
        INBOX.counts[signal as usize].fetch_add(1, SeqCst);
        // SAFETY: the inbox is opened before this is made a handler.
        unsafe { libc::sem_post(INBOX.total.get().cast()) };
    }

    /// Waits for a signal.
    fn take(&self) -> c_int {
        // SAFETY: the inbox is open. The call fails only if a signal interrupts it.
        while unsafe { libc::sem_wait(self.total.get().cast()) } != 0 {}
        let take = |count: &AtomicU32| count.try_update(SeqCst, SeqCst, |it| it.checked_sub(1));
        self.counts.iter().position(|count| take(count).is_ok()).unwrap_or(0) as c_int
    }
}

fn dispatch(vm: &'static Vm, mut signals: impl Iterator<Item = c_int>) {
    let mut next = signals.next();
    let Ok(mut attached) = vm.attach() else { return };
    let t = attached.thread();
    while let Some(signal) = next {
        t.scope(|t| {
            let adopted = match t.java_thread() {
                Some(thread) => Ok(thread.handle()),
                None => thread::adopt(t, thread::system_group(t), Some("Signal Dispatcher"), true),
            };
            if let (libc::SIGQUIT, Some(OnQuit(react))) = (signal, vm.extensions.get()) {
                t.catch(); // this one needs no `Thread`, and matters most when the heap is full
                react(t);
            } else if adopted.and_then(|_| DISPATCH.call(t, args![signal])).is_err() {
                eprint!("warning: signal {signal} was not handled: {}", t.describe(t.catch()));
            }
        });
        next = t.blocking(|| signals.next());
    }
}

struct OnQuit(fn(&mut Thread));

/// Has the dispatcher call `react` at each SIGQUIT. It returns false if `-Xrs` forbids that.
pub fn catch_quit(vm: &'static Vm, react: fn(&mut Thread)) -> bool {
    if REDUCE_SIGNAL_USAGE.get() {
        return false;
    }
    vm.extensions.get_or_init(|| OnQuit(react));
    INBOX.open(vm);
    // SAFETY: `post` is safe in a handler.
    unsafe { exchange_handler(libc::SIGQUIT, Some(Inbox::post as *const () as sighandler_t)) };
    true
}

/// Returns a signal's handler, or `SIG_ERR`, having replaced it if there is a new one.
///
/// # Safety
/// A new handler must be `SIG_DFL`, `SIG_IGN`, or a function that may handle signals.
unsafe fn exchange_handler(signal: c_int, handler: Option<sighandler_t>) -> sighandler_t {
    // SAFETY: zero is a valid `sigaction`, and the caller vouches for the handler.
    unsafe {
        let mut old: libc::sigaction = mem::zeroed();
        let new = handler.map(|sa_sigaction| libc::sigaction {
            sa_sigaction,
            sa_flags: libc::SA_RESTART,
            ..old
        });
        let new = new.as_ref().map_or(ptr::null(), ptr::from_ref);
        if libc::sigaction(signal, new, &mut old) == 0 { old.sa_sigaction } else { libc::SIG_ERR }
    }
}

/// Whether whoever started us, such as `nohup`, wants this shutdown signal to go unheard.
fn is_muted(signal: c_int) -> bool {
    // SAFETY: there is no new handler.
    SHUTDOWN_SIGNALS.contains(&signal) && unsafe { exchange_handler(signal, None) } == libc::SIG_IGN
}

fn is_withheld(signal: c_int) -> bool {
    SHUTDOWN_SIGNALS.contains(&signal) && REDUCE_SIGNAL_USAGE.get()
}

/// A write to a closed pipe, or past a file's limit, should fail rather than kill us. Child
/// processes would inherit `SIG_IGN`, so we use a handler that does nothing.
pub(crate) fn install(vm: VmBuilder) -> VmBuilder {
    extern "C" fn shrug(_: c_int) {}
    vm.with_flags(FLAGS).on_start(|_| {
        ch03_runtime::mapped::catch_faults();
        for signal in [libc::SIGPIPE, libc::SIGXFSZ] {
            // SAFETY: doing nothing is safe in a handler.
            unsafe { exchange_handler(signal, Some(shrug as *const () as sighandler_t)) };
        }
        Ok(())
    })
}

plain_exports! {
    /// The number of the signal with this name, or -1.
    fn JVM_FindSignal(name: *const c_char) -> i32 {
        // SAFETY: libjava passes a C string.
        let name = unsafe { CStr::from_ptr(name) }.to_string_lossy();
        let name = name.strip_prefix("SIG").unwrap_or(&name);
        (1..).zip(NAMES.split(' ')).find(|&(_, it)| it == name).map_or(-1, |(number, _)| number)
    }

    /// Changes a signal's handler. Returns the old one, or `SIG_ERR` if Java may not have it.
    fn JVM_RegisterSignal(signal: i32, handler: usize) -> usize {
        if RESERVED_SIGNALS.contains(&signal) || is_withheld(signal) {
            return libc::SIG_ERR;
        }
        if is_muted(signal) {
            return libc::SIG_IGN;
        }
        INBOX.open(with_current(|t| t.vm));
        let ours = Inbox::post as *const () as sighandler_t;
        let new = if handler == TELL_JAVA { ours } else { handler };
        // SAFETY: `post` is safe in a handler, and any other that Java knows of came from here.
        let old = unsafe { exchange_handler(signal, Some(new)) };
        if old == ours { TELL_JAVA } else { old }
    }

    /// Sends this process a signal, and says whether it did.
    fn JVM_RaiseSignal(signal: i32) -> bool {
        // SAFETY: `raise` has no preconditions.
        !is_withheld(signal) && !is_muted(signal) && unsafe { libc::raise(signal) } == 0
    }
}
