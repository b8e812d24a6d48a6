//! Step 5: a call that no Java compiler would write, with a bootstrap method of our own.

mod lab;

use ch03_runtime::prelude::*;

// ANCHOR: class
const MEASURE: &str = "
    .class Measure
    .version 51
    .method static lengthOf(Ljava/lang/Object;)I
        aload_0
        invokedynamic length(Ljava/lang/Object;)I { invokestatic Duck/bootstrap(\
            Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;\
            Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/CallSite; }
        ireturn
    .end method
";
// ANCHOR_END: class

static BITS: KnownMethod = KnownMethod::new("java/util/BitSet", "<init>", "()V");

/// Asks unrelated objects for their lengths.
pub fn main() {
    let duck = jdk_samples::sample("ch06/Duck").classes();
    lab::boot(ch06_invokedynamic::vm(), Some(&duck), |t| {
        let class = lab::define(t, MEASURE)?;
        let things = [t.new_string("quack")?, BITS.call(t, &[])?.get(), t.new_string("moo")?];
        for thing in things {
            let length =
                t.invoke_named(class, ("lengthOf", "(Ljava/lang/Object;)I"), args![thing])?;
            println!("{}: {}", t.class_of(thing), length.get::<i32>());
        }
        Ok(())
    });
}
