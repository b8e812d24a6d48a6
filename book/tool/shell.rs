//! Reads the commands that a page tells the reader to type, as far as is needed to run them without
//! a shell: their words, the chapter's shorthands, and a `grep` on their output.

use std::collections::BTreeMap;

/// The functions, aliases and variables that a chapter has its reader define.
#[derive(Default)]
pub struct Shorthands {
    /// Each one's last command, and whether it shifts its first argument away.
    commands: BTreeMap<String, (Vec<String>, bool)>,
    variables: BTreeMap<String, String>,
}

/// A line that is typed at the prompt.
pub struct Typed {
    /// The first command of its pipeline, with the shorthands spelt out.
    pub words: Vec<String>,
    /// The texts that a `grep` after that looks for.
    pub keep: Vec<String>,
}

impl Shorthands {
    /// Adds the definitions that are on a page.
    pub fn learn(&mut self, page: &str) {
        for found in regex!(r"(?ms)^(?:\$ )?(\w+)\(\) \{(.*?);?\s\}$").captures_iter(page) {
            let body = found[2].replace("\\\n", " ");
            let last = body.rsplit([';', '&', '\n']).next().and_then(shlex::split);
            self.commands
                .insert(found[1].into(), (last.unwrap_or_default(), body.contains("shift")));
        }
        for found in regex!(r"(?m)^(?:\$ )?alias (\w+)='(.*)'$").captures_iter(page) {
            let words = shlex::split(&format!("{} $@", &found[2])).unwrap_or_default();
            self.commands.insert(found[1].into(), (words, false));
        }
        for found in regex!(r"(?m)^\$ ([A-Z]+)=(\S+)$").captures_iter(page) {
            self.variables.insert(format!("${}", &found[1]), found[2].into());
        }
    }

    /// Reads one line, which may be continued with a backslash.
    pub fn read(&self, line: &str) -> Typed {
        let all = shlex::split(&line.replace("\\\n", " ")).unwrap_or_default();
        let end = all.iter().position(|word| regex!(r"^(\||&|2?>)").is_match(word));
        let (first, rest) = all.split_at(end.unwrap_or(all.len()));
        let words: Vec<String> = (first.iter())
            .skip_while(|word| regex!("^(time$|[A-Z_]+=)").is_match(word))
            .map(|word| self.variables.get(word).unwrap_or(word).clone())
            .collect();
        let filter = rest.split(|word| word == "|").nth(1).unwrap_or_default();
        Typed { words: self.spell_out(&words).unwrap_or(words), keep: grep_patterns(filter) }
    }

    fn spell_out(&self, words: &[String]) -> Option<Vec<String>> {
        let (name, arguments) = words.split_first()?;
        let (body, shifts) = self.commands.get(name)?;
        let first = arguments.first().map_or("", String::as_str);
        let rest = arguments.get(usize::from(*shifts)..)?;
        let spell = |word: &String| match word.as_str() {
            "$@" => rest.to_vec(),
            _ => vec![word.replace("$1", first).replace("$name", first)],
        };
        Some(body.iter().flat_map(spell).collect())
    }
}

/// What `command` looks for, if it is a `grep` with no option but `-e`.
fn grep_patterns(command: &[String]) -> Vec<String> {
    match command {
        [grep, pattern] if grep == "grep" => vec![pattern.clone()],
        [grep, options @ ..] if grep == "grep" && options.chunks(2).all(|pair| pair[0] == "-e") => {
            options.iter().skip(1).step_by(2).cloned().collect()
        }
        _ => Vec::new(),
    }
}
