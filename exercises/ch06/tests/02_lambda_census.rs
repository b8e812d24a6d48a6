use super::*;
use pretty_assertions::assert_eq;

fn found_in(members: &str) -> Vec<(String, usize)> {
    let source = format!("import java.util.function.*; class Main {{ {members} }}");
    let bytes = jdk_samples::compile(&source).bytes("Main");
    let found = lambdas(&ClassFile::parse(&bytes).unwrap()).unwrap();
    let plain = |body: &str| body.trim_end_matches(char::is_numeric).to_owned();
    found.iter().map(|it| (plain(&it.body), it.captures)).collect()
}

#[test]
fn a_lambda_captures_the_variables_that_it_uses() {
    let found = found_in(
        "LongSupplier none(long a) { return () -> 1; }
         LongSupplier two(long a, long b, long c) { return () -> a + c; }
         LongSupplier self() { return () -> hashCode(); }",
    );
    let expected = [("lambda$none$", 0), ("lambda$two$", 2), ("lambda$self$", 1)];
    assert_eq!(found, expected.map(|(body, captures)| (body.to_owned(), captures)));
}

#[test]
fn a_method_reference_needs_no_body_of_its_own() {
    let found = found_in(
        "ToIntFunction<String> unbound() { return String::length; }
         IntSupplier bound(String s) { return s::length; }",
    );
    assert_eq!(found, [("length".to_owned(), 0), ("length".to_owned(), 1)]);
}

#[test]
fn a_serializable_lambda_counts_and_a_concatenation_does_not() {
    let found = found_in(
        "Object saved() { return (Runnable & java.io.Serializable) System::gc; }
         String text(int n) { return n + \"!\"; }",
    );
    // The second is in `$deserializeLambda$`, which javac adds.
    assert_eq!(found, [("gc".to_owned(), 0), ("gc".to_owned(), 0)]);
}

#[test]
fn much_of_the_library_captures_nothing() {
    let classes = exercises_ch06::java_base();
    let all = classes.iter().flat_map(|bytes| lambdas(&ClassFile::parse(bytes).unwrap()).unwrap());
    let (capturing, constant): (Vec<_>, Vec<_>) = all.partition(|lambda| lambda.captures > 0);
    println!("java.base: {} capture, {} do not", capturing.len(), constant.len());
    assert!(capturing.len() > 300 && constant.len() > 300);
}
