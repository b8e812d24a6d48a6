use super::*;
use ch03_runtime::class::{Definition, Hidden};
use ch03_runtime::prelude::*;
use ch03_runtime::seam::Linkage;
use exercises_ch06::{Patched, run_java};
use jdk_samples::isolated;
use pretty_assertions::assert_eq;

/// Links the program's lambdas to your classes, and leaves every other site to the library.
fn link(t: &mut Thread, caller: ClassRef, index: u16) -> Result<Linkage> {
    let Some(site) = Lambda::at(caller, index).filter(|_| caller.name() == "Main") else {
        return (Patched::default().call_site)(t, caller, index);
    };
    let made = MethodDescriptor::parse(&site.factory).unwrap().return_type();
    let (interface, members) = (made.unwrap().class_name().unwrap(), members(&site).join("\n"));
    let text = format!(".class Spun\n.version 55\n.implements {interface}\n{members}");
    let bytes = ch01_classfile::assemble(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    let hidden = Some(Hidden { nest_host: Some(caller) });
    let definition = Definition::new(caller.loader, None, &bytes, "the exercise");
    let class = t.define_class(Definition { hidden, ..definition })?;
    t.initialize(class)?;
    let method = class.methods().find(|it| it.name() == "make").expect("it has a method `make`");
    Ok(Linkage { method, appendix: None })
}

fn gives(statements: &str, expected: &str) {
    let source = format!(
        "import java.util.function.*;
        class Main {{
            interface Mixer {{ double mix(long a, float b, int c); }}
            static IntUnaryOperator adder(int base) {{ return x -> base - x; }}
            static String run() {{ {statements} }}
        }}"
    );
    let vm = || Patched { call_site: link, ..Patched::default() }.vm();
    isolated(|| assert_eq!(run_java(vm(), &source), expected));
}

#[test]
fn each_evaluation_keeps_its_own_captured_values() {
    let statements = "IntUnaryOperator ten = adder(10), fifty = adder(50);
        return String.valueOf(ten.applyAsInt(1) * 100 + fifty.applyAsInt(2));";
    gives(statements, "948");
}

#[test]
fn a_lambda_may_take_nothing_and_give_nothing() {
    let statements = "var text = new StringBuilder();
        Runnable idle = () -> {}, bell = () -> text.append('!');
        idle.run(); bell.run(); bell.run();
        return text.toString();";
    gives(statements, "!!");
}

#[test]
fn wide_values_take_two_slots() {
    let statements = "long big = Long.parseLong(\"4000\"); int small = (int) big / 10;
        Mixer mixer = (a, b, c) -> big + small + a + b + c;
        return String.valueOf(mixer.mix(40, 0.5f, 4));";
    gives(statements, "4444.5");
}

#[test]
fn erased_arguments_are_cast() {
    let statements = "int extra = Integer.parseInt(\"1\");
        BiFunction<String, int[], String> repeat = (text, times) -> text.repeat(times[0] + extra);
        try {
            return (String) ((BiFunction) repeat).apply(7, new int[1]);
        } catch (ClassCastException expected) {
            return repeat.apply(\"ab\", new int[] {2});
        }";
    gives(statements, "ababab");
}
