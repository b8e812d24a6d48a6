use std::cell::Cell;

use pretty_assertions::assert_eq;

use super::*;

const MOVING: u64 = 0x100;
const STAYING: u64 = 0x200;
const COPY: u64 = 0x900;

/// A heap in which one object has to move. `meanwhile` is what another thread does during a copy.
#[derive(Default)]
struct Moving<'a> {
    good: u64,
    word: AtomicU64,
    lookups: Cell<usize>,
    copies: Cell<u64>,
    meanwhile: Option<&'a dyn Fn(&Moving<'_>)>,
}

impl Heap for Moving<'_> {
    fn good_colour(&self) -> u64 {
        self.good
    }

    fn forwarding(&self, address: u64) -> Option<&AtomicU64> {
        self.lookups.update(|count| count + 1);
        (address == MOVING).then_some(&self.word)
    }

    fn copy(&self, _: u64) -> u64 {
        self.meanwhile.inspect(|other| other(self));
        COPY + 16 * self.copies.replace(self.copies.get() + 1)
    }
}

#[test]
fn a_good_reference_or_null_needs_no_lookup() {
    let heap = Moving { good: COLOUR, ..Moving::default() };
    assert_eq!([COLOUR | STAYING, 0].map(|it| load(&heap, &it.into())), [STAYING, 0]);
    assert_eq!(heap.lookups.get(), 0);
}

#[test]
fn a_field_is_healed_so_that_its_second_load_is_quick() {
    for good in [0, COLOUR] {
        for (address, expected) in [(MOVING, COPY), (STAYING, STAYING)] {
            let heap = Moving { good, ..Moving::default() };
            let field = AtomicU64::new(address | (good ^ COLOUR));
            assert_eq!([load(&heap, &field), load(&heap, &field)], [expected; 2]);
            assert_eq!(heap.lookups.get(), 1);
        }
    }
}

#[test]
fn two_fields_lead_to_one_copy() {
    let heap = Moving { good: COLOUR, ..Moving::default() };
    assert_eq!([MOVING; 2].map(|it| load(&heap, &it.into())), [COPY; 2]);
    assert_eq!(heap.copies.get(), 1);
}

#[test]
fn the_loser_of_a_race_uses_the_winners_copy() {
    let win = |heap: &Moving<'_>| heap.word.store(0x800, SeqCst);
    let heap = Moving { good: COLOUR, meanwhile: Some(&win), ..Moving::default() };
    assert_eq!([load(&heap, &MOVING.into()), heap.word.load(SeqCst)], [0x800; 2]);
}

#[test]
fn healing_does_not_undo_another_threads_store() {
    let field = AtomicU64::new(MOVING);
    let store = |_: &Moving<'_>| field.store(COLOUR | STAYING, SeqCst);
    load(&Moving { good: COLOUR, meanwhile: Some(&store), ..Moving::default() }, &field);
    assert_eq!(field.load(SeqCst), COLOUR | STAYING);
}
