//! Follows every link, fragment and image in the built site, where the ids are final.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::Result;
use percent_encoding::percent_decode_str;
use walkdir::WalkDir;

use crate::tree::{relative, resolve};

/// mdBook's own pages, which repeat the others or belong at no fixed place.
const GENERATED: [&str; 3] = ["print.html", "404.html", "toc.html"];

#[derive(Default)]
struct Document {
    ids: BTreeSet<String>,
    links: BTreeSet<String>,
}

/// The contents of each file in a built site, by its path from the top.
pub fn read_site(site: &Path) -> Result<BTreeMap<String, Vec<u8>>> {
    let files = WalkDir::new(site).into_iter().flatten().filter(|e| e.file_type().is_file());
    files.map(|file| Ok((relative(site, file.path()), fs::read(file.path())?))).collect()
}

pub fn check(site: &Path) -> Result<Vec<String>> {
    let mut documents = BTreeMap::new();
    for (path, bytes) in read_site(site)? {
        let is_page = path.ends_with(".html") && !GENERATED.contains(&&*path);
        documents.insert(path, if is_page { scan(str::from_utf8(&bytes)?) } else { scan("") });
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
    Ok(problems)
}

/// mdBook writes every attribute in double quotes and escapes `<` in text, so a pattern will do.
fn scan(html: &str) -> Document {
    let mut document = Document::default();
    let content = html.split_once("<main>").and_then(|(_, rest)| rest.split_once("</main>"));
    for tag in regex!("<[a-z][^>]*>").find_iter(content.map_or("", |(main, _)| main)) {
        for found in regex!(r#" (id|href|src)="([^"]*)""#).captures_iter(tag.as_str()) {
            let set = if &found[1] == "id" { &mut document.ids } else { &mut document.links };
            set.insert(found[2].to_owned());
        }
    }
    document
}
