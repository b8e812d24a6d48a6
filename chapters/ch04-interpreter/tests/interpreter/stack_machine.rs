//! The stack machine's limits. Its answers are compared with HotSpot's in `running.rs`.

use ch01_classfile::{ClassFile, assemble};
use ch04_interpreter::stack_machine::{Fault, StackMachine};

use crate::book::class;

fn fault(code: &str) -> Fault {
    let text = format!(".class T\n.method static f()I\n{}\n.end method", code.replace("; ", "\n"));
    let bytes = assemble(&text).unwrap();
    let class = ClassFile::parse(&bytes).unwrap();
    StackMachine::new(&class, ("f", "()I"), &[]).unwrap().run().unwrap_err()
}

#[test]
fn it_stops_where_java_would_throw() {
    for (code, class) in [
        ("invokestatic T/f()I", "java/lang/StackOverflowError"),
        ("ldc 2147483647; newarray long", "java/lang/OutOfMemoryError"),
        ("iconst_m1; newarray long", "java/lang/NegativeArraySizeException"),
    ] {
        assert_eq!(fault(code), Fault::Thrown(class));
    }
}

#[test]
fn it_refuses_what_it_cannot_run() {
    for code in ["iadd", "nop", "iconst_0; fconst_0; iadd", "ldc \"text\"", "invokestatic U/f()I"] {
        assert!(matches!(fault(code), Fault::Refused(_)), "{code}");
    }
}

#[test]
fn no_damage_makes_it_panic() {
    let (original, mut rng) = (class("Steps"), fastrand::Rng::with_seed(4));
    let mut faults = 0;
    for _ in 0..20_000 {
        let mut bytes = original.clone();
        (0..4).for_each(|_| bytes[rng.usize(original.len() / 2..original.len())] = rng.u8(..));
        let Ok(class) = ClassFile::parse(&bytes) else { continue };
        for method in [("bump", "()I"), ("literals", "()J")] {
            let Ok(mut machine) = StackMachine::new(&class, method, &[]) else { continue };
            faults += usize::from((0..100).try_for_each(|_| machine.step()).is_err());
        }
    }
    assert!(faults > 100, "only {faults} runs met the damage");
}
