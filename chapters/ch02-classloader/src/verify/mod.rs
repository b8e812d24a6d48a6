//! The verifier (JVMS 4.9 and 4.10): it runs each method with types in place of values.
//!
//! # What a verified method can be trusted to do
//!
//! - Every jump and handler lands on an instruction, and control never runs off the end.
//! - The stack stays within `max_stack`, and has one shape at each instruction however it is
//!   reached. Every local is below `max_locals`, and is written before it is read.
//! - Every operand has the type that its instruction needs. No `long` or `double` is split, and
//!   no object is used before its constructor has run.
//! - Every pool index names the right kind of constant, even in code that cannot be reached.
//! - Subroutines do not recurse, and each has at most one `ret`.
//!
//! # What is left to run time
//!
//! Any object passes for any *interface* type, so a call through an interface must check its
//! receiver. Null, array bounds, array stores, casts, access and monitors are also unchecked.
//!
//! # Reading order
//!
//! `types.rs` and `frame.rs` hold the state. `effect.rs` and `members.rs` say what each
//! instruction does to it. `check.rs` and `infer.rs` are two ways to walk a method.

mod check;
mod class;
mod effect;
mod fault;
mod frame;
mod hierarchy;
mod infer;
mod members;
mod method;
mod operands;
mod stack_map;
mod subroutine;
mod subtype;
mod types;

use ch01_classfile::ClassFile;

use self::class::ClassContext;
use self::fault::Fault;
use self::hierarchy::HostHierarchy;
use self::method::MethodVerifier;
use crate::Host;

/// How the verifier learns the types at an instruction where paths meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Algorithm {
    /// Reads them from the `StackMapTable`, and checks each path against them (JVMS 4.10.1).
    Check,
    /// Merges the paths until nothing changes (JVMS 4.10.2).
    Infer,
}

/// The types that the verifier holds as it arrives at an instruction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// The method's name and descriptor.
    pub method: String,
    /// The instruction's offset.
    pub pc: usize,
    /// The locals. One that is unusable is `-`.
    pub locals: Vec<String>,
    /// The operand stack, from the bottom.
    pub stack: Vec<String>,
}

/// Proves every method of `class` type-safe. It was defined from `file`, which must have passed
/// [`ClassFile::check`]. Other classes are loaded only when their place in the hierarchy matters.
///
/// If the class is hidden, only the constant at `this_class` means `class`. Anywhere else, the
/// file's own name means whatever it does to the loader. Resolution must take the same view.
// ANCHOR: verify
pub fn verify<H: Host>(host: &mut H, class: &H::Class, file: &ClassFile) -> Result<(), H::Error> {
    let algorithms: &[Algorithm] = match file.version.major {
        ..50 => &[Algorithm::Infer],
        50 => &[Algorithm::Check, Algorithm::Infer], // Java 6 forgives a bad stack map
        _ => &[Algorithm::Check],
    };
    run(host, class, file, algorithms, None)
}
// ANCHOR_END: verify

/// Verifies by one algorithm, whatever the file's version, and adds to `steps` as it goes.
pub fn verify_by<H: Host>(
    host: &mut H,
    class: &H::Class,
    file: &ClassFile,
    algorithm: Algorithm,
    steps: Option<&mut Vec<Step>>,
) -> Result<(), H::Error> {
    run(host, class, file, &[algorithm], steps)
}

fn run<H: Host>(
    host: &mut H,
    class: &H::Class,
    file: &ClassFile,
    algorithms: &[Algorithm],
    steps: Option<&mut Vec<Step>>,
) -> Result<(), H::Error> {
    let mut hierarchy = HostHierarchy::new(host, class);
    let verdict = ClassContext::new(file, &mut hierarchy).and_then(|context| {
        let mut verifier = MethodVerifier::new(context, steps);
        let mut verdict = Ok(());
        for &algorithm in algorithms {
            verdict = file.methods.iter().try_for_each(|m| verifier.verify(m, algorithm));
            if !verdict.as_ref().is_err_and(Fault::is_rejection) {
                break;
            }
        }
        verdict
    });
    verdict.map_err(|fault| hierarchy.throw(fault))
}
