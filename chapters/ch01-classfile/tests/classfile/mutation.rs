//! Damaged input: nothing may panic, and the verdict must be HotSpot's.

use ch01_classfile::javap::{Options, javap};
use ch01_classfile::{ClassFile, assemble, dump};
use fastrand::Rng;

use crate::hotspot::{ours, verdicts};

/// Copies of real classes with a few bytes changed, added or taken away.
fn mutants(count: usize) -> Vec<Vec<u8>> {
    let classes = crate::everything();
    let mut originals: Vec<_> =
        ["Everything$Pair", "Everything$1", "Values", "Key"].map(|name| classes.bytes(name)).into();
    originals.extend([classes.bytes("Everything"), crate::HELLO.to_vec()]);
    let mut random = Rng::with_seed(0xCAFE_BABE);
    // ANCHOR: mutate
    let mutate = |number: usize| {
        let mut bytes = originals[number % originals.len()].clone();
        for _ in 0..random.usize(1..=2) {
            let at = random.usize(..bytes.len());
            match random.u8(..16) {
                0 => _ = bytes.remove(at),
                1 => bytes.insert(at, random.u8(..)),
                2..8 => bytes[at] ^= 1 << random.u8(..8),
                8..12 => bytes[at] = bytes[at].wrapping_add_signed(random.i8(-2..=2)),
                _ => bytes[at] = random.u8(..),
            }
        }
        bytes
    };
    // ANCHOR_END: mutate
    (0..if jdk_samples::full() { 20 * count } else { count }).map(mutate).collect()
}

#[test]
fn no_tool_panics_on_a_damaged_class() {
    let verbose = Options { verbose: true, private: true, ..Options::default() };
    let mut listed = 0;
    for bytes in mutants(3000) {
        let Ok(class) = ClassFile::parse(&bytes) else { continue };
        if let Err(error) = class.check() {
            assert!(error.offset() <= bytes.len(), "{error}");
        }
        listed += usize::from(javap(&class, verbose).is_ok());
        if dump::hex_dump(&bytes).is_ok() {
            assert_eq!(dump::pieces(&class).unwrap().last().unwrap().bytes.end, bytes.len());
        }
        for code in class.methods.iter().filter_map(|it| it.code(&class.pool).ok().flatten()) {
            let mut targets = code.instructions().flatten().flat_map(|(_, it)| it.targets());
            assert!(targets.all(|target| target < code.bytecode.len()));
        }
    }
    assert!(listed > 500, "only {listed} mutants reached the end of javap");
}

#[test]
fn we_reject_the_mutants_that_hotspot_rejects() {
    let mutants = mutants(6000);
    let (mut accepted, mut faults) = (0, Vec::new());
    for (bytes, hotspot) in mutants.iter().zip(verdicts(&mutants)) {
        let verdict = ours(bytes);
        // Any other error is about a supertype, and may hide a fault further on.
        let rejected =
            hotspot.contains("ClassFormatError") || hotspot.contains("ClassVersionError");
        accepted += usize::from(hotspot == "ok");
        if (hotspot == "ok" && verdict.is_err()) || (rejected && verdict.is_ok()) {
            faults.push(format!("ours: {verdict:?}\nHotSpot: {hotspot}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(accepted > 500, "HotSpot accepted only {accepted}");
}

#[test]
fn every_prefix_of_a_class_is_truncated() {
    for length in 0..crate::HELLO.len() {
        let error = ClassFile::parse(&crate::HELLO[..length]).unwrap_err();
        assert_eq!((error.message(), error.offset()), ("Truncated class file", length));
    }
}

#[test]
fn endless_nesting_is_an_error_and_not_a_stack_overflow() {
    let verbose = Options { verbose: true, ..Options::default() };
    let listing = |attribute: String| {
        javap(&ClassFile::parse(&assemble(&format!(".class A\n{attribute}")).unwrap())?, verbose)
    };
    let arrays = listing(format!(".attribute AnnotationDefault {}", "5b0001".repeat(100_000)));
    assert_eq!(arrays.unwrap_err().message(), "Annotations are nested too deeply");
    let generic = listing(format!(".attribute Signature {{ utf8 {} }}", "LA<".repeat(20_000)));
    assert!(generic.unwrap().starts_with("class A\n"));
    let constants = assemble(&format!(".const {}", "dynamic x I { #1 ".repeat(100_000)));
    assert_eq!(constants.unwrap_err().message, "constants are nested too deeply");
}

#[test]
fn the_assembler_survives_shuffled_words() {
    let text = r#".class A | .field static x J = 0x7 | .method f(J)V | a: ldc "\u00e9" | wide iinc 1 2 |
        tableswitch 0 a default a+1 | .catch all from a to 3 using a | .frame locals int stack A |
        invokedynamic g()V { getstatic A.x:J 1.5f } | newarray int | .end method"#;
    let words: Vec<_> =
        text.split_whitespace().map(|it| if it == "|" { "\n" } else { it }).collect();
    assert!(assemble(&words.join(" ")).is_ok());
    let mut random = Rng::with_seed(1);
    for _ in 0..5000 {
        let mut changed = words.clone();
        changed[random.usize(..words.len())] = words[random.usize(..words.len())];
        changed.remove(random.usize(..words.len()));
        let text = changed.join(" ");
        assert!(assemble(&text).err().is_none_or(|it| it.line <= text.lines().count()), "{text}");
    }
}
