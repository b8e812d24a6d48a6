//! Solution: shrinking a failing command line.

/// Some of `flags`, in their order, with which the run still `fails`, and from which no single one
/// can be dropped. The run fails with all of them.
pub fn shrink<'f>(flags: &[&'f str], mut fails: impl FnMut(&[&str]) -> bool) -> Vec<&'f str> {
    // SOLUTION
    let (mut kept, mut size) = (flags.to_vec(), flags.len());
    loop {
        let (before, mut start) = (kept.len(), 0);
        while start < kept.len() {
            let end = kept.len().min(start + size);
            let rest = [&kept[..start], &kept[end..]].concat();
            if fails(&rest) {
                kept = rest;
            } else {
                start = end;
            }
        }
        if size <= 1 && kept.len() == before {
            return kept;
        }
        size = size.div_ceil(2);
    }
    // STARTER
    // todo!("shrink {flags:?}, for which `fails` says {}", fails(flags))
    // END
}

#[path = "../../exercises/ch13/tests/05_guilty_flags.rs"]
mod tests;
