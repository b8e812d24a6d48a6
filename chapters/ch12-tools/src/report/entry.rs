//! What is recorded. An event points into Metaspace and is good only while it is being delivered.
//! An entry is a copy in plain text and numbers. Sizes are in bytes, and times in microseconds.

use std::any::{Any, TypeId};

use ch01_classfile::Opcode;
use ch03_runtime::event::{ClassLoaded, ClassUnloaded, Contended, Event, OutOfMemory};
use ch03_runtime::{ClassRef, Frame};
use ch04_interpreter::initialize::Initializing;
use ch08_gc_algorithms::event::{Collected, CollectorChosen, Detail, Headline, Tenuring};
use ch09_collectors::g1::REGIONS;
use ch11_jit::events::{Compilation, Deoptimized, Outcome};
use serde::{Deserialize, Serialize};

// ANCHOR: line
/// One line of a trace.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Line {
    /// The microseconds since the VM started.
    pub time: u64,
    /// What happened then.
    #[serde(flatten)]
    pub entry: Entry,
}
// ANCHOR_END: line

/// Something that happened.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Entry {
    /// The run began. `flags` are its `-X` options: properties and arguments may hold secrets.
    Start { program: String, flags: Vec<String> },
    /// The VM has this collector.
    Collector { name: String },
    /// A class was defined by the first of `loaders`. The rest are that one's ancestors.
    Loaded { class: String, loaders: Vec<String> },
    /// A class was initialised because of an instruction in a frame, or else by the VM.
    Initialized { class: String, jdk: bool, instruction: Option<String>, at: Option<String> },
    /// A class was freed.
    Unloaded { class: String },
    /// A collector stopped the world.
    Pause(Pause),
    /// These `bytes` survived a young collection, by age, and the tenuring threshold was chosen.
    Ages { bytes: [u64; 16], desired: u64, threshold: u64, most: u64 },
    /// G1's regions as a pause began, a letter for each.
    Regions { map: String },
    /// A collector had to fall back on something slower.
    Trouble { what: String },
    /// A method, or the loop at one offset in it, has code at this tier.
    Compiled { method: String, jdk: bool, tier: u8, loop_bci: Option<u16> },
    /// It could not be compiled at this tier.
    Skipped { method: String, jdk: bool, tier: u8, why: String },
    /// Its code at this tier will not be entered again.
    Withdrawn { method: String, jdk: bool, tier: u8 },
    /// A compiled frame went back to the interpreter, this many more times.
    Deoptimized { at: String, reason: String, times: u64 },
    /// A thread slept for the lock of an object of this class.
    Contended { class: String, at: Option<String>, waited: u64 },
    /// The VM threw `OutOfMemoryError`.
    OutOfMemory { message: String, at: Option<String> },
    /// The run ended with the heap like this.
    End { used: u64, committed: u64, max: u64 },
}

/// One pause.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pause {
    /// `Young`, `Full`, `Remark` and so on.
    pub kind: String,
    /// Why, unless it is a step of a concurrent cycle.
    pub cause: Option<String>,
    /// How long it took.
    pub length: u64,
    /// The bytes in use before it.
    pub before: u64,
    /// And after it.
    pub after: u64,
    /// The size of the heap after it.
    pub committed: u64,
}

impl Entry {
    /// The events that entries are made from.
    pub(super) const SOURCES: &[TypeId] = &[
        TypeId::of::<ClassLoaded>(),
        TypeId::of::<ClassUnloaded>(),
        TypeId::of::<Collected>(),
        TypeId::of::<CollectorChosen>(),
        TypeId::of::<Compilation>(),
        TypeId::of::<Contended>(),
        TypeId::of::<Deoptimized>(),
        TypeId::of::<Headline>(),
        TypeId::of::<Initializing>(),
        TypeId::of::<OutOfMemory>(),
        TypeId::of::<Tenuring>(),
    ];

    /// The entry for an event, if it is of a kind that always makes one.
    // ANCHOR: of
    pub fn of(event: &dyn Event) -> Option<Entry> {
        let event: &dyn Any = event;
        let place = |frame: Option<Frame>| frame.map(|frame| frame.to_string());
        if let Some(&Contended { class, at, waited }) = event.downcast_ref() {
            let waited = waited.as_micros() as u64;
            Some(Entry::Contended { class: class.to_string(), at: place(at), waited })
        } else if let Some(&Initializing { class, cause }) = event.downcast_ref() {
            let (jdk, instruction) = (is_jdks(class), cause.and_then(instruction_at));
            Some(Entry::Initialized {
                class: class.to_string(),
                jdk,
                instruction,
                at: place(cause),
            })
        // ANCHOR_END: of
        } else if let Some(ClassLoaded { class, loaders, .. }) = event.downcast_ref() {
            Some(Entry::Loaded { class: class.to_string(), loaders: loaders.clone() })
        } else if let Some(ClassUnloaded { name, .. }) = event.downcast_ref() {
            Some(Entry::Unloaded { class: name.clone() })
        } else if let Some(OutOfMemory { message, at }) = event.downcast_ref() {
            Some(Entry::OutOfMemory { message: message.clone(), at: place(*at) })
        } else {
            from_compiler(event).or_else(|| from_collector(event))
        }
    }
}

fn from_collector(event: &dyn Any) -> Option<Entry> {
    if let Some(&Collected { title, before, after, pause, .. }) = event.downcast_ref() {
        Some(Entry::Pause(Pause {
            kind: title.kind.into(),
            cause: title.cause.map(Into::into),
            length: pause.as_micros() as u64,
            before: before.used as u64,
            after: after.used as u64,
            committed: after.committed as u64,
        }))
    } else if let Some(&Tenuring { ages, desired, threshold, most, .. }) = event.downcast_ref() {
        let [desired, threshold, most] = [desired, threshold, most].map(|it| it as u64);
        Some(Entry::Ages { bytes: ages.0.map(|it| it as u64), desired, threshold, most })
    } else if let Some(&CollectorChosen { name }) = event.downcast_ref() {
        Some(Entry::Collector { name: name.into() })
    } else {
        let Headline(Detail { tags, text, .. }) = event.downcast_ref()?;
        match *tags {
            REGIONS => Some(Entry::Regions { map: text.strip_prefix("before")?.trim().into() }),
            _ => Some(Entry::Trouble { what: text.clone() }),
        }
    }
}

fn from_compiler(event: &dyn Any) -> Option<Entry> {
    let &Compilation { method, tier, loop_bci, ref outcome, .. } = event.downcast_ref()?;
    let (jdk, method) = (is_jdks(method.class), method.to_string());
    Some(match outcome {
        Outcome::Installed(_) => Entry::Compiled { method, jdk, tier, loop_bci },
        Outcome::Skipped(why) => Entry::Skipped { method, jdk, tier, why: why.clone() },
        Outcome::MadeNotEntrant => Entry::Withdrawn { method, jdk, tier },
    })
}

/// Whether a class came with the JDK. Some that did, such as javac's, are not the boot loader's.
fn is_jdks(class: ClassRef) -> bool {
    let module = class.module.name.as_deref().unwrap_or_default();
    class.loader.is_boot() || module.starts_with("java.") || module.starts_with("jdk.")
}

fn instruction_at(frame: Frame) -> Option<String> {
    let byte = *frame.method.code()?.bytecode.get(usize::from(frame.bci))?;
    Some(Opcode::from_byte(byte)?.mnemonic().into())
}
