//! What a test records for a moving figure, in the form that a page includes.
//!
//! The sentences become a numbered list, which is what a reader without JavaScript sees. The states
//! become JSON, one to a line, which `book/theme/player` draws.

#![forbid(unsafe_code)]

use std::fmt::{self, Display, Formatter};

use pulldown_cmark_escape::{FmtWriter, escape_html_body_text};
pub use serde_json::{Value, json};

/// The steps of one figure. Its `Display` form is the snapshot.
///
/// Whatever the VM called a class or a string, it reaches the page as text:
///
/// ```
/// use book_trace::{Trace, json};
///
/// let mut trace = Trace::new(json!({}));
/// trace.step("`<init>` & co.", json!("</script>"));
/// let page = trace.to_string();
/// assert!(page.contains("<li><code>&lt;init&gt;</code> &amp; co.</li>"));
/// assert!(page.contains(r#""\u003c/script>""#));
/// ```
pub struct Trace {
    scene: Value,
    steps: Vec<(String, Value)>,
}

impl Trace {
    /// Starts a trace. The scene is what all its steps share.
    pub fn new(scene: Value) -> Trace {
        Trace { scene, steps: Vec::new() }
    }

    /// Adds a step: what to say, with code in backticks, and the state to draw.
    pub fn step(&mut self, sentence: impl Into<String>, state: Value) {
        self.steps.push((sentence.into(), state));
    }
}

impl Display for Trace {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        writeln!(out, "<ol>")?;
        for (sentence, _) in &self.steps {
            write!(out, "<li>")?;
            for (at, part) in sentence.replace('\n', " ").split('`').enumerate() {
                let (open, close) = if at % 2 == 1 { ("<code>", "</code>") } else { ("", "") };
                out.write_str(open)?;
                escape_html_body_text(FmtWriter(&mut *out), part)?;
                out.write_str(close)?;
            }
            writeln!(out, "</li>")?;
        }
        writeln!(out, "</ol>")?;

        let states: Vec<_> = self.steps.iter().map(|(_, state)| script_safe(state)).collect();
        writeln!(out, r#"<script type="application/json">"#)?;
        writeln!(out, r#"{{"scene":{},"states":["#, script_safe(&self.scene))?;
        write!(out, "{}\n]}}</script>", states.join(",\n"))
    }
}

/// JSON that cannot end the `<script>` which holds it.
fn script_safe(value: &Value) -> String {
    value.to_string().replace('<', r"\u003c")
}
