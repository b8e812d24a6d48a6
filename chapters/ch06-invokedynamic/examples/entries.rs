//! Step 3: find the method behind each of some handles, and call one without `invokeExact`.

mod lab;

use ch01_classfile::pool::tag;
use ch03_runtime::prelude::*;
use ch04_interpreter::resolve;
use ch06_invokedynamic::select::entry_of;

// ANCHOR: constants
const HANDLES: &str = "
    .class Handles
    .version 51
    .const methodhandle invokestatic java/lang/Math/max(II)I
    .const methodhandle invokestatic java/lang/Character/compare(CC)I
    .const methodhandle invokestatic java/lang/Boolean/logicalOr(ZZ)Z
    .const methodhandle invokestatic java/lang/Math/max(JJ)J
";
// ANCHOR_END: constants

/// Prints each handle with its entry.
pub fn main() {
    lab::boot(ch06_invokedynamic::vm(), None, |t| {
        let class = lab::define(t, HANDLES)?;
        let pool = &class.file().expect("it was assembled").pool;
        let (mut handles, mut entries) = (Vec::new(), Vec::new());
        // ANCHOR: entries
        for index in pool.indexes().filter(|&it| pool.tag(it) == Some(tag::METHOD_HANDLE)) {
            let handle: Handle = resolve::constant(t, class, index)?.get();
            let entry = entry_of(t.object(handle)).expect("every handle has one");
            let age = if entries.contains(&entry) { "same" } else { "new " };
            println!("{:<37}{age} {}", text_of(t, handle)?, signature(entry));
            handles.push(handle);
            entries.push(entry);
        }
        for (name, handle) in ["max", "compare"].into_iter().zip(handles) {
            let result = t.call(entries[0], args![handle, 3, 7])?;
            println!("the first entry, given {name}: {result:?}");
        }
        // ANCHOR_END: entries
        Ok(())
    });
}

fn text_of(t: &mut Thread, object: Handle) -> Result<String> {
    static TO_STRING: KnownMethod = KnownMethod::new("java/lang/Object", "toString", "");
    TO_STRING.call(t, args![object]).map(|text| t.text(text.get()))
}

fn signature(method: MethodRef) -> String {
    lab::short(format!("{}{}", method.name(), method.descriptor()))
}
