use super::*;
use ch03_runtime::prelude::*;
use ch03_runtime::seam::Linkage;
use exercises_ch06::{Patched, lab};
use jdk_samples::{compile, isolated};
use pretty_assertions::assert_eq;

/// Links a site to a class that is made of your instructions. The verifier checks them.
fn link(t: &mut Thread, caller: ClassRef, index: u16) -> Result<Linkage> {
    let site = Concat::at(caller, index).expect("the program has no other kind of site");
    let (number, code) = (t.vm.classes().len(), instructions(&site).join("\n"));
    let method = format!(".method static concat{}\n{code}\n.end method", site.descriptor);
    let class = lab::define(t, &format!(".class Concat{number}\n{method}"))?;
    t.initialize(class)?;
    Ok(Linkage { method: class.methods.at(0).unwrap(), appendix: None })
}

fn evaluate(expression: &str) -> String {
    let classes = compile(&format!(
        "class Main {{
            static boolean z = true; static byte b = -1; static char c = 'c'; static short s = 2;
            static int i = 3; static long j = 1L << 40; static float f = 0.5f; static double d = 2.5;
            static String name = \"Ada\", none; static Object list = java.util.List.of(1);
            static String run() {{ return {expression}; }}
        }}"
    ));
    lab::boot(Patched { call_site: link, ..Patched::default() }.vm(), Some(&classes), |t| {
        let class = lab::load(t, "Main")?;
        let text = lab::call(t, class, "run")?;
        assert!(t.vm.classes().iter().all(|it| it.name() != "java/lang/invoke/CallSite"));
        Ok(t.text(text.get()))
    })
}

#[test]
fn text_goes_round_the_arguments() {
    isolated(|| assert_eq!(evaluate(r#""Hello, " + name + "!""#), "Hello, Ada!"));
}

#[test]
fn each_type_is_spelt_in_its_own_way() {
    isolated(|| {
        assert_eq!(evaluate("name + z + b + c + s + i + f + none + list"), "Adatrue-1c230.5null[1]")
    });
}

#[test]
fn longs_and_doubles_take_two_slots() {
    isolated(|| assert_eq!(evaluate(r#"j + " " + d + " " + i"#), "1099511627776 2.5 3"));
}

#[test]
fn any_text_can_be_a_constant() {
    isolated(|| assert_eq!(evaluate(r#""\1\"" + i + "\n;""#), "\u{1}\"3\n;"));
}
