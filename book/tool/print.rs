//! One page for each chapter, to print. mdBook's single page for the whole book is far too heavy.

use crate::site::{Entry, Site};

/// Adds `print.html` to each folder that has an `index.html`. There, its links need no change.
pub fn add_pages(site: &mut Site, outline: &[Entry]) {
    for folder in outline.iter().filter_map(|entry| entry.path.strip_suffix("/index.html")) {
        let Some([before, _, after]) = site.page(&format!("{folder}/index.html")) else { continue };
        let content: String = (outline.iter())
            .filter(|entry| entry.path.rsplit_once('/').is_some_and(|(its, _)| its == folder))
            .filter_map(|entry| site.page(&entry.path))
            .map(|[_, content, _]| content)
            .collect();
        let before =
            before.replacen("<title>", "<meta name=\"robots\" content=\"noindex\"><title>", 1);
        site.add(format!("{folder}/print.html"), before + &content + after);
    }
}
