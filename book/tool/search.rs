//! The search index, in pieces so that a search loads only what it needs.
//!
//! mdBook's own index is one file of several megabytes. Each piece here is a script that calls
//! `searchPiece` in `theme/search.js`, since a page that is read from a folder cannot fetch data.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;

use crate::site::{Entry, Site};

/// How many times a word in a heading counts.
const HEADING_WEIGHT: usize = 8;

/// The stretch of a page from one heading to the next.
#[derive(Serialize)]
struct Section {
    /// The page's place in the outline.
    page: usize,
    id: String,
    heading: String,
    /// How many words it has.
    size: usize,
}

/// Adds `search/contents.js`, the words under each initial, and the text of each page.
pub fn add_index(site: &mut Site, outline: &[Entry]) {
    let mut sections = Vec::new();
    // For each word, the sections that have it, and how often.
    let mut places: HashMap<String, Vec<[usize; 2]>> = HashMap::new();
    for (page, entry) in outline.iter().enumerate() {
        let Some([_, content, _]) = site.page(&entry.path) else { continue };
        let mut texts = BTreeMap::new();
        for (id, heading, text) in split(content) {
            let number = sections.len();
            let mut size = 0;
            for (text, weight) in [(&heading, HEADING_WEIGHT), (&text, 1)] {
                for word in words(text) {
                    let places = places.entry(word.to_lowercase()).or_default();
                    match places.last_mut() {
                        Some([section, count]) if *section == number => *count += weight,
                        _ => places.push([number, weight]),
                    }
                    size += 1;
                }
            }
            sections.push(Section { page, id, heading, size });
            texts.insert(number, text);
        }
        add_piece(site, &format!("text-{page}"), &texts);
    }

    let mut by_initial: BTreeMap<char, BTreeMap<&str, _>> =
        ('a'..='z').chain(['_']).map(|initial| (initial, BTreeMap::new())).collect();
    for (word, places) in &places {
        let initial = word.chars().next().filter(char::is_ascii_lowercase).unwrap_or('_');
        by_initial.entry(initial).or_default().insert(word, places.as_flattened());
    }
    for (initial, words) in by_initial {
        add_piece(site, &format!("words-{initial}"), &words);
    }
    let pages: Vec<_> = outline.iter().map(|e| (&e.path, &e.title, &e.parent)).collect();
    add_piece(site, "contents", &(pages, sections));
}

fn add_piece(site: &mut Site, name: &str, data: &impl Serialize) {
    let json = serde_json::to_string(data).expect("it is only text and numbers");
    site.add(format!("search/{name}.js"), format!("searchPiece(\"{name}\", {json});\n"));
}

/// The id, heading and text of each section of a page.
fn split(content: &str) -> Vec<(String, String, String)> {
    let headings: Vec<_> =
        regex!(r#"<h[1-3] id="([^"]*)">(.*?)</h[1-3]>"#).captures_iter(content).collect();
    let ends = headings.iter().skip(1).map(|next| next.get_match().start()).chain([content.len()]);
    (headings.iter().zip(ends))
        .map(|(found, end)| {
            let text = plain(&content[found.get_match().end()..end]);
            (found[1].to_owned(), plain(&found[2]), text)
        })
        .collect()
}

/// What `html` says, without drawings, and without the hints that a reader may not want yet.
fn plain(html: &str) -> String {
    let unread = regex!(r"(?s)<svg.*?</svg>|<script.*?</script>|<summary>Hint.*?</details>");
    let html = unread.replace_all(html, " ");
    let html = regex!(r"</(?:t[dh]|li|p|pre|figcaption|summary)>").replace_all(&html, " ");
    let text = regex!("<[^>]*>").replace_all(&html, "");
    let text = text.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
    let entities = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&#39;", "'"), ("&amp;", "&")];
    entities.iter().fold(text, |text, (entity, character)| text.replace(entity, character))
}

/// The words by which `text` can be found. A search matches their starts, so `UseG1GC` is also listed
/// as `G1GC` and `GC`. Chinese has no spaces, so it is listed from each character on.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).flat_map(|word| {
        let mut previous = None;
        word.char_indices().filter_map(move |(at, c)| {
            let starts = previous.replace(c).is_none_or(|previous: char| {
                c.is_uppercase() && !previous.is_uppercase() || c >= '\u{2E80}'
            });
            starts.then(|| &word[at..])
        })
    })
}
