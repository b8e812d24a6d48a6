use super::*;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use ch03_runtime::heap::{Cause, NeverCollect, Usage};
use ch03_runtime::seam::Collector;
use exercises_ch03::{on, on_vm};
use pretty_assertions::assert_eq;

/// A stream that, like a slow network, may be waiting when a collector needs the world stopped.
struct Slow(&'static [u8]);

impl Read for Slow {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        // SAFETY: the thread is attached, and this reads only an atomic flag.
        let is_safe = unsafe { (*Thread::current()).is_safe() };
        assert!(is_safe, "every other thread would have to wait for this read");
        self.0.read(buffer)
    }
}

#[test]
fn the_world_can_stop_during_a_read() {
    on_vm(|t| {
        let array = t.new_bytes(b"....")?;
        assert_eq!(read_into(t, Slow(b"ab"), array).unwrap(), 2);
        assert_eq!(t.bytes(array), b"ab..");
        assert_eq!(read_into(t, Slow(b"stream"), array).unwrap(), 4);
        assert_eq!(t.bytes(array), b"stre");
        Ok(())
    });
}

static SAFEPOINTS: AtomicUsize = AtomicUsize::new(0);

/// A collector that asks to hear of every safepoint, and counts them.
struct Watchful(NeverCollect);

// SAFETY: it hands out only what the real collector does.
unsafe impl Collector for Watchful {
    fn name(&self) -> &'static str {
        "Watchful"
    }

    fn allocate(&self, t: &mut Thread, least: usize, wanted: usize) -> Option<Range<usize>> {
        self.0.allocate(t, least, wanted)
    }

    fn collect(&self, _: &mut Thread, _: Cause) {
        SAFEPOINTS.fetch_add(1, SeqCst);
    }

    fn usage(&self) -> Usage {
        self.0.usage()
    }

    fn wants_stress(&self) -> bool {
        true
    }
}

#[test]
fn a_long_sum_reaches_safepoints_but_not_at_every_byte() {
    on(ch03_runtime::vm().collector(|sizes| NeverCollect::new(sizes).map(Watchful)), |t| {
        let bytes: Vec<_> = (0..1_000_000_u32).map(|index| (index % 251) as u8).collect();
        let array = t.new_bytes(&bytes)?;
        SAFEPOINTS.store(0, SeqCst);
        assert_eq!(checksum(t, array), bytes.iter().map(|&it| i64::from(it as i8)).sum::<i64>());
        let safepoints = SAFEPOINTS.load(SeqCst);
        assert!((15..=1000).contains(&safepoints), "it reached {safepoints} safepoints");
        Ok(())
    });
}
