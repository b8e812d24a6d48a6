//! Step 1: which of the classic surprises each model of memory allows.

use ch10_jmm::litmus::{Model, Test};

/// Runs the step.
pub fn main() {
    // ANCHOR: table
    let surprises = [
        ("lost-update", "count=1", &["count"][..]),
        ("store-buffering", "a=0 b=0", &["x", "y"]),
        ("message-passing", "a=1 b=0", &["ready"]),
        ("unsafe-publication", "found=1 tasted=0", &["cup"]),
        ("double-checked-locking", "first=42 second=0", &["instance"]),
    ];
    // ANCHOR_END: table
    println!("{:42}sequential  buffers  reordered  with volatile", "");
    for (name, surprise, volatile) in surprises {
        let plain = Test::classic(name).expect("it is a classic");
        let cured = plain.clone().with_volatile(volatile.iter().copied()).expect("they are shared");
        let allows = |test: &Test, model| {
            let outcomes = test.explore(model).expect("the classics are small").names();
            if outcomes.iter().any(|it| it == surprise) { "yes" } else { "-" }
        };
        let [a, b, c] =
            [Model::Sequential, Model::StoreBuffers, Model::Reordered].map(|it| allows(&plain, it));
        println!("{name:24}{surprise:18}{a:12}{b:9}{c:11}{}", allows(&cured, Model::Reordered));
    }
}
