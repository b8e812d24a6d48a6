//! Step 4: how many nodes are left of `Warm.score` after each pass.

mod stage;

use ch11_jit::events::Watcher;

/// Runs the step.
pub fn main() {
    let vm = ch11_jit::vm();
    vm.extensions.get_or_init(|| {
        Watcher(Box::new(|method, pass, graph| {
            if method.name() == "score" {
                println!("{pass:7}{:3} {}", graph.size(), "*".repeat(graph.size()));
            }
        }))
    });
    stage::play(vm, "Warm", &[], drop);
}
