//! An exercise's card, made from the notes that `cargo learn` also shows.

use std::path::Path;

use exercise_catalog::Exercise;

/// Replaces the placeholder `div` on `page` with the exercise's task, command and folded hints.
pub fn render(div: &str, all: &[Exercise], page: &Path, root: &Path) -> Result<String, String> {
    let (_, [name]) = (regex!(r#"data-name="([^"]*)"></div>$"#).captures(div))
        .ok_or(r#"write <div class="exercise" data-name="NAME"></div>"#)?
        .extract();
    let exercise = (all.iter().find(|exercise| exercise.name == name))
        .ok_or_else(|| format!("no exercise is named `{name}`"))?;
    let notes = &exercise.notes;
    let lesson = notes.page.split('#').next().unwrap_or_default();
    let lesson = exercise_catalog::read(&root.join("book/src").join(lesson))
        .map_err(|problem| format!("the notes of `{name}` point to no page: {problem}"))?;
    let title = lesson.lines().find_map(|line| line.strip_prefix("# ")).unwrap_or(&notes.page);

    let up = "../".repeat(page.iter().count().saturating_sub("book/src/page".split('/').count()));
    let edit: Vec<_> = exercise.files_to_edit().map(|file| exercise.reader_path(file)).collect();
    let mut card = format!(
        "<div class=\"exercise\" id=\"exercise-{name}\">\n\
         <p class=\"kicker\">Exercise · {} · about {} minutes</p>\n\n\
         **{}**\n\n{}\n\n\
         Run `cargo learn {name}`, and edit `{}`. It builds on [{title}]({up}{}).\n\n",
        exercise.label(),
        notes.minutes,
        notes.title,
        notes.task,
        edit.join("` and `"),
        notes.page,
    );
    for (number, hint) in (1..).zip(&notes.hints) {
        card += &format!("<details>\n<summary>Hint {number}</summary>\n\n{hint}\n\n</details>\n");
    }
    Ok(card + "</div>\n")
}

/// `text`, made safe to put between HTML tags.
pub fn escape(text: &str) -> String {
    let mut html = String::new();
    pulldown_cmark_escape::escape_html(&mut html, text).expect("a String takes any text");
    html
}
