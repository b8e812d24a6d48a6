//! Step 3: where some functions are in the table that a `JNIEnv*` leads to.
//!
//! `cargo run -p ch05-natives --example table`

use ch05_natives::jni::function_names;

/// Prints the places of the functions that `Counter.c` calls.
pub fn main() {
    let source = include_str!("../../../jdk-samples/ch05/Counter.c");
    // ANCHOR: table
    for (place, name) in (4..).zip(function_names()) {
        if source.contains(&format!("->{name}(")) {
            println!("{place:>3}  call [table + {:#05x}]  {name}", place * 8);
        }
    }
    // ANCHOR_END: table
    println!("{} functions in all", function_names().count());
}
