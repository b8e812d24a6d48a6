//! G1's regions through a cycle. The roles come from its own map, and the objects from their addresses.

use book_trace::{Trace, Value, json};
use ch03_runtime::flag::{INITIAL_HEAP_SIZE, MAX_HEAP_SIZE};
use ch03_runtime::heap;
use ch03_runtime::prelude::*;
use ch08_gc_algorithms::event::START;
use ch08_gc_algorithms::{MAX_TENURING_THRESHOLD, NEW_SIZE};
use ch09_collectors::g1::REGIONS;
use ch09_collectors::{INITIATING_HEAP_OCCUPANCY_PERCENT, MAX_GC_PAUSE_MILLIS};
use ch09_collectors::{PARALLEL_GC_THREADS, USE_G1_GC, lab};

const REGION: usize = 1 << 20;
const COUNT: usize = 24;
const EDEN: usize = 4;
/// The objects that fit in a region, and the bytes of each.
const ROOM: usize = 9;
const SIZE: i32 = 106_000;
/// How many objects the program goes on using in each old region, round and round.
const KEPT: [usize; 7] = [9, 2, 0, 9, 4, 1, 6];

struct Object {
    id: usize,
    address: usize,
    /// `None` once the program has dropped it.
    root: Option<Handle>,
}

impl Object {
    fn region(&self) -> usize {
        (self.address - heap::RANGE.start) / REGION
    }
}

/// The objects whose regions have not been freed, in the order of their addresses.
#[derive(Default)]
struct Heap {
    objects: Vec<Object>,
    made: usize,
}

/// The maps of the regions on either side of the only evacuation since the last call.
fn maps(kind: &str) -> [String; 2] {
    let log = lab::take_log(&[START, REGIONS]);
    assert!(log.iter().any(|line| line.contains(kind)), "{log:#?}");
    let maps = log.iter().filter(|line| line.starts_with("before") || line.starts_with("after"));
    Vec::from_iter(maps.map(|line| line[line.len() - COUNT..].to_owned())).try_into().unwrap()
}

fn count(map: &str, test: fn(&char) -> bool) -> usize {
    map.chars().filter(test).count()
}

impl Heap {
    /// Fills Eden with objects, of which every other one dies at once.
    fn fill(&mut self, t: &mut Thread) -> Result<()> {
        for id in self.made..self.made + EDEN * ROOM {
            let new = t.new_array(t.vm.primitive(BasicType::Byte), SIZE)?;
            let (address, root) =
                (t.object(new).oop().address(), (id % 2 == 0).then(|| t.global(new)));
            self.objects.push(Object { id, address, root });
            t.delete(new);
        }
        self.made += EDEN * ROOM;
        Ok(())
    }

    /// Catches up with a collector that has left this map, and says how many objects it moved.
    fn follow(&mut self, t: &Thread, map: &str) -> usize {
        let mut moved = 0;
        for object in &mut self.objects {
            let address = object.root.map_or(object.address, |it| t.object(it).oop().address());
            moved += usize::from(address != std::mem::replace(&mut object.address, address));
        }
        self.objects.retain(|it| it.root.is_some() || map.as_bytes()[it.region()] != b'.');
        self.objects.sort_by_key(|it| it.address);
        moved
    }

    /// Drops objects in the old regions, more in some than in others, and says how many.
    fn thin(&mut self, t: &Thread, map: &str) -> usize {
        let mut dropped = 0;
        for ((region, _), kept) in map.match_indices('O').zip(KEPT.iter().cycle()) {
            let inside = self.objects.iter_mut().filter(|it| it.region() == region);
            // Multiplying by four shuffles the nine places.
            let dying = inside.enumerate().filter(|(place, _)| place * 4 % ROOM >= *kept);
            dropped += dying.filter_map(|(_, it)| it.root.take()).map(|it| t.delete(it)).count();
        }
        dropped
    }

    fn draw(&self, phase: &str, map: &str) -> Value {
        let inside = |region| {
            let inside = self.objects.iter().filter(|it| it.region() == region);
            inside.map(|it| it.root.map(|_| it.id)).collect::<Value>()
        };
        json!({ "phase": phase, "map": map, "objects": Vec::from_iter((0..COUNT).map(inside)) })
    }

    /// Fills Eden and collects it. Returns the states before and after, and the objects copied.
    fn young(&mut self, t: &mut Thread) -> Result<([Value; 2], usize)> {
        self.fill(t)?;
        lab::collect_young(t);
        let [before, after] = maps("Normal");
        let full = self.draw("Program", &before);
        let moved = self.follow(t, &after);
        Ok(([full, self.draw("Young", &after)], moved))
    }
}

fn growth(t: &mut Thread, heap: &mut Heap, trace: &mut Trace) -> Result<String> {
    let ([full, after], moved) = heap.young(t)?;
    let text = format!(
        "A heap of {COUNT} regions, with room for {ROOM} objects in each. The program has filled the \
         {EDEN} that Eden is allowed, and half of what it made is dead already."
    );
    trace.step(text, full);
    let text = format!(
        "A young pause copies the {moved} living objects into free regions: one for survivors, and \
         an old one for those that overflow it. Eden's regions are freed whole."
    );
    trace.step(text, after);

    let ([full, after], _) = heap.young(t)?;
    trace.step("The program takes free regions for a new Eden, and fills them.", full);
    let text = "The next pause collects Eden and the survivors. A different region takes up the \
                survivors' role, and the old objects stay where they are.";
    trace.step(text, after);

    let (more, mut last) = (3, Value::Null);
    for _ in 0..more {
        [_, last] = heap.young(t)?.0;
    }
    let map = last["map"].as_str().unwrap().to_owned();
    let old = count(&map, |&it| it == 'O');
    let text = format!(
        "After {more} more young pauses there are {old} old regions, and no such pause ever frees one."
    );
    trace.step(text, last);
    Ok(map)
}

fn cycle(t: &mut Thread, heap: &mut Heap, trace: &mut Trace, map: &str) {
    let text = format!(
        "Time passes, and {} old objects die. We can see which, but the collector has no idea.",
        heap.thin(t, map)
    );
    trace.step(text, heap.draw("Program", map));

    lab::start_cycle(t);
    let [_, started] = maps("Concurrent Start");
    heap.follow(t, &started);
    let text =
        "A young pause called `Concurrent Start` does its usual copying, and takes the snapshot.";
    trace.step(text, heap.draw("Start", &started));
    lab::finish_cycle(t);
    assert_eq!(heap.follow(t, &started), 0, "the cycle moved something");
    let text = "While the program runs, the collector's thread marks the old objects and counts what \
                is alive in each region. Nothing moves.";
    trace.step(text, heap.draw("Mark", &started));

    // The map is drawn only around an evacuation, so the next one tells us what the cycle did.
    lab::collect_young(t);
    let [chosen, mixed] = maps("Mixed");
    let is_free = |it: &char| *it == '.';
    heap.objects.retain(|it| chosen.as_bytes()[it.region()] != b'.');
    let (freed, candidates) =
        (count(&chosen, is_free) - count(&started, is_free), count(&chosen, char::is_ascii_digit));
    assert!(freed > 0 && candidates > 1, "{started} became {chosen}");
    let text = format!(
        "The `Remark` pause ends the marking. A region in which nothing was marked is freed without \
         copying a byte, and this time we find {freed}."
    );
    trace.step(text, heap.draw("Remark", &chosen.replace(|it: char| it.is_ascii_digit(), "O")));
    let text = format!(
        "The {candidates} regions with enough garbage become candidates. Once their remembered sets have \
         been built, `Cleanup` hands over the list. The others are not worth the copying."
    );
    trace.step(text, heap.draw("Cleanup", &chosen));

    let moved = heap.follow(t, &mixed);
    assert_eq!(count(&mixed, char::is_ascii_digit), 0, "one pause takes every candidate");
    let text = format!(
        "A mixed pause evacuates the candidates along with any young regions. It copies {moved} \
         objects, and the free regions go from {} to {}. We have compacted where it pays, \
         and left the full regions alone.",
        count(&chosen, is_free),
        count(&mixed, is_free)
    );
    trace.step(text, heap.draw("Mixed", &mixed));
}

/// Runs it with nothing left to the clock.
pub fn record() -> Trace {
    [&INITIAL_HEAP_SIZE, &MAX_HEAP_SIZE].iter().for_each(|flag| flag.set(COUNT * REGION));
    NEW_SIZE.set(EDEN * REGION);
    MAX_TENURING_THRESHOLD.set(1);
    PARALLEL_GC_THREADS.set(1);
    MAX_GC_PAUSE_MILLIS.set(3_600_000);
    INITIATING_HEAP_OCCUPANCY_PERCENT.set(100);
    let experiment = |t: &mut Thread| {
        let (mut heap, mut trace) = (Heap::default(), Trace::new(json!({ "room": ROOM })));
        let map = growth(t, &mut heap, &mut trace)?;
        cycle(t, &mut heap, &mut trace, &map);
        Ok(trace)
    };
    ch03_runtime::lab::run(lab::bare(&USE_G1_GC), experiment).unwrap()
}
