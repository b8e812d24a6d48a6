//! Step 6: what the first lambda costs, and the second, in classes.

mod lab;

/// Prints a table.
pub fn main() {
    let classes = jdk_samples::sample("ch06/Firsts").classes();
    lab::boot(ch06_invokedynamic::vm(), Some(&classes), |t| {
        let class = lab::load(t, "Firsts")?;
        t.initialize(class)?;
        println!("{:<14}{:>8}{:>11}", "", "loaded", "generated");
        // ANCHOR: count
        for name in ["anonymous", "lambda", "lambda", "secondLambda", "concat", "secondConcat"] {
            let before = t.vm.classes();
            lab::call(t, class, name)?;
            let mut new = t.vm.classes();
            new.retain(|class| !before.contains(class) && !class.is_array());
            let generated = new.iter().filter(|class| class.is_hidden).count();
            println!("{name:<14}{:>8}{generated:>11}", new.len() - generated);
        }
        // ANCHOR_END: count
        Ok(())
    });
}
