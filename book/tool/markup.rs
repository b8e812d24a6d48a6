//! Checks on a page's own text: fences, HTML, pictures, and the paths that its prose names.

use mdbook_markdown::pulldown_cmark::{CodeBlockKind, Event, Tag, TagEnd};

use crate::page::Page;
use crate::tree::Tree;

/// The languages that the theme highlights. rustdoc takes a fence without one for Rust.
const LANGUAGES: &str =
    "rust java bytecode console text sh toml c js x86asm json diff html markdown";

/// Anything else between angle brackets is `<clinit>` or `List<String>`, about to vanish.
const ELEMENTS: &str = "a abbr aside b blockquote br cite code dd del details dfn div dl dt em \
    figcaption figure hr i img ins kbd li mark ol p pre samp small span strong sub summary sup \
    table tbody td th thead tr ul var";

pub fn check(page: &mut Page, tree: &Tree) {
    let mut events = page.events().into_iter().peekable();
    while let Some((event, at)) = events.next() {
        let problem = match event {
            Event::Start(Tag::CodeBlock(kind)) => check_fence(&kind),
            Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_) => {
                check_html(&page.text[at.clone()])
            }
            Event::Start(Tag::Image { .. }) => match events.peek() {
                Some((Event::End(TagEnd::Image), _)) => Err("an image has no alt text".to_owned()),
                _ => Ok(()),
            },
            Event::Code(code) => tree.check_mention(&code),
            _ => Ok(()),
        };
        if let Err(problem) = problem {
            page.complain(at.start, problem);
        }
    }
}

fn check_fence(kind: &CodeBlockKind) -> Result<(), String> {
    let CodeBlockKind::Fenced(info) = kind else {
        return Err("indented text is a code block with no language; use a fence".to_owned());
    };
    let language = info.split([',', ' ']).next().unwrap_or_default();
    if LANGUAGES.split(' ').any(|known| known == language) {
        Ok(())
    } else {
        Err(format!("a fence is tagged `{language}`, and not one of: {LANGUAGES}"))
    }
}

fn check_html(html: &str) -> Result<(), String> {
    let drawings = regex!(r"(?s)<svg.*?</svg>");
    drawings.find_iter(html).try_for_each(|svg| check_svg(svg.as_str()))?;
    let html = drawings.replace_all(html, "");
    let html = regex!(r"(?s)<!--.*?-->").replace_all(&html, "");
    for found in regex!(r"</?([A-Za-z][^\s/>]*)[^>]*>").captures_iter(&html) {
        let (tag, [name]) = found.extract();
        if !ELEMENTS.split(' ').any(|known| known == name) {
            return Err(format!("{tag} would be swallowed as HTML; put it in backticks"));
        }
        if name == "img" && !regex!(r#"\salt="[^"]"#).is_match(tag) {
            return Err("an image has no alt text".to_owned());
        }
        if tag.contains("experiment")
            && !regex!(r#"experiment (so-far|finished|jdk)""#).is_match(tag)
        {
            return Err("an experiment's class is `so-far`, `finished` or `jdk`".to_owned());
        }
    }
    Ok(())
}

/// Checks that a drawing can stand inside a page, in any theme, and be read aloud.
pub fn check_svg(svg: &str) -> Result<(), String> {
    let problem = if !regex!(r#"^<svg[^>]*\saria-label="[^"]"#).is_match(svg) {
        "start it with an <svg> whose aria-label is its alt text"
    } else if svg.trim_end().lines().any(|line| line.trim().is_empty()) {
        "a blank line would end the drawing; remove it"
    } else if regex!(r#"<style|(fill|stroke)(="|:\s*)(#|rgb|black|white)"#).is_match(svg) {
        "colours of its own would not suit every theme; use the theme's classes"
    } else {
        return Ok(());
    };
    Err(problem.to_owned())
}
