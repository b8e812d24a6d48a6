//! Step 6: G1's pause model, told of an imaginary program whose habits suddenly change.

use std::time::Duration;

use ch09_collectors::g1::model::{Model, Sample};

const GOAL: Duration = Duration::from_millis(20);

/// Runs the step.
pub fn main() {
    println!("survives     Eden      pause");
    // ANCHOR: program
    let mut model = Model::default();
    for percent in [4, 4, 4, 4, 4, 4, 4, 4, 20, 20, 20, 4, 4, 4] {
        let eden = model.eden(GOAL, 0);
        let copied = eden * percent / 100;
        // Half a millisecond, and two nanoseconds for each byte.
        let pause = Duration::from_nanos(500_000 + 2 * copied as u64);
        model.learn(Sample { pause, eden, young: eden, survived: copied, copied });
        println!("{percent:7}% {:5} MB {:7.1} ms", eden >> 20, pause.as_secs_f64() * 1e3);
    }
    // ANCHOR_END: program
}
