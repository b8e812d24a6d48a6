//! The moving figure of delegation: the `delegate` step again, with loaders that say what they do.

use std::cell::RefCell;
use std::rc::Rc;

use book_trace::{Trace, json};
use ch01_classfile::assemble;
use ch02_classloader::lab::{Lab, Loader, Source};
use ch02_classloader::{Host, LoadedClass};

/// A step that a request takes: to which loader, and what happens there.
type Move = (Loader, &'static str);

struct Recorder {
    trace: Trace,
    /// From the top down.
    loaders: Vec<Loader>,
    /// The name that each request is for, and its moves so far.
    requests: Vec<(String, Vec<Move>)>,
    /// A class that has only just been defined, and is kept out of the picture until its own step.
    newest: Option<String>,
}

fn short(name: &str) -> &str {
    name.trim_start_matches("java/lang/")
}

impl Recorder {
    /// Draws a step, in which this request is the one that is moving.
    fn say(&mut self, lab: &Lab, active: Option<usize>, sentence: &str) {
        let row = |loader| self.loaders.iter().position(|it| *it == loader);
        let requests = self.requests.iter().map(|(name, moves)| {
            let moves = moves.iter().map(|&(loader, what)| json!([row(loader), what]));
            json!({ "name": short(name), "moves": Vec::from_iter(moves) })
        });
        let dictionaries = self.loaders.iter().map(|loader| {
            let mut classes = lab.dictionary(loader).classes();
            classes.retain(|class| Some(class.name()) != self.newest.as_deref());
            classes.sort_by_key(|class| row(class.loader()));
            let entry = |name, by| json!({ "name": short(name), "definer": row(by) });
            Vec::from_iter(classes.iter().map(|class| entry(class.name(), class.loader())))
        });
        let (requests, dictionaries) = (Vec::from_iter(requests), Vec::from_iter(dictionaries));
        let state = json!({ "requests": requests, "active": active, "dictionaries": dictionaries });
        self.trace.step(sentence, state);
    }

    fn advance(&mut self, lab: &Lab, name: &str, to: Move) {
        if self.requests.iter().all(|request| request.0 != name) {
            self.requests.push((name.into(), Vec::new()));
        }
        let active = self.requests.iter().position(|request| request.0 == name).unwrap();
        self.requests[active].1.push(to);
        self.say(lab, Some(active), sentence(short(name), lab.loader_name(to.0), to.1));
    }
}

fn sentence(class: &str, loader: &str, what: &str) -> &'static str {
    match (class, loader, what) {
        ("Cat", "plugin", "asked") => {
            "The VM wants `Cat`, on behalf of `plugin`. That loader's dictionary has no such name, \
             so the VM calls its `loadClass`."
        }
        ("Cat", "app", "asked") => {
            "`plugin` has the very file, but doesn't look. It asks its parent first."
        }
        ("Cat", "bootstrap", "missing") => {
            "So does `app`. The bootstrap loader has nobody to ask, so it is the first to search. \
             There is no `Cat` in the JDK."
        }
        ("Cat", "app", "missing") => {
            "On the way down, `app` gets its turn, and has no `Cat` either."
        }
        ("Cat", "plugin", "found") => {
            "Now `plugin` looks, and finds the file. It can't finish defining the class yet, \
             because the file says that `Cat` extends `Animal`."
        }
        ("Animal", "plugin", "asked") => {
            "So the VM makes a second request, while the first waits. It goes to `plugin`, the \
             loader that is defining `Cat`."
        }
        ("Animal", "app", "asked") => "It climbs in the same way.",
        ("Animal", "bootstrap", "missing") => "The JDK has no `Animal`.",
        ("Animal", "app", "found") => {
            "This time `app` has the file. But `Animal` has a superclass too."
        }
        ("Object", "app", "asked") => {
            "The third request starts at `app`, which is defining `Animal`. `plugin` will never \
             hear of it."
        }
        ("Object", "bootstrap", "defined") => {
            "The bootstrap loader finds `Object`, which has no superclass to wait for. It is the \
             first class to be defined, though it was the last to be asked for."
        }
        ("Object", "app", "passed") => {
            "`app` hands its parent's answer to the VM, which writes it in the dictionary of `app` \
             as well. Both entries are the same class."
        }
        ("Animal", "app", "defined") => "With its superclass in hand, `app` defines `Animal`.",
        ("Animal", "plugin", "passed") => {
            "`plugin` passes that answer on without searching. It is now an initiating loader of \
             `Animal`, whose defining loader is `app`."
        }
        ("Cat", "plugin", "defined") => "At last `plugin` can define `Cat`.",
        other => panic!("the figure has nothing to say of {other:?}"),
    }
}

/// A loader like [`Lab::parent_first`]'s, with one class file, that reports each thing that it does.
fn talkative(
    lab: &mut Lab,
    recorder: &Rc<RefCell<Recorder>>,
    name: &str,
    (own, superclass): (&'static str, &'static str),
) -> Loader {
    let file = assemble(&format!(".class public {own}\n.super {superclass}")).unwrap();
    let source = Source::of([file]).unwrap();
    let parent = *recorder.borrow().loaders.last().unwrap();
    let shared = Rc::clone(recorder);
    let loader = lab.loader(name, move |lab, this, name| {
        let advance = |lab: &Lab, name, to| shared.borrow_mut().advance(lab, name, to);
        advance(lab, name, (this, "asked"));
        let answer = lab.ask(parent, name)?;
        if parent == Loader::BOOT {
            advance(lab, name, (parent, if answer.is_some() { "defined" } else { "missing" }));
        }
        if answer.is_some() {
            return Ok(answer);
        }
        advance(lab, name, (this, if name == own { "found" } else { "missing" }));
        let class = source.find_class(lab, this, name)?;
        assert_eq!(class.is_some(), name == own);
        if class.is_some() {
            // The VM recorded the superclass and then the class, with no call to us in between.
            shared.borrow_mut().newest = Some(name.into());
            advance(lab, superclass, (this, "passed"));
            shared.borrow_mut().newest = None;
            advance(lab, name, (this, "defined"));
        }
        Ok(class)
    });
    recorder.borrow_mut().loaders.push(loader);
    loader
}

#[test]
fn a_request_climbs_and_the_search_descends() {
    let scene = [("bootstrap", "the JDK"), ("app", "Animal.class"), ("plugin", "Cat.class")];
    let recorder = Rc::new(RefCell::new(Recorder {
        trace: Trace::new(json!(scene.map(|(name, has)| json!({ "name": name, "has": has })))),
        loaders: vec![Loader::BOOT],
        requests: Vec::new(),
        newest: None,
    }));
    let mut lab = Lab::new().unwrap();
    talkative(&mut lab, &recorder, "app", ("Animal", "java/lang/Object"));
    let plugin = talkative(&mut lab, &recorder, "plugin", ("Cat", "Animal"));

    let opening = "Three loaders, each below its parent, and the class files that each can reach. \
                   Their dictionaries are empty.";
    recorder.borrow_mut().say(&lab, None, opening);
    let first = lab.load(plugin, "Cat").unwrap();
    let log = lab.take_log().join("\n");
    assert!(include_str!("snapshots/classloader__steps__delegate.snap").contains(&log), "{log}");

    assert!(lab.load(plugin, "Cat").unwrap() == first && lab.take_log().is_empty());
    let closing = "Ask for `Cat` again and nothing moves. The VM finds it in the dictionary, and no \
                   loader is given the chance to change its mind.";
    recorder.borrow_mut().say(&lab, None, closing);
    insta::assert_snapshot!("delegation", recorder.borrow().trace);
}
