//! Solution: native code that lets the world stop.

use std::io::Read;

use ch03_runtime::prelude::*;

/// Fills a `byte[]` from a stream, and says how many bytes it got before the stream ended.
pub fn read_into(t: &mut Thread, mut stream: impl Read, array: Handle) -> std::io::Result<usize> {
    let mut buffer = Vec::new();
    let wanted = t.object(array).length() as u64;
    // SOLUTION
    t.blocking(|| stream.by_ref().take(wanted).read_to_end(&mut buffer))?;
    // STARTER
    // stream.by_ref().take(wanted).read_to_end(&mut buffer)?;
    // END
    t.object(array).elements().iter().zip(&buffer).for_each(|(to, &byte)| to.set(byte as i8));
    Ok(buffer.len())
}

/// The sum of a `byte[]` of any length. It reads at most 65,536 elements between safepoints.
pub fn checksum(t: &mut Thread, array: Handle) -> i64 {
    // SOLUTION
    const STRIDE: usize = 65_536;
    let mut sum = 0;
    for start in (0..t.object(array).length()).step_by(STRIDE) {
        let rest = &t.object(array).elements::<i8>()[start..];
        sum += rest.iter().take(STRIDE).map(|byte| i64::from(byte.get())).sum::<i64>();
        t.poll();
    }
    sum
    // STARTER
    // t.object(array).elements::<i8>().iter().map(|byte| i64::from(byte.get())).sum()
    // END
}

#[path = "../../exercises/ch03/tests/05_stop_for_nothing.rs"]
mod tests;
