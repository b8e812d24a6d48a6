use super::*;
use ch03_runtime::prelude::*;
use pretty_assertions::assert_eq;

fn with_ration(ration: usize, test: fn(&mut Thread) -> Result<()>) {
    let collector = move |sizes| Ok(Rationed { heap: NeverCollect::new(sizes)?, ration });
    exercises_ch03::on(ch03_runtime::vm().collector(collector), test);
}

/// How many 16-byte objects a new thread gets before its `OutOfMemoryError`.
fn gorge(t: &mut Thread) -> usize {
    let eat = |t: &mut Thread| {
        let count = (0..1_000_000).take_while(|_| t.new_bytes(&[]).is_ok()).count();
        assert!(t.pending_is(errors::OUT_OF_MEMORY), "the thread was never refused");
        count
    };
    let thread = t.vm.spawn(None, eat).unwrap();
    t.blocking(|| thread.join().unwrap())
}

#[test]
fn a_thread_gets_its_whole_ration_and_no_more() {
    with_ration(160_000, |t| {
        assert_eq!(gorge(t), 10_000);
        Ok(())
    });
}

#[test]
fn a_greedy_thread_starves_only_itself() {
    with_ration(160_000, |t| {
        assert_eq!([gorge(t), gorge(t)], [10_000; 2]);
        t.new_string("the main thread is still in business").map(drop)
    });
}

#[test]
fn a_refusal_costs_nothing() {
    with_ration(160_000, |t| {
        assert!(t.new_bytes(&[0; 200_000]).is_err());
        t.catch();
        t.new_bytes(&[0; 100_000]).map(drop)
    });
}

#[test]
fn an_odd_ration_leaves_the_heap_aligned() {
    with_ration(160_003, |t| {
        assert_eq!(gorge(t), 10_000);
        assert_eq!(t.vm.collector.usage().used % 8, 0);
        Ok(())
    });
}
