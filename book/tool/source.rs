//! The files from which listings are cut, each as a page, and the captions that lead there.
//!
//! They are part of the site, so the links work wherever the book is, and show the very code that it
//! was built from.

use std::collections::BTreeMap;
use std::path::Path;

use crate::card::escape;
use crate::include::Part;
use crate::site::{Entry, Site, way_up};

/// A piece of a file that a page shows.
#[derive(Clone, Debug)]
pub struct Listing {
    /// The page, as a path in the site.
    pub page: String,
    /// The file, relative to the top of the repository.
    pub file: String,
    /// The anchor and its lines, counted from 1, unless it is the whole file.
    pub part: Option<Part>,
}

/// The caption of a fence that holds these listings.
pub fn caption(listings: &[Listing]) -> String {
    let mut links = String::new();
    let mut named = None;
    for Listing { page, file, part } in listings {
        let mut href = format!("{}source/{file}.html", way_up(page));
        let mut label =
            if named.replace(file) == Some(file) { String::new() } else { escape(file) };
        if let Some((anchor, lines)) = part {
            href += &format!("#{anchor}");
            label += &format!("<span class=\"lines\">{}–{}</span>", lines.start(), lines.end());
        }
        links += &format!("<a href=\"{}\">{label}</a>", escape(&href));
    }
    format!("<figcaption>{links}</figcaption>")
}

/// Adds a page under `source` for each file that has a listing.
pub fn add_pages(site: &mut Site, root: &Path, listings: &[Listing], outline: &[Entry]) {
    let mut files: BTreeMap<&str, Vec<&Listing>> = BTreeMap::new();
    for listing in listings {
        files.entry(&listing.file).or_default().push(listing);
    }
    // mdBook puts a hash in the name of each file of the theme.
    let assets: Vec<String> = (site.0.keys())
        .filter(|path| {
            regex!(r"^(fonts/fonts|css/variables|theme/siphon)-\w+\.css$").is_match(path)
                || regex!(r"^(favicon-\w+\.svg|highlight-\w+\.js)$").is_match(path)
        })
        .cloned()
        .collect();
    for (file, listings) in files {
        // The page that includes a missing file has been told so.
        let Ok(text) = exercise_catalog::read(&root.join(file)) else { continue };
        let path = format!("source/{file}.html");
        let up = way_up(&path);
        let head: String = assets.iter().map(|asset| load(&format!("{up}{asset}"))).collect();
        let readers: Vec<String> = (outline.iter())
            .filter(|entry| listings.iter().any(|listing| listing.page == entry.path))
            .map(|entry| format!("<a href=\"{up}{}\">{}</a>", entry.path, escape(&entry.title)))
            .collect();
        let (readers, code, file) =
            (readers.join(", "), code(file, &text, &listings), escape(file));
        let html = format!(
            "<!DOCTYPE html>\n<html lang=\"en\" class=\"light\">\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{file}</title>\n{head}{}{}<body>\n<main>\n\
             <header><h1>{file}</h1><p>Shown in {readers}</p></header>\n{code}\n</main>\n",
            load(&format!("{up}source/source.css")),
            load(&format!("{up}source/source.js")),
        );
        site.add(path, html);
    }
}

/// The tag that loads a script, an icon or a style sheet.
fn load(url: &str) -> String {
    match url.rsplit('.').next() {
        Some("js") => format!("<script src=\"{url}\"></script>\n"),
        Some("svg") => format!("<link rel=\"icon\" href=\"{url}\">\n"),
        _ => format!("<link rel=\"stylesheet\" href=\"{url}\">\n"),
    }
}

/// The text beside its line numbers, over a band for each listing, which is what a link leads to.
fn code(file: &str, text: &str, listings: &[&Listing]) -> String {
    let parts = listings.iter().filter_map(|listing| listing.part.clone());
    let bands: String = (parts.collect::<BTreeMap<_, _>>().into_iter())
        .map(|(anchor, lines)| {
            let (first, last) = lines.into_inner();
            format!("<mark id=\"{anchor}\" style=\"--first:{first};--last:{last}\"></mark>")
        })
        .collect();
    let numbers: String = (1..=text.lines().count()).map(|line| format!("{line}\n")).collect();
    format!(
        "<div class=\"source\">{bands}<pre class=\"numbers\" aria-hidden=\"true\">{numbers}</pre>\
         <pre tabindex=\"0\"><code class=\"language-{}\">{}</code></pre></div>",
        file.rsplit('.').next().unwrap_or_default(),
        escape(text),
    )
}
