use super::*;
use pretty_assertions::assert_eq;

/// What a class called `A`, with this assembly text in it, mentions apart from its superclass.
fn mentioned(text: &str) -> Vec<String> {
    let bytes = ch01_classfile::assemble(&format!(".class A\n{text}")).unwrap();
    let found = dependencies(&ClassFile::parse(&bytes).unwrap()).unwrap();
    found.into_iter().filter(|name| name != "java/lang/Object").collect()
}

#[test]
fn hello_mentions_four_classes() {
    let hello = std::fs::read(jdk_samples::root().join("jdk-samples/ch01/Hello.class")).unwrap();
    assert_eq!(
        Vec::from_iter(dependencies(&ClassFile::parse(&hello).unwrap()).unwrap()),
        ["java/io/PrintStream", "java/lang/Object", "java/lang/String", "java/lang/System"]
    );
}

#[test]
fn a_declaration_mentions_its_types() {
    let members = ".field cup LCup;\n.method native brew(ILBean;)LCoffee;\n.end method";
    assert_eq!(mentioned(members), ["Bean", "Coffee", "Cup"]);
}

#[test]
fn a_call_mentions_its_owner_and_its_types() {
    assert_eq!(mentioned(".const method Pot/pour(LCup;)V"), ["Cup", "Pot"]);
    assert_eq!(mentioned(".const methodtype ()LSteam;"), ["Steam"]);
}

#[test]
fn an_array_mentions_its_element() {
    assert_eq!(
        mentioned(".const class [[LBean;\n.const class [I\n.field all [LCup;"),
        ["Bean", "Cup"]
    );
}

#[test]
fn a_string_that_looks_like_a_type_is_only_a_string() {
    assert_eq!(mentioned(".const \"LDecaf;\"\n.field cup LCup;"), ["Cup"]);
}
