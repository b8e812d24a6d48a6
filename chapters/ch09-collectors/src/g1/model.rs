//! How long will the next pause be? A pause takes a fixed time, plus some for each byte that it
//! copies, and it copies some share of the young generation. All three are learnt from the pauses
//! so far.

use std::time::Duration;

use ch08_gc_algorithms::plan::Average;

/// Eden may always be this large, and is no larger until a pause has been measured.
const FIRST_EDEN: usize = 4 << 20;
/// The share of the goal that we plan to use. An estimate is as often too low as too high.
const CAUTION: f64 = 0.7;
/// A pause that copies less than this shows the fixed cost, and one that copies more, the rest.
const LITTLE: usize = 256 << 10;

/// What one evacuation pause came to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sample {
    /// How long it took.
    pub pause: Duration,
    /// The bytes of Eden that it collected.
    pub eden: usize,
    /// The same, with those of the survivor regions.
    pub young: usize,
    /// The bytes that it copied out of young regions.
    pub survived: usize,
    /// The bytes that it copied in all.
    pub copied: usize,
}

/// G1's beliefs about its own pauses.
#[derive(Debug, Default)]
pub struct Model {
    fixed_seconds: Average,
    seconds_per_byte: Average,
    survival: Average,
    last: Sample,
}

impl Model {
    /// Takes one more pause into account.
    pub fn learn(&mut self, sample: Sample) {
        let seconds = sample.pause.as_secs_f64();
        if sample.copied < LITTLE {
            self.fixed_seconds.add(seconds);
        } else {
            let copying = (seconds - self.fixed_seconds.or(0.0)).max(seconds / 4.0);
            self.seconds_per_byte.add(copying / sample.copied as f64);
        }
        self.survival.add(sample.survived as f64 / sample.young.max(1) as f64);
        self.last = sample;
    }

    /// The share of the young bytes that will survive. Bad news is believed at once.
    pub fn survival(&self) -> f64 {
        let latest = self.last.survived as f64 / self.last.young.max(1) as f64;
        self.survival.or(0.5).max(latest).clamp(0.01, 1.0)
    }

    // ANCHOR: plan
    /// The bytes that a pause can copy and still meet its goal.
    pub fn budget(&self, goal: Duration) -> usize {
        let seconds = CAUTION * goal.as_secs_f64() - self.fixed_seconds.or(0.0);
        (seconds / self.seconds_per_byte.or(2e-9)) as usize
    }

    /// How large Eden may get, if the pause must also copy `owed` bytes from old regions.
    pub fn eden(&self, goal: Duration, owed: usize) -> usize {
        let affordable = self.budget(goal).saturating_sub(owed) as f64 / self.survival();
        // We trust the model only near what it has seen.
        (affordable as usize).min(FIRST_EDEN.max(2 * self.last.eden))
    }
    // ANCHOR_END: plan
}
