use super::*;
use exercises_ch03::on_vm;
use pretty_assertions::assert_eq;

/// An `Object[]` of these.
fn array(t: &mut Thread, elements: &[Handle]) -> Result<Handle> {
    let class = t.boot_class("java/lang/Object")?;
    t.array_of_objects(class, elements, |_, &element| Ok(element))
}

#[test]
fn a_string_includes_its_bytes() {
    on_vm(|t| {
        let string = t.new_string("Hello, world!")?;
        assert_eq!(deep_size(t.object(string)), 24 + 32);
        Ok(())
    });
}

#[test]
fn a_shared_object_counts_once_and_equal_ones_do_not() {
    on_vm(|t| {
        let (one, other) = (t.new_string("same")?, t.new_string("same")?);
        let all = array(t, &[one, one, other, Handle::NULL])?;
        assert_eq!(deep_size(t.object(all)), 32 + 2 * (24 + 24));
        Ok(())
    });
}

#[test]
fn a_cycle_ends() {
    on_vm(|t| {
        let first = array(t, &[Handle::NULL])?;
        let second = array(t, &[first])?;
        t.object(first).set_element(0, second);
        assert_eq!(deep_size(t.object(first)), 2 * 24);
        Ok(())
    });
}

#[test]
fn a_list_may_be_longer_than_the_stack_is_deep() {
    on_vm(|t| {
        let list = (0..200_000).try_fold(Handle::NULL, |rest, _| array(t, &[rest]))?;
        assert_eq!(deep_size(t.object(list)), 200_000 * 24);
        Ok(())
    });
}

#[test]
fn it_leaves_the_mark_word_alone() {
    on_vm(|t| {
        let string = t.new_string("unmarked")?;
        deep_size(t.object(string));
        assert_eq!(t.object(string).mark().hash(), 0);
        Ok(())
    });
}
