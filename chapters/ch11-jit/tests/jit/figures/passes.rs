//! The graph of `Taxi.fare` after each pass of its first compilation at tier 4.
//!
//! A graph's text numbers its values afresh each time. So that a reader can follow one from pass to
//! pass, we give each line the identity of its node, and each value the name that it first had.

use book_trace::{Trace, Value, json};
use ch11_jit::events::Watcher;
use ch11_jit::ir::{Flow, Graph, Id, Op};
use parking_lot::Mutex;

use super::with_taxi;

#[derive(PartialEq)]
struct Line {
    key: String,
    text: String,
    is_in_loop: bool,
}

/// Each pass, with the graph that it left and the size of that.
static GRAPHS: Mutex<Vec<(&str, Vec<Line>, usize)>> = Mutex::new(Vec::new());
/// Every value so far. Its place here is its number.
static VALUES: Mutex<Vec<Id>> = Mutex::new(Vec::new());

fn lines(graph: &Graph) -> Vec<Line> {
    let (flow, mut known) = (Flow::of(graph), VALUES.lock());
    let nodes =
        flow.order.iter().flat_map(|&it| graph[it].parameters.iter().chain(&graph[it].body));
    let values = Vec::from_iter(nodes.copied().filter(|&id| graph[id].kind.is_some()));
    let new = Vec::from_iter(values.iter().filter(|id| !known.contains(id)));
    known.extend(new);
    let rename = |word: &str| {
        let end = word.trim_end_matches(|it: char| !it.is_alphanumeric()).len();
        let number = word[..end].strip_prefix('v').and_then(|it| it.parse::<usize>().ok());
        let first = number.and_then(|it| known.iter().position(|&id| id == values[it]));
        first.map_or(word.into(), |first| format!("v{first}{}", &word[end..]))
    };

    let keys = flow.order.iter().flat_map(|&block| {
        let is_in_loop = flow.loops.iter().any(|it| it.blocks.contains(&block));
        let body = graph[block].body.iter().filter(|&&id| graph[id].op != Op::Same);
        let [head, end] = ["head", "end"].map(|part| format!("{part}{}", block.index()));
        let keys = [head].into_iter().chain(body.map(|id| format!("node{}", id.index())));
        keys.chain([end]).map(move |key| (key, is_in_loop))
    });
    let text = graph.to_string();
    assert_eq!(keys.clone().count(), text.lines().count());
    let line = |((key, is_in_loop), text): (_, &str)| {
        let words = text.trim().split_inclusive(|it: char| !it.is_alphanumeric());
        Line { key, text: words.map(rename).collect(), is_in_loop }
    };
    keys.zip(text.lines()).map(line).collect()
}

fn in_loop(lines: &[Line]) -> usize {
    lines.iter().filter(|it| it.is_in_loop && it.key.starts_with("node")).count()
}

/// What a pass did, from the lines that it removed and those that it took out of the loop.
fn tell(pass: &str, before: &[Line], after: &[Line]) -> String {
    let now = |line: &Line| after.iter().find(|it| it.key == line.key);
    let quote = |test: &dyn Fn(&Line) -> bool| {
        let lines = before.iter().filter(|it| test(it)).map(|it| format!("`{}`", it.text));
        Vec::from_iter(lines)
    };
    let gone = quote(&|line| now(line).is_none());
    let hoisted = quote(&|line| line.is_in_loop && now(line).is_some_and(|it| !it.is_in_loop));
    match (pass, gone.as_slice(), hoisted.len()) {
        ("number", [_, ..], _) => format!(
            "`number` looks for what has been computed already. {} goes, and whoever used it now \
             uses the earlier value.",
            gone.join(" and ")
        ),
        ("loads", [_, ..], _) => format!(
            "`loads` remembers what each field was last seen to hold, or was given. That answers {} \
             loads, and now nobody reads the `Leg`.",
            gone.len()
        ),
        ("escape", [new, stores @ ..], _) if new.contains("New") => format!(
            "`escape` finds that the `Leg` never leaves the method. The allocation goes, with its {} \
             stores, and the loop makes no garbage.",
            stores.len()
        ),
        ("hoist", _, moved @ 1..) => format!(
            "`hoist` sees that nothing in the loop can change the taxi's fields, so {moved} nodes move \
             up in front of it, to be done once."
        ),
        _ => panic!("the figure has no sentence for what `{pass}` now does: {gone:?} {hoisted:?}"),
    }
}

fn draw(pass: usize, lines: &[Line]) -> Value {
    let lines = lines.iter().map(|it| json!([it.key, it.text, it.is_in_loop]));
    json!({ "pass": pass, "lines": Vec::from_iter(lines) })
}

pub fn record() -> Trace {
    let vm = ch11_jit::vm();
    vm.extensions.get_or_init(|| {
        Watcher(Box::new(|method, pass, graph| {
            if method.name() == "fare" {
                GRAPHS.lock().push((pass, lines(graph), graph.size()));
            }
        }))
    });
    with_taxi(vm, |t, mut taxi| taxi.ride(t, 2, |_| !GRAPHS.lock().is_empty()));

    let graphs = GRAPHS.lock();
    let mut trace = Trace::new(graphs.iter().map(|(pass, _, size)| json!([pass, size])).collect());
    let (first, last) = (&graphs[0].1, &graphs[graphs.len() - 1].1);
    let has = |text| first.iter().any(|line| line.text.contains(text));
    assert!(has("leave Unreached") && has("New") && !has("Call"));
    let text = "The graph as it is built. The constructor and `length` have been inlined, and \
                `return 5000`, which has never run, is a `leave`. The shaded lines are the loop.";
    trace.step(text, draw(0, first));
    for (index, [(_, before, _), (pass, after, _)]) in (1..).zip(graphs.array_windows()) {
        if before != after {
            trace.step(tell(pass, before, after), draw(index, after));
        }
    }
    let text = format!(
        "The other passes find nothing to do. Each time round, the loop had {} nodes and now has {}, \
         none of which touches the heap. This is what Cranelift is given.",
        in_loop(first),
        in_loop(last)
    );
    assert!(last.iter().all(|it| !it.is_in_loop || !it.text.contains('.')));
    trace.step(text, draw(graphs.len() - 1, last));
    trace
}
