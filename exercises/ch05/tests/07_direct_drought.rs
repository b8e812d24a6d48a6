use super::*;
use exercise_lab::Lab;

const FLAGS: &str =
    "-Xms512m -Xmx512m -Xmn256m -XX:MaxDirectMemorySize=4m -XX:+DisableExplicitGC -Xlog:gc";

#[track_caller]
fn exchange(way: &str) {
    let (vm, sources) = (env!("CARGO_BIN_EXE_lab-ch05"), [("07_direct_drought.java", SOURCE)]);
    let run = Lab::new(vm, "ch05/labs/Exchange.java", &sources).run(FLAGS, &[way]);
    run.prints(&["all arrived"]);
    run.insist(run.count("Pause") == 0, "it needed a collection");
}

#[test]
fn a_steady_stream_does_not_run_dry() {
    exchange("steady");
}

#[test]
fn a_message_may_be_larger_than_the_limit() {
    exchange("huge");
}

#[test]
fn a_send_may_begin_during_another() {
    exchange("overlapping");
}

#[test]
fn threads_may_come_and_go() {
    exchange("visitors");
}
