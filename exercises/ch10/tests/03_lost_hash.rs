use super::*;
use loom::cell::Cell;
use loom::thread::spawn;
use std::rc::Rc;

#[test]
fn a_hash_that_arrives_during_an_unlock_is_kept() {
    loom::model(|| {
        let header = Rc::new(Header::default());
        assert!(header.try_lock(1));
        let shared = header.clone();
        let owner = spawn(move || shared.unlock());
        let first = header.hash(111);
        owner.join().unwrap();
        assert!(header.hash(222) == first, "the hash changed");
    });
}

#[test]
fn an_unlocked_object_can_be_locked_again() {
    loom::model(|| {
        let header = Header::default();
        assert!(header.try_lock(1) && !header.try_lock(2));
        header.unlock();
        assert!(header.try_lock(2));
    });
}

#[test]
fn the_lock_publishes_what_it_guards() {
    loom::model(|| {
        // `loom` fails the test if two uses of the cell are not ordered.
        let object = Rc::new((Header::default(), Cell::new(0)));
        let visit = move |me| {
            let (header, field) = &*object;
            if header.try_lock(me) {
                field.set(field.get() + 1);
                header.unlock();
            }
        };
        let again = visit.clone();
        let other = spawn(move || again(2));
        visit(1);
        other.join().unwrap();
    });
}
