use super::*;
use exercises_ch05::{run, with_main};
use jdk_samples::isolated;
use pretty_assertions::assert_eq;

#[test]
fn it_is_always_the_day_that_java_was_announced() {
    let java = r#"class Main {
        static String run() {
            var now = java.time.Instant.now();
            return now.getEpochSecond() + " " + now.getNano();
        }
    }"#;
    isolated(|| assert_eq!(run(vm(), java), "801230400 500000000"));
}

#[test]
fn a_second_that_is_too_far_away_gets_minus_one() {
    isolated(|| {
        let answers = with_main(vm(), "class Main {}", |t, _| {
            let (class, far) = (t.boot_class("jdk/internal/misc/VM")?, 1 << 32);
            let seconds = [SECONDS + 2, SECONDS - far, SECONDS + far, i64::MIN, i64::MAX];
            let ask =
                |second| t.invoke_named(class, ("getNanoTimeAdjustment", "(J)J"), args![second]);
            seconds.into_iter().map(ask).collect::<Result<Vec<_>>>()
        });
        assert_eq!(answers, [-1_500_000_000, -1, -1, -1, -1].map(Value::Long));
    });
}
