use super::*;
use exercises_ch07::{after_java, on_bare};
use pretty_assertions::assert_eq;

#[test]
fn equal_strings_end_up_with_one_array() {
    on_bare(ch07_strings::install, |t| {
        let texts = ["mocha", "latte", "mocha", "mocha"];
        let strings = texts.map(|text| t.new_string(text).unwrap());
        let first = VALUE.get(t, strings[0]);
        assert_eq!(share_arrays(t, &strings), 48);
        assert_eq!(strings.map(|it| t.same(VALUE.get(t, it), first)), [true, false, true, true]);
        assert_eq!(strings.map(|it| t.text(it)), texts);
        assert_eq!(share_arrays(t, &strings), 0);
        Ok(())
    });
}

#[test]
fn an_array_that_two_strings_shared_is_freed_once() {
    let source = r#"class Main {
        static String[] run() {
            String copy = "es".concat("presso");
            return new String[] {"espresso", new String("espresso"), copy, new String(copy)};
        }
    }"#;
    after_java(ch07_strings::vm, source, |t, strings| {
        assert_eq!(share_arrays(t, &t.objects(strings)), 24);
        Ok(())
    });
}
