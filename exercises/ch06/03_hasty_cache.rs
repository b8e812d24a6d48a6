//! # The cat that only says its name (bug, about 15 minutes)
//!
//! Calling an interface's method means a search through the receiver's itables, so this selector
//! remembers what it found last time. The tests boot a VM with it in place of `linkToVirtual` and
//! `linkToInterface`. Asked for its name and then its sound, a cat says "cat cat". Fix that, and keep
//! the cache.
//!
//! - Read:  book/src/ch06/forms.md
//! - Tests: tests/03_hasty_cache.rs
//! - Run:   cargo learn hasty_cache
//! - Stuck: cargo learn hint hasty_cache

use std::cell::Cell;

use ch03_runtime::prelude::*;
use ch06_invokedynamic::member_name::method_of;

/// The last question that was put to a class, and the answer.
#[derive(Clone, Copy)]
struct Last {
    class: ClassRef,
    selected: MethodRef,
}

thread_local! {
    static LAST: Cell<Option<Last>> = const { Cell::new(None) };
    /// How many times this thread has had to ask a class.
    pub static SEARCHES: Cell<usize> = const { Cell::new(0) };
}

/// Stands in for `linkToVirtual` and `linkToInterface`.
pub fn dispatch(receiver: Option<Ref>, member: Option<Ref>) -> Option<MethodRef> {
    let (class, resolved) = (receiver?.class(), method_of(member?)?);
    let last = LAST.get().filter(|last| last.class == class);
    if let Some(last) = last {
        return Some(last.selected);
    }
    SEARCHES.set(SEARCHES.get() + 1);
    let selected = class.select(resolved)?;
    LAST.set(Some(Last { class, selected }));
    Some(selected)
}

#[path = "tests/03_hasty_cache.rs"]
mod tests;
