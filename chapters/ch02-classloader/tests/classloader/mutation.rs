//! Real methods with a byte or two changed. We must never panic, and must judge as HotSpot does.

use std::ops::Range;

use ch01_classfile::ClassFile;
use ch02_classloader::lab::Lab;
use fastrand::Rng;

use crate::support::{Case, hotspot_verdicts, our_verdicts};

/// Small classes that any loader may define, relabelled with `version` if one is given.
fn originals(rng: &mut Rng, count: usize, version: Option<u8>) -> Vec<Case> {
    let image = Lab::new().unwrap().image();
    let mut classes: Vec<_> = (image.classes())
        .filter(|class| {
            !class.name.starts_with("java") && (1000..6000).contains(&class.bytes.len())
        })
        .collect();
    rng.shuffle(&mut classes);
    let cases = classes.into_iter().filter(|class| !bodies(class.bytes).is_empty()).map(|class| {
        let mut bytes = class.bytes.to_vec();
        bytes[7] = version.unwrap_or(bytes[7]);
        vec![(class.name, bytes)]
    });
    let cases: Vec<_> = cases.take(count).collect();
    let verdicts = our_verdicts(&cases).into_iter().zip(hotspot_verdicts(&cases));
    let sound = cases.iter().zip(verdicts).filter(|(_, (a, b))| a == "ok" && b == "ok");
    sound.map(|(case, _)| case.clone()).collect()
}

/// Where each method's limits, bytecode, exception table and stack map lie.
fn bodies(bytes: &[u8]) -> Vec<Range<usize>> {
    let file = ClassFile::parse(bytes).unwrap();
    let mut ranges = Vec::new();
    for code in file.methods.iter().filter_map(|method| method.code(&file.pool).unwrap()) {
        let map = code.attributes.find(&file.pool, "StackMapTable");
        for part in [code.bytecode].into_iter().chain(map) {
            let start = part.as_ptr().addr() - bytes.as_ptr().addr();
            ranges.push(start..start + part.len());
        }
        let handlers = code.exception_table.offset();
        let limits = handlers - 2 - code.bytecode.len() - 8;
        ranges.extend([limits + 1..limits + 2, limits + 3..limits + 4]);
        ranges.push(handlers..handlers + 8 * code.exception_table.len());
    }
    ranges
}

fn mutants(rng: &mut Rng, original: &Case, count: usize) -> Vec<Case> {
    let places: Vec<usize> = bodies(&original[0].1).into_iter().flatten().collect();
    let mutate = |_| {
        let mut case = original.clone();
        let bytes = &mut case[0].1;
        for _ in 0..rng.usize(1..=2) {
            let [at, other] = [(); 2].map(|()| places[rng.usize(..places.len())]);
            // Neighbouring opcodes are relatives, so small steps make the subtlest faults.
            bytes[at] = match rng.u8(..4) {
                0 => rng.u8(..202),
                1 => bytes[other],
                _ => bytes[at].wrapping_add_signed(rng.i8(-4..=4)),
            };
        }
        case
    };
    (0..count).map(mutate).collect()
}

/// Our verdict and HotSpot's for each mutant on which one says `ok` and the other does not.
fn disagreements(version: Option<u8>) -> Vec<(String, String)> {
    let rng = &mut Rng::with_seed(0xCAFE);
    let originals = originals(rng, if jdk_samples::full() { 2000 } else { 150 }, version);
    let cases: Vec<_> = originals.iter().flat_map(|case| mutants(rng, case, 40)).collect();
    let (ours, theirs) = (our_verdicts(&cases), hotspot_verdicts(&cases));
    let accepted = ours.iter().filter(|verdict| *verdict == "ok").count();
    assert!(accepted > 50 && cases.len() > 2 * accepted, "{accepted} of {}", cases.len());
    ours.into_iter().zip(theirs).filter(|(a, b)| (a == "ok") != (b == "ok")).collect()
}

#[test]
fn type_checking_judges_mutants_as_hotspot_does() {
    assert_eq!(disagreements(None), []);
}

#[test]
fn type_inference_judges_mutants_as_hotspot_does() {
    // HotSpot's old verifier lets through a little that its new one refuses, as both of ours do:
    // `byte[]` for any interface, and `this` stored in a field before it is constructed.
    let disagreements = disagreements(Some(49));
    let stricter = |(ours, _): &(String, String)| ours.ends_with("Bad type on operand stack");
    assert!(disagreements.len() < 10 && disagreements.iter().all(stricter), "{disagreements:?}");
}
