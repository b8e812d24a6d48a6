use super::*;
use pretty_assertions::assert_eq;

#[test]
fn underscores_become_dots() {
    assert_eq!(demangle("Java_java_lang_Object_getClass").unwrap(), "java.lang.Object.getClass");
}

#[test]
fn an_escaped_underscore_is_kept() {
    assert_eq!(demangle("Java_my_1app_Main_run_1_11").unwrap(), "my_app.Main.run__1");
}

#[test]
fn it_undoes_the_chapters_own_mangling() {
    for (class, method) in [("p/Outer$Inner", "_open0"), ("Café", "变量"), ("Maths", "𝑥1")] {
        let [short, _] = ch05_natives::jni::symbols(class, method, "()V").unwrap();
        assert_eq!(demangle(&short).unwrap(), format!("{}.{method}", class.replace('/', ".")));
    }
}

#[test]
fn other_symbols_are_refused() {
    for symbol in ["malloc", "JNI_OnLoad", "Java_A_f_002", "Java_A_f_0zzzz"] {
        assert_eq!(demangle(symbol), None, "{symbol}");
    }
}
