//! The command line that `jcmd` passes on: a name, then options and arguments in any order.

/// Something that a command can be given.
pub(crate) struct Parameter {
    pub(crate) name: &'static str,
    pub(crate) help: &'static str,
    pub(crate) form: Form,
}

/// How a parameter is written.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Form {
    /// `-all`, or `-all=false`.
    Switch,
    /// `-gz=1`.
    Valued,
    /// By its place among the words that are not options.
    Required,
}

/// The value of each parameter that was given.
pub(crate) struct Arguments(pub(crate) Vec<(&'static str, String)>);

impl Arguments {
    /// Matches words to parameters.
    pub(super) fn parse(parameters: &[Parameter], words: &[String]) -> Result<Arguments, String> {
        let mut required = parameters.iter().filter(|it| it.form == Form::Required);
        let mut given = Vec::new();
        for word in words {
            let (key, value) =
                word.split_once('=').map_or((&**word, None), |(key, it)| (key, Some(it)));
            let option = parameters.iter().find(|it| it.name == key && it.form != Form::Required);
            let (parameter, value) = match (option, value) {
                (Some(it), None | Some("true" | "false")) if it.form == Form::Switch => {
                    (it, value.unwrap_or("true"))
                }
                (Some(it), Some(value)) if it.form == Form::Valued => (it, value),
                (Some(_), _) => return Err(format!("Improper value in '{word}'")),
                (None, _) => match required.next().filter(|_| !word.starts_with('-')) {
                    Some(it) => (it, &**word),
                    None => {
                        return Err(format!("Unknown argument '{word}' in diagnostic command."));
                    }
                },
            };
            given.push((parameter.name, value.to_owned()));
        }
        match required.next() {
            Some(missing) => Err(format!("The argument '{}' is mandatory.", missing.name)),
            None => Ok(Arguments(given)),
        }
    }

    /// A parameter's value, which is empty if it was not given.
    pub(super) fn text(&self, name: &str) -> &str {
        self.0.iter().rfind(|it| it.0 == name).map_or("", |it| &it.1)
    }

    pub(super) fn is_on(&self, name: &str) -> bool {
        self.text(name) == "true"
    }
}

/// Splits a line at the spaces that are not within quotes.
pub(super) fn words(line: &str) -> Result<Vec<String>, String> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    for next in line.chars() {
        match (quote, next) {
            (None, '"' | '\'') => (quote, _) = (Some(next), word.get_or_insert_default()),
            (Some(open), _) if open == next => quote = None,
            (None, _) if next.is_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(next),
        }
    }
    words.extend(word);
    quote.map_or(Ok(words), |open| Err(format!("The {open} in the command is never closed")))
}
