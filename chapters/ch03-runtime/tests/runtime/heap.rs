//! Objects, arrays, strings and the handles that hold them.

use ch03_runtime::heap::{LockState, MarkWord};
use ch03_runtime::prelude::*;
use ch03_runtime::{HandleKind, flag, lab};
use pretty_assertions::assert_eq;

use crate::{failure, on_vm};

#[test]
fn the_parts_of_a_mark_word_leave_each_other_alone() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..1000 {
        let (hash, lock, age) = (random.u32(..1 << 31), random.u32(..1 << 26), random.u32(..20));
        let aged = (0..age).fold(MarkWord::default().with_hash(hash), |mark, _| mark.older());
        let mark = aged.with_lock(LockState::Monitor, lock);
        assert_eq!((mark.hash(), mark.age()), (hash, age.min(15)));
        assert_eq!((mark.lock(LockState::Monitor), mark.forwarded()), (Some(lock), None));
        assert_eq!(mark.with_lock(LockState::Unlocked, 0), aged);
    }
}

#[test]
fn threads_get_zeroed_arrays_that_do_not_overlap() {
    on_vm(|t| {
        let work = |seed| {
            move |t: &mut Thread| {
                let mut random = fastrand::Rng::with_seed(seed);
                let make = |_| {
                    let longest = if random.u8(..) == 0 { 100_000 } else { 100 };
                    let array =
                        t.new_array(t.vm.primitive(BasicType::Byte), random.i32(0..longest));
                    let array = t.object(array.unwrap());
                    assert!(array.elements::<i8>().iter().all(|byte| byte.get() == 0));
                    array.elements::<i8>().iter().for_each(|byte| byte.set(-1));
                    (array.oop().address(), array.size())
                };
                (0..5000).map(make).collect::<Vec<_>>()
            }
        };
        let workers = [1, 2, 3].map(|seed| t.vm.spawn(None, work(seed)).unwrap());
        let mut all = t.blocking(|| workers.map(|it| it.join().unwrap()).concat());
        all.sort();
        assert!(all.windows(2).all(|pair| pair[0].0 + pair[0].1 <= pair[1].0));
        Ok(())
    });
}

#[test]
fn a_full_heap_throws_again_and_again() {
    jdk_samples::isolated(|| {
        flag::MAX_HEAP_SIZE.set(2 << 20);
        let test = |t: &mut Thread| {
            for _ in 0..3 {
                let result = (0..100_000).try_for_each(|_| t.new_bytes(&[0; 100]).map(drop));
                assert_eq!(failure(t, result), "java.lang.OutOfMemoryError: Java heap space");
            }
            assert_eq!(t.vm.collector.usage().max, 2 << 20);
            Ok(())
        };
        lab::run(ch03_runtime::vm(), test).unwrap();
    });
}

#[test]
fn arraycopy_agrees_with_a_slice() {
    on_vm(|t| {
        let mut random = fastrand::Rng::with_seed(2);
        let string = t.boot_class("java/lang/String")?;
        for _ in 0..500 {
            let mut expected: Vec<i32> = (0..8).collect();
            let numbers = t.array_from(expected.clone())?;
            let texts = t.array_of_objects(string, 0..8, |t, n| t.new_string(&n.to_string()))?;
            let [from, to, count] = [(); 3].map(|()| random.i32(-1..9));
            let fits = from.min(to).min(count) >= 0 && from.max(to) + count <= 8;
            if fits {
                expected.copy_within(from as usize..(from + count) as usize, to as usize);
            }
            for array in [numbers, texts] {
                assert_eq!(t.copy_array((array, from), (array, to), count).is_ok(), fits);
                assert_eq!(t.pending_is(errors::ARRAY_INDEX_OUT_OF_BOUNDS), !fits);
                t.catch();
            }
            let parsed = t.objects(texts).into_iter().map(|it| t.text(it).parse().unwrap());
            assert_eq!([t.to_vec::<i32>(numbers), parsed.collect()], [&expected[..]; 2]);
        }
        Ok(())
    });
}

#[test]
fn strings_keep_their_text_and_literals_are_shared() {
    on_vm(|t| {
        for text in ["", "plain", "café", "中文", "😀", "a\0b"] {
            let (made, literal, again) = (t.new_string(text)?, t.literal(text)?, t.literal(text)?);
            assert_eq!(t.text(made), text);
            assert_eq!(t.utf16(made), text.encode_utf16().collect::<Vec<_>>());
            assert!(t.same(literal, again) && !t.same(made, literal));
        }
        Ok(())
    });
}

/// How many roots, and how many weak roots, lead to an object.
fn holders(t: &mut Thread, object: ch03_runtime::Oop) -> [usize; 2] {
    let mut counts = [0; 2];
    t.stop_the_world(|world| {
        world.roots(&mut |slot| counts[0] += usize::from(slot.load() == Some(object)));
        world.weak_roots(&mut |slot| counts[1] += usize::from(slot.load() == Some(object)));
    });
    counts
}

#[test]
fn a_handle_is_a_root_for_just_as_long_as_it_lives() {
    on_vm(|t| {
        let (object, global, weak) = t.scope(|t| {
            let local = t.new_bytes(b"x").unwrap();
            let made =
                (t.object(local).oop(), t.global(local), t.duplicate(local, HandleKind::Weak));
            assert_eq!(holders(t, made.0), [2, 1]);
            made
        });
        assert_eq!(holders(t, object), [1, 1]);
        t.delete(global);
        assert_eq!(holders(t, object), [0, 1]);
        t.delete(weak);
        assert_eq!(holders(t, object), [0, 0]);
        Ok(())
    });
}

#[test]
fn a_scope_can_keep_one_handle() {
    on_vm(|t| {
        let before = t.local_count();
        let kept =
            t.scope_keeping(|t| t.new_string("dropped").and_then(|_| t.new_string("kept")))?;
        assert_eq!((t.text(kept).as_str(), t.local_count()), ("kept", before + 1));
        Ok(())
    });
}
