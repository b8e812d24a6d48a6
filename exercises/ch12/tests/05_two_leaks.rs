use super::*;
use pretty_assertions::assert_eq;

#[test]
fn twenty_thousand_parties_fit_in_a_small_heap() {
    let output = jdk_samples::isolated_output(|| {
        ch03_runtime::flag::MAX_HEAP_SIZE.set(32 << 20);
        // The log names the error even if there is no room left to describe it.
        let vm = ch12_tools::vm().sink(|event: &dyn ch03_runtime::event::Event| {
            if event.tags() == ch03_runtime::event::OutOfMemory::TAGS {
                println!("OutOfMemoryError: {event}");
                std::process::exit(1);
            }
        });
        println!("took {}", exercises_ch12::run_java(vm, SOURCE));
    });
    assert_eq!(output.success(), "took 6000000\n");
}
