use super::*;
use pretty_assertions::assert_eq;

fn dump(threads: &[(&str, u32, f64)]) -> String {
    let entry = |(name, nid, cpu): &(&str, u32, f64)| {
        format!("\"{name}\" #1 prio=5 cpu={cpu:.2}ms nid={nid:#x} runnable\n\tat A.b(A.java:1)\n\n")
    };
    threads.iter().map(entry).collect()
}

#[test]
fn the_thread_that_has_worked_most_may_be_idle_now() {
    let earlier = dump(&[("main", 1, 9000.0), ("worker", 2, 100.0)]);
    let later = dump(&[("main", 1, 9001.0), ("worker", 2, 600.0)]);
    assert_eq!(busiest(&earlier, &later), Some(("worker", 500.0)));
}

#[test]
fn two_threads_may_have_one_name() {
    let earlier = dump(&[("worker", 1, 5000.0), ("worker", 2, 10.0), ("timer", 3, 0.0)]);
    let later = dump(&[("worker", 1, 5000.0), ("worker", 2, 10.0), ("timer", 3, 2.0)]);
    assert_eq!(busiest(&earlier, &later), Some(("timer", 2.0)));
}

#[test]
fn threads_come_and_go() {
    let earlier = dump(&[("old", 1, 700.0), ("main", 2, 10.0)]);
    let later = dump(&[("main", 2, 20.0), ("new", 3, 40.0)]);
    assert_eq!(busiest(&earlier, &later), Some(("new", 40.0)));
}

#[test]
fn an_idle_vm_has_no_busiest_thread() {
    let same = dump(&[("main", 1, 9000.0)]);
    assert_eq!(busiest(&same, &same), None);
}
