//! Step 3: the last graph of `Surprise.total`, with the state that goes with each way out.

mod stage;

use ch11_jit::events::Watcher;
use ch11_jit::passes::Pipeline;

/// Runs the step.
pub fn main() {
    let last = Pipeline::default().0.last().expect("there are passes").0;
    let vm = ch11_jit::vm();
    // ANCHOR: watch
    vm.extensions.get_or_init(|| {
        Watcher(Box::new(move |method, pass, graph| {
            if method.name() == "total" && pass == last {
                println!("{graph:#}");
            }
        }))
    });
    // ANCHOR_END: watch
    stage::play(vm, "Surprise", &[], drop);
}
