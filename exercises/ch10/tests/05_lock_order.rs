use super::*;
use pretty_assertions::assert_eq;

/// Each word is one thread's locks, a letter for each, from the outermost in.
fn inversions(runs: &str) -> Vec<String> {
    let mut order = Order::default();
    for run in runs.split(' ') {
        let locks: Vec<_> = run.chars().map(String::from).collect();
        (0..locks.len()).for_each(|depth| order.note(&locks[..depth], &locks[depth]));
    }
    order.inversions.into_iter().map(|(held, wanted)| held + &wanted).collect()
}

#[test]
fn two_locks_taken_both_ways_are_an_inversion() {
    assert_eq!(inversions("ab ba"), ["ba"]);
}

#[test]
fn one_order_is_safe() {
    assert_eq!(inversions("abc ac bc b abd cd"), [""; 0]);
}

#[test]
fn reentry_is_safe() {
    assert_eq!(inversions("aba aab"), [""; 0]);
}

#[test]
fn a_ring_may_be_long_and_is_reported_once() {
    jdk_samples::isolated(|| assert_eq!(inversions("ab bc cd da ab da xa"), ["da"]));
}

#[test]
fn a_java_program_that_ran_to_its_end_is_found_out() {
    let source = r#"
        class Grinder { synchronized void with(Runnable next) { next.run(); } }
        class Kettle { synchronized void with(Runnable next) { next.run(); } }
        class Main {
            static int cups;
            static int run() throws Exception {
                Grinder grinder = new Grinder();
                Kettle kettle = new Kettle();
                Thread early = new Thread(() -> grinder.with(() -> kettle.with(() -> cups++)));
                early.start();
                early.join();
                kettle.with(() -> grinder.with(() -> cups++));
                return cups;
            }
        }"#;
    jdk_samples::isolated(|| {
        let order = Arc::<Mutex<Order>>::default();
        let shared = order.clone();
        let vm = ch10_jmm::vm().locks(|| Box::new(Checked(ThinLocks::from_flags(), shared)));
        assert_eq!(exercises_ch10::run_java(vm, source), 2);
        assert_eq!(order.lock().inversions, [("Kettle".into(), "Grinder".into())].into());
    });
}
