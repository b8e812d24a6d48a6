//! A concurrent collector in slow motion, for the step programs, the tests and the exercises.
//!
//! A listener runs on the thread that logs. So by not returning, ours can hold the collector's
//! thread at a chosen line, while the experiment does what a program might do only once a month.
//! That thread is then not at a safepoint, so the experiment must not cause a collection.

mod pause;

use std::sync::atomic::Ordering::Relaxed;

use ch03_runtime::event::Event;
use ch03_runtime::flag::Flag;
use ch03_runtime::heap::{ARRAY_HEADER_SIZE, Cause};
use ch03_runtime::prelude::*;
use parking_lot::{Condvar, Mutex};
pub use pause::{Pause, pauses};

/// Says whether a line of the log, without its `GC(n)`, is the one to stop at.
type Stop = fn(&str) -> bool;

struct Listener {
    /// The tags and the text of each event.
    heard: Vec<(&'static str, String)>,
    stop: Option<Stop>,
    is_holding: bool,
}

static LISTENER: Mutex<Listener> =
    Mutex::new(Listener { heard: Vec::new(), stop: None, is_holding: false });
static CHANGED: Condvar = Condvar::new();

/// Keeps an event for [`take_log`], and holds the thread if this is where it should stop.
pub fn listen(event: &dyn Event) {
    let (text, mut listener) = (event.to_string(), LISTENER.lock());
    let Some((_, line)) = text.strip_prefix("GC(").and_then(|it| it.split_once(") ")) else {
        return;
    };
    listener.heard.push((event.tags(), line.into()));
    if listener.stop.take_if(|stop| stop(line)).is_some() {
        listener.is_holding = true;
        CHANGED.notify_all();
        CHANGED.wait_while(&mut listener, |it| it.is_holding);
    }
}

/// Forgets the lines that the collector has logged, and returns those that have one of these tags.
pub fn take_log(tags: &[&str]) -> Vec<String> {
    let heard = std::mem::take(&mut LISTENER.lock().heard);
    heard.into_iter().filter(|(its, _)| tags.contains(its)).map(|(_, line)| line).collect()
}

/// A VM that runs no code, and has the collector that this flag chooses.
pub fn bare(collector: &Flag<bool>) -> VmBuilder {
    collector.set(true);
    crate::install(ch08_gc_algorithms::install(ch03_runtime::vm())).sink(listen)
}

/// Makes an `Object[]`.
pub fn objects(t: &mut Thread, length: usize) -> Result<Handle> {
    let class = t.boot_class("java/lang/Object")?;
    t.new_array(class, length as i32)
}

/// Reads an element of an `Object[]` as the interpreter does. [`Ref::element`] would also tell the
/// collector that the object is in use.
pub fn aaload(array: Ref<'_>, index: usize) -> Handle {
    assert!(matches!(array.as_array(), Some((BasicType::Reference, length)) if index < length));
    // SAFETY: that is an element.
    let element = unsafe { array.load_reference(ARRAY_HEADER_SIZE + 4 * index, Relaxed) };
    element.map_or(Handle::NULL, Ref::handle)
}

/// Does the collection that a full Eden would cause.
pub fn collect_young(t: &mut Thread) {
    t.vm.collector.collect(t, Cause::AllocationFailure);
}

/// Collects the whole heap. Whatever survives is old.
pub fn collect_all(t: &mut Thread) {
    t.vm.collector.collect(t, Cause::Requested);
}

/// Lets the collector's thread go on, to be held again at `stop` if there is one.
fn release(stop: Option<Stop>) {
    let mut listener = LISTENER.lock();
    (listener.stop, listener.is_holding) = (stop, false);
    CHANGED.notify_all();
}

fn wait_until_held(t: &mut Thread) {
    t.blocking(|| CHANGED.wait_while(&mut LISTENER.lock(), |it| !it.is_holding));
}

/// Does the first pause of a cycle. What the roots refer to is grey, and nothing is black.
pub fn start_cycle(t: &mut Thread) {
    release(Some(|line| line.starts_with("Concurrent Mark")));
    t.vm.collector.collect(t, Cause::MetaspaceGrew);
    wait_until_held(t);
}

/// Lets the cycle mark until nothing is grey, and holds it before the remark.
pub fn mark(t: &mut Thread) {
    release(Some(|line| ["Concurrent Preclean", "Concurrent Count Live Data"].contains(&line)));
    wait_until_held(t);
}

/// Lets the cycle run to its end.
pub fn finish_cycle(t: &mut Thread) {
    release(Some(|line| {
        line.starts_with("Concurrent Sweep ") || line.starts_with("Concurrent Mark Cycle ")
    }));
    wait_until_held(t);
    release(None);
    // The thread's next safepoint is where it waits for another cycle.
    t.stop_the_world(|_| ());
}
