//! Step 2: what tier 3 has learnt about `Shapes.price`, beside the steps that it is about.

mod stage;

use std::sync::atomic::Ordering::Relaxed;

use ch03_runtime::prelude::*;
use ch04_interpreter::form::Op;
use ch11_jit::flags::TIERED_STOP_AT_LEVEL;
use ch11_jit::profile::{Dossier, Row};
use ch11_jit::source::Source;

fn describe(op: &Op, row: &Row) -> String {
    let [first, second] = [&row.first, &row.second].map(|count| count.load(Relaxed));
    if let Op::Branch { .. } = op {
        return format!("taken {second}, not taken {first}");
    }
    let classes = row.classes().into_iter();
    let shares = classes.map(|(class, share)| format!("{class} {:.0}%, ", share * 100.0));
    format!("{}others {}", String::from_iter(shares), row.others.load(Relaxed))
}

fn show(class: ClassRef) {
    let method = class.methods().find(|it| it.name() == "price").expect("the sample has it");
    // ANCHOR: rows
    let source = Source::of(method).expect("it has run");
    let profile = Dossier::of(&method).profile().expect("it has reached tier 3");
    println!("{} calls", profile.count(0));
    for (index, step) in (0..).zip(&source.form.steps) {
        let row = profile.row(source.word_of(index));
        let counts = row.map_or(String::new(), |row| describe(&step.op, &row));
        println!("{}", format!("{index}: {:29} {counts}", step.to_string()).trim_end());
    }
    // ANCHOR_END: rows
}

/// Runs the step, with three kinds of shape.
pub fn main() {
    TIERED_STOP_AT_LEVEL.set(3);
    stage::play(ch11_jit::vm(), "Shapes", &["3"], show);
}
