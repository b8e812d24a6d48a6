use super::*;
use exercise_lab::{Lab, Run};

const FLAGS: &str = "-XX:MaxMetaspaceSize=10m -Xlog:class+unload";

#[track_caller]
fn deploy(times: usize) -> Run {
    let (vm, sources) = (env!("CARGO_BIN_EXE_lab-ch08"), [("07_redeploy.java", SOURCE)]);
    Lab::new(vm, "ch08/labs/Server.java", &sources).run(FLAGS, &[&times.to_string()])
}

#[test]
fn a_thousand_deployments_fit_in_metaspace() {
    let run = deploy(1000);
    run.insist(run.count("Server$Shop") > 0, "nothing was unloaded");
}

#[test]
fn every_old_application_is_unloaded() {
    let run = deploy(20);
    let left = 20 - run.count("Server$Shop ");
    run.insist(left == 0, format!("{left} of the 20 applications are still loaded"));
}

#[test]
fn it_scans_once_and_remembers_five_failures() {
    deploy(20).prints(&["20 scans", "5 of java.lang.IllegalStateException: out of stock"]);
}
