//! Step 5: disassemble the class of a lambda, which has never been in any file.

mod lab;

use ch01_classfile::javap::{Options, javap};

/// Prints the class.
pub fn main() {
    let classes = jdk_samples::sample("ch06/Adder").classes();
    let listing = lab::boot(ch06_invokedynamic::vm(), Some(&classes), |t| {
        // ANCHOR: spun
        let adder = lab::load(t, "Adder")?;
        let lambda = lab::call(t, adder, "adder")?;
        let class = t.class_of(lambda.get());
        let options = Options { private: true, code: true, ..Options::default() };
        Ok(javap(class.file().expect("it is no array"), options).expect("it is well formed"))
        // ANCHOR_END: spun
    });
    for line in listing.lines() {
        // Pool indexes only take up room.
        match line.split_once('#').zip(line.split_once("// ")) {
            Some(((instruction, _), (_, meaning))) => {
                println!("{instruction}{}", lab::short(meaning))
            }
            None => println!("{}", lab::short(line)),
        }
    }
}
