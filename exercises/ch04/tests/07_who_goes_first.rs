use super::*;
use exercise_lab::Lab;

/// The interpreter translates a method just before it first runs, so that log gives the order.
#[track_caller]
fn check(scene: &str) {
    let (vm, sources) = (env!("CARGO_BIN_EXE_lab-ch04"), [("07_who_goes_first.java", SOURCE)]);
    let lab = Lab::new(vm, "ch04/labs/Harbour.java", &sources);
    let run = lab.run("-Xlog:interpreter+translate", &[scene]);
    let started = run.log().filter_map(|line| Some(line.split_once(".<clinit>")?.0));
    let actual: Vec<_> = started.filter(|&it| !it.contains('.') && it != "Prediction").collect();
    let yours: Vec<_> = run.output.stdout.split_whitespace().collect();
    let right = yours.iter().zip(&actual).take_while(|(a, b)| a == b).count();
    match yours.get(right) {
        Some(name) => panic!("`{scene}` goes wrong at name {}, {name}", right + 1),
        None => assert!(right == actual.len(), "`{scene}` is right so far, but there is more"),
    }
}

#[test]
fn a_ferry_arrives() {
    check("arrival");
}

#[test]
fn the_paperwork_is_done() {
    check("paperwork");
}

#[test]
fn a_tug_hoots() {
    check("towing");
}

#[test]
fn a_storm_cuts_the_power() {
    check("storm");
}
