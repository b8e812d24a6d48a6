use ch03_runtime::prelude::*;

fn peek(t: &mut Thread, handle: Handle) -> usize {
    let object = t.object(handle);
    t.blocking(|| object.size())
}

fn main() {
    _ = peek;
}
