use super::*;
use exercises_ch06::{Patched, lab};
use jdk_samples::{compile, isolated};
use pretty_assertions::assert_eq;

const ANIMALS: &str = r#"
    import java.lang.invoke.*;
    interface Animal { String name(); String sound(); }
    class Cat implements Animal {
        public String name() { return "cat"; }
        public String sound() { return "meow"; }
    }
    class Dog implements Animal {
        public String name() { return "dog"; }
        public String sound() { return "woof"; }
    }
    class Main {
        static String ask(Animal animal, String what) throws Throwable {
            MethodType type = MethodType.methodType(String.class);
            return (String) MethodHandles.lookup().findVirtual(Animal.class, what, type).invokeExact(animal);
        }
        static String twoAnimals() throws Throwable {
            return String.join(" ", ask(new Cat(), "sound"), ask(new Dog(), "sound"));
        }
        static String twoQuestions() throws Throwable {
            return String.join(" ", ask(new Cat(), "name"), ask(new Cat(), "sound"));
        }
        static String oneQuestion() throws Throwable {
            for (int i = 0; i < 99; i++) ask(new Dog(), "name");
            return ask(new Dog(), "name");
        }
    }
"#;

/// What a method of `Main` returns, and how many searches that took.
fn outcome_of(method: &'static str) -> (String, usize) {
    let vm = Patched { dispatch: Some(dispatch), ..Patched::default() }.vm();
    lab::boot(vm, Some(&compile(ANIMALS)), move |t| {
        let class = lab::load(t, "Main")?;
        lab::call(t, class, method).map(|text| (t.text(text.get()), SEARCHES.get()))
    })
}

#[test]
fn each_animal_answers_for_itself() {
    isolated(|| assert_eq!(outcome_of("twoAnimals").0, "meow woof"));
}

#[test]
fn each_question_gets_its_own_answer() {
    isolated(|| assert_eq!(outcome_of("twoQuestions").0, "cat meow"));
}

#[test]
fn the_same_call_is_searched_for_once() {
    isolated(|| assert_eq!(outcome_of("oneQuestion"), ("dog".into(), 1)));
}
