//! Telling listeners that a collector has run, or that a pool has crossed a threshold.
//!
//! A pause cannot run Java, so it only leaves a note. A thread delivers the notes, and is started
//! when somebody first listens.

use std::collections::VecDeque;
use std::sync::Once;
use std::time::Duration;

use ch03_runtime::heap::Usage;
use ch03_runtime::prelude::*;
use parking_lot::{Condvar, Mutex};

use super::collectors::{self, EXTENDED};
use super::pools::{self, POOL, pool_of};
use crate::memory::{Memory, PauseKind, Pool};
use crate::stats::{self, Pause, Stats};
use crate::system;

/// How often the thresholds are checked between pauses.
const INTERVAL: Duration = Duration::from_millis(100);
/// If a listener is so slow that this many notes are waiting, later ones are dropped.
const BACKLOG: usize = 4096;

const SENSOR: &str = "sun/management/Sensor";
static TRIGGER: KnownMethod =
    KnownMethod::new(SENSOR, "trigger", "(ILjava/lang/management/MemoryUsage;)V");
static CLEAR: KnownMethod = KnownMethod::new(SENSOR, "clear", "()V");
static BUILDER: KnownMethod = KnownMethod::new(EXTENDED, "getGcInfoBuilder", "");
static NOTIFY: KnownMethod = KnownMethod::new(EXTENDED, "createGCNotification", "");

static BOARD: Mutex<Board> =
    Mutex::new(Board { listeners: Vec::new(), sensors: Vec::new(), notes: VecDeque::new() });
static POSTED: Condvar = Condvar::new();

/// Its handles are global, and never deleted: there are only so many beans.
struct Board {
    listeners: Vec<Listener>,
    sensors: Vec<Sensor>,
    notes: VecDeque<Note>,
}

/// A collector's bean, which has or has had listeners.
struct Listener {
    bean: Handle,
    kinds: &'static [PauseKind],
    is_on: bool,
}

/// A watch on one pool: on how full it is, or on how full its collections leave it.
struct Sensor {
    pool: Pool,
    is_for_collections: bool,
    object: Handle,
    /// Zero means none.
    threshold: usize,
    is_on: bool,
}

enum Note {
    Collected { bean: Handle, number: u64, pause: Box<Pause> },
    Crossed { sensor: Handle, pool: Pool, usage: Usage },
    Cleared { sensor: Handle },
}

pub(super) fn install(vm: VmBuilder) -> VmBuilder {
    let sensor = |is_for_collections| {
        move |t: &mut Thread, bean: Handle, object: Handle| {
            let (pool, object) = (pool_of(t, bean), t.global(object));
            BOARD.lock().sensors.push(Sensor {
                pool,
                is_for_collections,
                object,
                threshold: 0,
                is_on: false,
            });
            Ok(())
        }
    };
    let threshold = |is_for_collections| {
        move |t: &mut Thread, bean: Handle, _old: i64, new: i64| {
            let key = (pool_of(t, bean), is_for_collections);
            let sensors = &mut BOARD.lock().sensors;
            sensors
                .iter_mut()
                .filter(|it| (it.pool, it.is_for_collections) == key)
                .for_each(|it| it.threshold = new as usize);
            start(t);
            Ok(())
        }
    };
    vm.native(POOL, "setPoolUsageSensor", sensor(false))
        .native(POOL, "setPoolCollectionSensor", sensor(true))
        .native(POOL, "setUsageThreshold0", threshold(false))
        .native(POOL, "setCollectionThreshold0", threshold(true))
        .native(
            EXTENDED,
            "setNotificationEnabled",
            |t: &mut Thread, bean: Handle, _: Handle, is_on: bool| {
                let (listeners, kinds) =
                    (&mut BOARD.lock().listeners, collectors::kinds_of(t, bean));
                match listeners.iter_mut().find(|it| it.kinds == kinds) {
                    Some(listener) => listener.is_on = is_on,
                    None => listeners.push(Listener { bean: t.global(bean), kinds, is_on }),
                }
                start(t);
                Ok(())
            },
        )
}

/// Leaves the notes that a pause calls for. The world is stopped.
pub(crate) fn after_pause(pause: &Pause, stats: &Stats) {
    pools::note_peaks(&pause.memory[0]);
    let mut board = BOARD.lock();
    let Board { listeners, notes, .. } = &mut *board;
    for it in listeners.iter().filter(|it| it.is_on && it.kinds.contains(&pause.kind)) {
        let number = collectors::count(stats, it.kinds);
        notes.push_back(Note::Collected { bean: it.bean, number, pause: Box::new(*pause) });
    }
    board.check(&pause.memory[0], None);
    board.check(&pause.memory[1], Some(pause.kind));
    board.notes.truncate(BACKLOG);
    POSTED.notify_one();
}

impl Board {
    /// A sensor of usage speaks when its threshold is crossed, and one of collections after each
    /// collection that leaves the pool above it.
    fn check(&mut self, memory: &Memory, after: Option<PauseKind>) {
        for it in &mut self.sensors {
            if it.is_for_collections
                && !after.is_some_and(|kind| it.pool.collected_by().contains(&kind))
            {
                continue;
            }
            let (sensor, pool, usage) = (it.object, it.pool, memory.of(it.pool));
            let is_above = it.threshold > 0 && usage.used >= it.threshold;
            match (is_above, std::mem::replace(&mut it.is_on, is_above)) {
                (true, was_on) if it.is_for_collections || !was_on => {
                    self.notes.push_back(Note::Crossed { sensor, pool, usage });
                }
                (false, true) => self.notes.push_back(Note::Cleared { sensor }),
                _ => {}
            }
        }
    }
}

fn start(t: &Thread) {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        if let Err(error) = system::start_daemon(t, "Notification Thread", deliver_all) {
            crate::warn(format_args!("there is no thread to notify listeners: {error}"));
        }
    });
}

fn deliver_all(t: &mut Thread) {
    while t.java_thread().is_some() {
        let memory = Memory::now(t.vm);
        BOARD.lock().check(&memory, None);
        let note = t.blocking(|| {
            let mut board = BOARD.lock();
            POSTED.wait_while_for(&mut board, |board| board.notes.is_empty(), INTERVAL);
            board.notes.pop_front()
        });
        // What a listener throws is no reason to tell the others nothing.
        t.scope(|t| _ = note.map(|note| deliver(t, note).map_err(|_| t.catch())));
    }
}

fn deliver(t: &mut Thread, note: Note) -> Result<Value> {
    match note {
        Note::Cleared { sensor } => CLEAR.call(t, args![sensor]),
        Note::Crossed { sensor, pool, usage } => {
            let usage = pools::new_usage(t, pool, usage)?;
            TRIGGER.call(t, args![sensor, 1, usage])
        }
        Note::Collected { bean, number, pause } => {
            let builder = BUILDER.call(t, args![bean])?.get();
            let info = collectors::new_info(t, builder, number, &pause)?;
            let action = ["end of minor GC", "end of major GC", "end of concurrent GC pause"]
                [pause.kind as usize];
            let name = t.new_string(&collectors::name_of(t, bean))?;
            let (action, cause) = (t.new_string(action)?, t.new_string(pause.cause)?);
            let when = stats::start_time(t.vm) + pause.span[1].as_millis() as i64;
            NOTIFY.call(t, args![bean, when, name, action, cause, info])
        }
    }
}
