//! Solution: a selector that remembers its last answer.

use std::cell::Cell;

use ch03_runtime::prelude::*;
use ch06_invokedynamic::member_name::method_of;

/// The last question that was put to a class, and the answer.
#[derive(Clone, Copy)]
struct Last {
    class: ClassRef,
    // SOLUTION
    resolved: MethodRef,
    // END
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
    // SOLUTION
    let last = LAST.get().filter(|last| (last.class, last.resolved) == (class, resolved));
    // STARTER
    // let last = LAST.get().filter(|last| last.class == class);
    // END
    if let Some(last) = last {
        return Some(last.selected);
    }
    SEARCHES.set(SEARCHES.get() + 1);
    let selected = class.select(resolved)?;
    // SOLUTION
    LAST.set(Some(Last { class, resolved, selected }));
    // STARTER
    // LAST.set(Some(Last { class, selected }));
    // END
    Some(selected)
}

#[path = "../../exercises/ch06/tests/03_hasty_cache.rs"]
mod tests;
