//! Step 2: vector clocks by hand, on two threads, one lock and one variable.

use ch10_jmm::race::{Access, Clock, History};

/// Runs the step.
pub fn main() {
    let (mut lock, mut cups) = (Clock::default(), History::default());
    let mut threads = [Clock::default(), Clock::default()];
    threads.iter_mut().enumerate().for_each(|(me, clock)| clock.tick(me));
    let script = [(0, "write"), (0, "unlock"), (1, "lock"), (1, "read"), (0, "write")];
    println!("{:22}thread 0  thread 1  lock", "");
    for (line, (me, action)) in (1..).zip(script) {
        // ANCHOR: play
        let (clock, mut rival) = (&mut threads[me], None);
        match action {
            "lock" => clock.join(&lock),
            "unlock" => {
                lock.join(clock);
                clock.tick(me);
            }
            _ => {
                let access =
                    Access { epoch: clock.epoch(me), is_write: action == "write", site: line };
                rival = cups.record(access, clock);
            }
        }
        // ANCHOR_END: play
        let verdict = rival.map_or(String::new(), |it| format!("races with line {}", it.site));
        let show = |clock: &Clock| format!("{:?}", [0, 1].map(|thread| clock.epoch(thread).time));
        let [first, second, lock] = [&threads[0], &threads[1], &lock].map(show);
        let row = format!("{line}  thread {me}: {action:9}{first:10}{second:10}{lock:9}{verdict}");
        println!("{}", row.trim_end());
    }
}
