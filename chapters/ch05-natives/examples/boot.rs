//! Step 5: booting the class library, and counting what each part of the boot needs.
//!
//! `cargo run -p ch05-natives --example boot`

use std::any::Any;

use ch03_runtime::event::{ClassLoaded, Event};
use ch03_runtime::prelude::*;
use ch05_natives::jni::{NativeLinked, with_current};
use parking_lot::Mutex;

/// Each part of the boot so far, with the classes that it loaded and the natives that it bound.
static PARTS: Mutex<Vec<(String, usize, usize)>> = Mutex::new(Vec::new());

// ANCHOR: count
fn count(event: &dyn Event) {
    let event: &dyn Any = event;
    let outermost = with_current(|t| t.frames().pop());
    let phase = outermost.filter(|frame| frame.method.name().starts_with("initPhase"));
    let mut parts = PARTS.lock();
    let name = phase.map(|frame| frame.method.name().to_owned());
    if let Some(name) = name.filter(|name| parts.iter().all(|part| part.0 != *name)) {
        parts.push((name, 0, 0));
    }
    if let Some((_, classes, natives)) = parts.last_mut() {
        *classes += usize::from(event.is::<ClassLoaded>());
        *natives += usize::from(event.is::<NativeLinked>());
    }
}
// ANCHOR_END: count

/// Boots, and prints the counts and the threads that are running.
pub fn main() -> anyhow::Result<()> {
    PARTS.lock().push(("by hand".into(), 0, 0));
    ch05_natives::vm().sink(count).run(|t| {
        println!("{:<12}{:>8}{:>9}", "", "classes", "natives");
        for (name, classes, natives) in PARTS.lock().iter() {
            println!("{name:<12}{classes:>8}{natives:>9}");
        }
        static NAME: KnownField<Handle> = KnownField::new("java/lang/Thread", "name");
        let threads = ch05_natives::jvm::thread::all_threads(t);
        let names: Vec<_> = threads.into_iter().map(|it| t.text(NAME.get(t, it))).collect();
        println!("threads: {}", names.join(", "));
    })?;
    Ok(())
}
