use super::*;
use jdk_samples::isolated;
use pretty_assertions::assert_eq;

const JAVA: &str = r#"
    class Label {}
    class Box { long size; Label label = new Label(); final int id = hashCode(); }
    class Shelf { static int count = 1; }
    class Main {
        static Box box = new Box();
        static Object evaluate(String expression) {
            return switch (expression) {
                case "box" -> box;
                case "7" -> (Object) 7;
                case "7.0" -> (Object) 7.0;
                case "new Label()" -> new Label();
                case "\"text\"" -> "text";
                default -> null;
            };
        }
        static String show() { return box.size + " " + (box.label != null) + " " + Shelf.count; }
    }"#;

/// Sets a field, given Java for the object and for the value. Returns the class of what was
/// thrown, or else what `show` says.
fn try_set(name: &'static str, object: &'static str, value: &'static str) -> String {
    exercises_ch05::with_main(ch05_natives::vm(), JAVA, move |t, main| {
        let class = t.load_class(main.loader, if name == "count" { "Shelf" } else { "Box" })?;
        let field = class.fields.pointers().find(|field| field.name() == name).unwrap();
        let mut evaluate = |expression| -> Result<Handle> {
            let signature = ("evaluate", "(Ljava/lang/String;)Ljava/lang/Object;");
            let expression = t.new_string(expression)?;
            Ok(t.invoke_named(main, signature, args![expression])?.get())
        };
        let (object, value) = (evaluate(object)?, evaluate(value)?);
        if set(t, field, object, value).is_err() {
            return Ok(t.class_of(t.catch()).to_string());
        }
        t.invoke_named(main, ("show", "()Ljava/lang/String;"), &[]).map(|it| t.text(it.get()))
    })
}

const ILLEGAL: &str = "java.lang.IllegalArgumentException";

#[test]
fn an_int_is_widened_to_fit_a_long() {
    isolated(|| assert_eq!(try_set("size", "box", "7"), "7 true 1"));
}

#[test]
fn a_double_is_not_narrowed() {
    isolated(|| assert_eq!(try_set("size", "box", "7.0"), ILLEGAL));
}

#[test]
fn null_suits_any_reference() {
    isolated(|| assert_eq!(try_set("label", "box", "null"), "0 false 1"));
}

#[test]
fn the_value_must_be_of_the_fields_class() {
    isolated(|| assert_eq!(try_set("label", "box", "\"text\""), ILLEGAL));
}

#[test]
fn the_fields_class_is_the_one_that_its_own_loader_finds() {
    isolated(|| assert_eq!(try_set("label", "box", "new Label()"), "0 true 1"));
}

#[test]
fn the_object_must_have_the_field() {
    isolated(|| assert_eq!(try_set("size", "\"text\"", "7"), ILLEGAL));
}

#[test]
fn the_object_must_not_be_null() {
    isolated(|| assert_eq!(try_set("size", "null", "7"), "java.lang.NullPointerException"));
}

#[test]
fn a_final_field_is_refused() {
    isolated(|| assert_eq!(try_set("id", "box", "7"), "java.lang.IllegalAccessException"));
}

#[test]
fn a_static_field_is_set_after_its_class_is_initialised() {
    isolated(|| assert_eq!(try_set("count", "null", "7"), "0 true 7"));
}
