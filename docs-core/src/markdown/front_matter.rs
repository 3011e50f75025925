//! Front matter, by the same rule as the editor's.

use crate::strings::{self, is_blank};

/// Where the Markdown starts: after a byte order mark and front matter.
///
/// Before an empty line, or without a key, the dashes are a thematic break: hiding text would be the worse mistake.
pub fn body_start(text: &str) -> usize {
    let body = text.strip_prefix('\u{FEFF}').unwrap_or(text);
    let mark = text.len() - body.len();
    let mut lines = strings::lines(body).map(|line| (line.end, body[line].trim_end()));
    if !matches!(lines.next(), Some((_, "---"))) {
        return mark;
    }
    let mut has_key = false;
    for (row, (end, line)) in lines.enumerate() {
        match line {
            "---" | "..." if has_key || row == 0 => return mark + end,
            _ if has_key || line.starts_with('#') || (line.is_empty() && row > 0) => {}
            _ if is_entry(line.trim_start()) => has_key = true,
            _ => break,
        }
    }
    mark
}

fn is_entry(line: &str) -> bool {
    line.split_once(':').is_some_and(|(key, value)| {
        key.starts_with(|c: char| c.is_alphanumeric() || "_\"'".contains(c))
            && (value.is_empty() || value.starts_with([' ', '\t']) || !key.contains(' '))
    })
}

/// The top-level `title`, if it is a YAML scalar. The rest need not be valid YAML.
pub fn title(front_matter: &str) -> Option<String> {
    let mut lines = strings::lines(front_matter).map(|line| &front_matter[line]);
    let first = lines.find_map(|line| {
        let (key, value) = line.split_once(':')?;
        (key.trim_end().trim_matches(['"', '\'']) == "title").then_some(value.trim())
    })?;
    let rest: String = lines.take_while(|line| line.starts_with([' ', '\t']) || is_blank(line)).collect();
    if first.starts_with(['|', '>']) {
        return Some(rest);
    }
    let value = format!("{first} {rest}");
    match value.trim() {
        value if value.starts_with('"') => serde_json::Deserializer::from_str(&value.replace(char::is_control, " "))
            .into_iter()
            .next()
            .and_then(Result::ok),
        value if value.starts_with('\'') => Some(value[1..].replace("''", "\0").split('\'').next()?.replace('\0', "'")),
        "~" | "null" => None,
        value if value.starts_with(['[', '{', '#']) => None,
        value if first.is_empty() && (is_entry(value) || value.starts_with("- ")) => None,
        value => value.split(" #").next().map(str::to_owned),
    }
}
