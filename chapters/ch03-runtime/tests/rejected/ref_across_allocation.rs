use ch03_runtime::prelude::*;

// ANCHOR: bug
fn pair(t: &mut Thread, first: Handle) -> Result<usize> {
    let object = t.object(first);
    let _second = t.new_string("second")?; // may collect, and move `object`
    Ok(object.size())
}
// ANCHOR_END: bug

fn main() {
    _ = pair;
}
