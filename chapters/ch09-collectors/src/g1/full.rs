//! G1's last resort: compacting the whole heap into its lowest regions.

use ch03_runtime::Oop;
use ch08_gc_algorithms::compact::Placement;
use ch08_gc_algorithms::evacuate::Generation;
use ch08_gc_algorithms::plan::{Log, Occasion};

use super::G1;
use super::regions::Role;

/// Fills one region after another. No object may straddle two, and a humongous one stays put.
struct ByRegion<'h> {
    g1: &'h G1,
    current: usize,
    /// Where each region's objects will end, or `None` if it is part of a humongous one that lives.
    tops: Vec<Option<usize>>,
}

// SAFETY: objects always fit in the region that they come from, so `current` never passes that.
unsafe impl Placement for ByRegion<'_> {
    fn place(&mut self, from: usize, size: usize) -> usize {
        let regions = &self.g1.regions;
        if regions.state(regions.index_of(from)).role() == Role::Humongous {
            self.tops[regions.index_of(from)..=regions.index_of(from + size - 1)].fill(None);
            return from;
        }
        loop {
            match &mut self.tops[self.current] {
                Some(top) if *top + size <= regions[self.current].space.range().end => {
                    *top += size;
                    return *top - size;
                }
                _ => self.current += 1,
            }
        }
    }

    fn arrived(&mut self, object: Oop) {
        self.g1.regions.bitmaps.starts().insert(object, false);
        if let Some(strings) = &self.g1.strings {
            strings.consider(object, Generation::Old, 0);
        }
    }
}

impl G1 {
    pub(super) fn compact(&self, occasion: &Occasion<'_>, log: Log) {
        let regions = &self.regions;
        self.cycles.cancel();
        self.set_marking(occasion.world, false);
        regions.bitmaps.starts().clear();
        let sources: Vec<_> = regions.used(|state| state.role() != Role::Free).collect();
        let bottoms = regions.range().step_by(regions.size);
        let mut placement =
            ByRegion { g1: self, current: 0, tops: bottoms.clone().map(Some).collect() };
        let tools = (regions.bitmaps.marks(), &self.gang);
        // SAFETY: every object is in a region that is not free.
        unsafe { self.compactor.collect((occasion, log), tools, &sources, &mut placement) };

        for (index, (top, bottom)) in placement.tops.into_iter().zip(bottoms).enumerate() {
            match top {
                None => regions.untrack(index),
                Some(top) if top > bottom => regions.assign(index, Role::Old, top),
                Some(_) if regions.state(index).role() == Role::Free => {}
                Some(_) => regions.assign(index, Role::Free, bottom),
            }
        }
        regions.restock();
        let mut policy = self.policy.lock();
        policy.set_candidates(Vec::new());
        policy.fit(self.old_bytes(), occasion.needed);
        regions.shrink_to(policy.capacity.get());
    }
}
