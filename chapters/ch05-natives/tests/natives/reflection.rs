//! Reflection and class definition. The other samples of these reach lambdas inside the library,
//! so they run on the finished VM.

use jdk_samples::sample;

use crate::VM;

#[test]
fn arrays_are_checked_as_on_hotspot() {
    sample("ch05/ReflectArrays").check_on(VM);
}

#[test]
fn a_loader_defines_and_is_refused_as_on_hotspot() {
    sample("ch05/DefineClasses").check_on(VM);
}
