//! One spelling for what editors and systems write in several.

/// A path with `/` between its parts. In double quotes TOML has read `\n` and its like as escapes, which is undone.
pub fn slashed(written: &str) -> String {
    let escapes =
        [('\\', "/"), ('\n', "/n"), ('\t', "/t"), ('\r', "/r"), ('\x08', "/b"), ('\x0c', "/f"), ('\x1b', "/e")];
    escapes.into_iter().fold(written.trim().to_owned(), |path, (read, meant)| path.replace(read, meant))
}

/// Text for a model, with no spaces at the ends of its lines, and one line break at its own end.
pub fn prose(text: &str) -> String {
    text.trim_end_matches([' ', '\n']).lines().flat_map(|line| [line.trim_end_matches(' '), "\n"]).collect()
}
