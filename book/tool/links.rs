//! Follows every link, fragment and image in the built site, where the ids are final.

use std::collections::{BTreeMap, BTreeSet};

use percent_encoding::percent_decode_str;

use crate::site::Site;
use crate::tree::resolve;

/// mdBook's own pages, which repeat the others or belong at no fixed place.
const GENERATED: [&str; 3] = ["print.html", "404.html", "toc.html"];

#[derive(Default)]
struct Document {
    ids: BTreeSet<String>,
    links: BTreeSet<String>,
}

pub fn check(site: &Site) -> Vec<String> {
    let mut documents = BTreeMap::new();
    for path in site.0.keys() {
        let is_page = path.ends_with(".html") && !GENERATED.contains(&path.as_str());
        let page = is_page.then(|| site.page(path)).flatten();
        documents.insert(path.clone(), scan(page.map_or("", |[_, content, _]| content)));
    }

    let mut problems = Vec::new();
    for (path, document) in &documents {
        // Links with a scheme lead outside, where a test must not go.
        for link in document.links.iter().filter(|link| !regex!("^[a-z]+:").is_match(link)) {
            let link = percent_decode_str(link).decode_utf8_lossy();
            let (file, fragment) = link.split_once('#').unwrap_or((&link, ""));
            let target = if file.is_empty() { path.clone() } else { resolve(path, file) };
            let problem = match documents.get(&target) {
                None => "leads nowhere",
                Some(found) if fragment.is_empty() || found.ids.contains(fragment) => continue,
                Some(_) => "leads to no heading",
            };
            problems.push(format!("book/src/{}: `{link}` {problem}", path.replace(".html", ".md")));
        }
    }
    problems
}

/// mdBook writes every attribute in double quotes and escapes `<` in text, so a pattern will do.
fn scan(html: &str) -> Document {
    let mut document = Document::default();
    for tag in regex!(r#"<[a-z][^>]* (id|href|src)="[^>]*>"#).find_iter(html) {
        for found in regex!(r#" (id|href|src)="([^"]*)""#).captures_iter(tag.as_str()) {
            let set = if &found[1] == "id" { &mut document.ids } else { &mut document.links };
            set.insert(found[2].to_owned());
        }
    }
    document
}
