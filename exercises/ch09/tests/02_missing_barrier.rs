use ch03_runtime::HandleKind;
use ch09_collectors::{USE_CONC_MARK_SWEEP_GC, USE_G1_GC, lab};
use exercises_ch09::on;

use super::*;

/// Moves a job from one old queue to another, in the middle of a cycle.
fn hand_over(t: &mut Thread) -> Result<()> {
    let (waiting, running) = (lab::objects(t, 4)?, lab::objects(t, 4)?);
    let watch = t.scope(|t| {
        let job = lab::objects(t, 0)?;
        t.object(waiting).set_element(2, job);
        Ok(t.duplicate(job, HandleKind::Weak))
    })?;
    lab::collect_all(t);

    lab::start_cycle(t);
    t.scope(|t| {
        let job = take(t.object(waiting), 2);
        lab::mark(t);
        t.object(running).set_element(0, job);
    });
    lab::finish_cycle(t);

    assert!(t.get(watch).is_some(), "the collector freed a job that is still in a queue");
    assert!(t.same(t.objects(running)[0], watch) && t.objects(waiting)[2].is_null());
    Ok(())
}

#[test]
fn a_job_survives_under_cms() {
    on(|| lab::bare(&USE_CONC_MARK_SWEEP_GC), hand_over);
}

#[test]
fn a_job_survives_under_g1() {
    on(|| lab::bare(&USE_G1_GC), hand_over);
}
