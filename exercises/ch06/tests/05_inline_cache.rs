use super::*;
use exercises_ch06::run_java;
use jdk_samples::isolated;
use pretty_assertions::assert_eq;

/// Asks each receiver for its length through one site, and then the site for its misses.
fn lengths_of(receivers: &str) -> String {
    let main = format!(
        r#"class Main {{
            static String run() throws Throwable {{
                Cache site = new Cache("length");
                MethodHandle call = site.dynamicInvoker();
                StringBuilder text = new StringBuilder();
                for (Object it : new Object[] {{ {receivers} }}) text.append(call.invokeExact(it)).append(' ');
                return text.append("misses ").append(site.misses).toString();
            }}
        }}"#
    );
    run_java(ch06_invokedynamic::vm(), &format!("{SOURCE}\n{main}"))
}

#[test]
fn a_class_is_looked_up_once() {
    isolated(|| assert_eq!(lengths_of(r#""a", "bb", "ccc""#), "1 2 3 misses 1"));
}

#[test]
fn another_class_gets_its_own_method() {
    isolated(|| assert_eq!(lengths_of(r#""a", new java.util.BitSet()"#), "1 0 misses 2"));
}

#[test]
fn a_new_class_does_not_push_out_the_old() {
    let receivers = r#""a", new java.util.BitSet(), "bb", new java.util.BitSet(), "ccc""#;
    isolated(|| assert_eq!(lengths_of(receivers), "1 0 2 0 3 misses 2"));
}
