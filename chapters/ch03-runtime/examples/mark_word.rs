//! Step 1: makes an `Integer`, and watches its mark word as it is hashed and locked.

use std::process::ExitCode;

use ch03_runtime::heap::LockState;
use ch03_runtime::lab;
use ch03_runtime::prelude::*;

fn main() -> ExitCode {
    lab::print(ch03_runtime::vm(), report)
}

// ANCHOR: report
static INTEGER: KnownClass = KnownClass::new("java/lang/Integer");
static VALUE: KnownField<i32> = KnownField::new("java/lang/Integer", "value");

/// One line for each thing that happens to the object.
pub fn report(t: &mut Thread) -> Result<String> {
    let class = INTEGER.get(t)?;
    let integer = t.new_object(class)?;
    let mut report = show("allocated", t.object(integer));

    VALUE.set(t, integer, 1000);
    report += &show("value set", t.object(integer));

    t.object(integer).identity_hash();
    report += &show("hashed", t.object(integer));

    report += &t.synchronized(integer, |t| show("locked", t.object(integer)));
    Ok(report)
}
// ANCHOR_END: report

fn show(when: &str, object: Ref<'_>) -> String {
    let (mark, value) = (object.mark(), object.get(&VALUE));
    let monitor = if mark.lock(LockState::Monitor).is_some() { "yes" } else { "no" };
    let (hash, age) = (mark.hash(), mark.age());
    format!("{when:10} hash {hash:08x}   age {age}   monitor {monitor:3}   value {value}\n")
}
