//! The traces of the book's moving figures. `INSTA_UPDATE=always` records them anew.

#[path = "../../../ch06-invokedynamic/examples/lab/mod.rs"]
#[allow(clippy::duplicate_mod, reason = "the step programs each have their own")]
mod lab;
mod passes;
mod tiers;

use ch03_runtime::flag::FlagType;
use ch03_runtime::prelude::*;
use ch11_jit::flags::{BACKGROUND_COMPILATION, COMPILE_COMMAND};
use insta::assert_snapshot;
use jdk_samples::{isolated_output, sample};

/// Gives `body` a `Taxi`. Only that sample is compiled, and a call waits for its compilation.
fn with_taxi<R: Send + 'static>(vm: VmBuilder, body: fn(&mut Thread, Taxi) -> Result<R>) -> R {
    BACKGROUND_COMPILATION.set(false);
    COMPILE_COMMAND.set(FlagType::parse("compileonly,Taxi*::*").unwrap());
    lab::boot(vm, Some(&sample("ch11/Taxi").classes()), move |t| {
        let class = lab::load(t, "Taxi")?;
        let method = |name| class.methods().find(|it| it.name() == name).unwrap();
        let object = t.construct(method("<init>"), &[])?;
        body(t, Taxi { object, fare: method("fare"), calls: 0 })
    })
}

struct Taxi {
    object: Handle,
    fare: MethodRef,
    calls: u32,
}

impl Taxi {
    /// Calls `fare` at least once, and until `is_done` says so of the number of calls so far.
    fn ride(&mut self, t: &mut Thread, stops: i32, is_done: impl Fn(u32) -> bool) -> Result<()> {
        loop {
            t.invoke_named(self.fare.class, ("fare", "(I)I"), args![self.object, stops])?;
            self.calls += 1;
            assert!(self.calls < 1_000_000, "what the figure waits for has not happened");
            if is_done(self.calls) {
                return Ok(());
            }
        }
    }
}

#[test]
fn a_method_goes_up_the_tiers_and_down() {
    assert_snapshot!("tiers", isolated_output(|| print!("{}", tiers::record())).success());
}

#[test]
fn a_graph_goes_through_the_passes() {
    assert_snapshot!("passes", isolated_output(|| print!("{}", passes::record())).success());
}
