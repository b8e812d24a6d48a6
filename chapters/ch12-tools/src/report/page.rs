//! What the report and the heap's page have in common. A page is one file with no script in it.
//!
//! `html!` escapes every value that is put into it, so a class called `<script>` is only text.

use maud::{DOCTYPE, Html, Output, ToHtml, html};

/// How every page begins.
pub(crate) const START: &str = r#"<!DOCTYPE html><html lang="en" data-siphon>"#;
/// Where `cargo book serve` puts the book.
const BOOK: &str = "http://127.0.0.1:3000";

/// A page of the book: its path without the extension, and its title.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lesson(pub &'static str, pub &'static str);

macro_rules! lessons {
    ($($name:ident: $path:literal, $title:literal;)*) => {
        impl Lesson {
            $(pub(crate) const $name: Lesson = Lesson($path, $title);)*
            /// Every page that is linked to.
            pub const ALL: &[Lesson] = &[$(Lesson::$name),*];
        }
    };
}

lessons! {
    LOADERS: "ch02/loaders", "Loaders";
    INITIALISING: "ch04/initialising", "Initialising a class";
    AGES: "ch08/ages", "Growing old";
    LOGS: "ch09/logs", "Serial, and its log";
    FAILURE: "ch09/failure", "When CMS loses";
    REGIONS: "ch09/g1", "Regions";
    CHOOSING: "ch09/choosing", "Choosing";
    SURVIVORS: "ch09/survivors", "A case: cramped survivors";
    LOCKS: "ch10/using", "Living with locks";
    TIERS: "ch11/tiers", "Counting";
    DEOPT: "ch11/guards", "Guessing, and taking it back";
    LEAK: "ch12/leak", "A case: a leak";
}

impl ToHtml for Lesson {
    fn append_html_to(&self, output: &mut Output) {
        let chapter = self.0[2..4].trim_start_matches('0');
        output.push(html! {
            a href={ (BOOK) "/" (self.0) ".html" } { "chapter " (chapter) ", “" (self.1) "”" }
        });
    }
}

// ANCHOR: whole
pub(crate) fn whole(title: &str, body: Html) -> String {
    let policy = "default-src 'none'; style-src 'unsafe-inline'";
    let page = html! {
        (DOCTYPE)
        html lang="en" data-siphon {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(policy);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (Html::from_already_escaped_const(include_str!("page.css"))) }
            }
            body { main { h1 { (title) } (body) } (footer()) }
        }
    };
    page.into_string()
}
// ANCHOR_END: whole

fn footer() -> Html {
    html! {
        footer {
            "Written by Siphon. The links lead to its book, which "
            code { "cargo book serve" } " serves on your own machine."
        }
    }
}

pub(crate) fn finding(title: &str, text: &str, lesson: Lesson) -> Html {
    html! { p.finding { strong { (title) } " " (text) " See " (lesson) "." } }
}

/// A table. A heading that starts with `#` is that of a column of numbers.
pub(crate) fn table(headings: &[&str], rows: impl Iterator<Item = Html>) -> Html {
    html! {
        .wide { table {
            thead { tr { @for it in headings {
                th.number[it.starts_with('#')] { (it.trim_start_matches('#')) }
            } } }
            tbody { @for row in rows { tr { (row) } } }
        } }
    }
}
