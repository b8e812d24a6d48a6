//! The commands whose work the library does. The VM only has to call it.

use std::fmt::Write;

use ch03_runtime::prelude::*;

use super::Answer;
use super::line::Arguments;

const SUPPORT: &str = "jdk/internal/vm/VMSupport";
const ENTRY: &str = "java/lang/ref/FinalizerHistogram$Entry";

static PROPERTIES: KnownMethod =
    KnownMethod::new(SUPPORT, "serializePropertiesToByteArray", "()[B");
static AGENT_PROPERTIES: KnownMethod =
    KnownMethod::new(SUPPORT, "serializeAgentPropertiesToByteArray", "()[B");
static FINALIZE: KnownMethod = KnownMethod::new("java/lang/System", "runFinalization", "()V");
static FINALIZERS: KnownMethod =
    KnownMethod::new("java/lang/ref/FinalizerHistogram", "getFinalizerHistogram", "");
static COUNT: KnownField<i32> = KnownField::new(ENTRY, "instanceCount");
static CLASS_NAME: KnownField<Handle> = KnownField::new(ENTRY, "className");
static LOAD_MODULE: KnownMethod = KnownMethod::new("jdk/internal/module/Modules", "loadModule", "");
static SET_PROPERTY: KnownMethod = KnownMethod::new("java/util/Properties", "setProperty", "");

/// Runs some Java for a tool. An exception is the tool's to hear of, and not the program's.
fn answer(t: &mut Thread, body: impl FnOnce(&mut Thread) -> Result<String>) -> Answer {
    if t.java_thread().is_none() {
        return Err("The heap was too full for this thread to be able to run Java".into());
    }
    t.scope(|t| body(t).map_err(|_| t.summary_of(t.catch())))
}

fn properties(t: &mut Thread, method: &KnownMethod) -> Answer {
    // The library has escaped whatever is not ASCII.
    answer(t, |t| method.call(t, &[]).map(|it| String::from_utf8_lossy(&t.bytes(it.get())).into()))
}

pub(crate) fn system_properties(t: &mut Thread) -> Answer {
    properties(t, &PROPERTIES)
}

/// The properties through which `jconsole` learns the address of the management agent.
pub(crate) fn agent_properties(t: &mut Thread) -> Answer {
    properties(t, &AGENT_PROPERTIES)
}

pub(crate) fn install(vm: VmBuilder) -> VmBuilder {
    vm.native(SUPPORT, "initAgentProperties", |t: &mut Thread, properties: Handle| {
        let (command, arguments) = (crate::java_command(t), t.vm.options.arguments.join(" "));
        for (name, value) in
            [("sun.java.command", &*command), ("sun.jvm.flags", ""), ("sun.jvm.args", &arguments)]
        {
            let (name, value) = (t.new_string(name)?, t.new_string(value)?);
            SET_PROPERTY.call(t, args![properties, name, value])?;
        }
        Ok(properties)
    })
}

pub(super) fn run_finalization(t: &mut Thread, _: &Arguments) -> Answer {
    answer(t, |t| FINALIZE.call(t, &[]).map(|_| String::new()))
}

pub(super) fn finalizer_info(t: &mut Thread, _: &Arguments) -> Answer {
    answer(t, |t| {
        let entries = FINALIZERS.call(t, &[]).map(|array| t.objects(array.get()))?;
        if entries.is_empty() {
            return Ok("No instances waiting for finalization found\n".into());
        }
        let mut table =
            "Unreachable instances waiting for finalization\n#instances  class name\n".to_owned();
        table += "-----------------------\n";
        for entry in entries {
            _ = writeln!(table, "{:10}  {}", COUNT.get(t, entry), t.text(CLASS_NAME.get(t, entry)));
        }
        Ok(table)
    })
}

// ANCHOR: agent
/// Calls a method of the library's JMX agent, which is in a module that may not be loaded yet.
pub(crate) fn call_agent(
    t: &mut Thread,
    signature: (&str, &str),
    arguments: &[Value],
) -> Result<Value> {
    let module = t.new_string("jdk.management.agent")?;
    LOAD_MODULE.call(t, args![module])?;
    let agent = t.boot_class("jdk/internal/agent/Agent")?;
    t.invoke_named(agent, signature, arguments)
}

pub(super) fn start_local_agent(t: &mut Thread, _: &Arguments) -> Answer {
    answer(t, |t| call_agent(t, ("startLocalManagementAgent", "()V"), &[]).map(|_| String::new()))
}
// ANCHOR_END: agent

pub(super) fn agent_status(t: &mut Thread, _: &Arguments) -> Answer {
    let status = ("getManagementAgentStatus", "()Ljava/lang/String;");
    answer(t, |t| call_agent(t, status, &[]).map(|text| t.text(text.get()) + "\n"))
}
