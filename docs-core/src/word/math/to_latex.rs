//! OMML into the LaTeX that one would write by hand.

use super::symbols::{self, FUNCTIONS};
use super::tree::Element;

const LONGEST_COMMAND: usize = 32;

/// LaTeX being written.
#[derive(Default)]
struct Latex {
    text: String,
    /// The command of the last group of letters, while more letters can join it.
    alphabet: Option<&'static str>,
}

impl Latex {
    fn push(&mut self, piece: &str) {
        let tail = &self.text[self.text.floor_char_boundary(self.text.len().saturating_sub(LONGEST_COMMAND))..];
        let name = tail.trim_end_matches(|c: char| c.is_ascii_alphabetic());
        let ends_command = name.len() < tail.len() && name.ends_with('\\') && !name.ends_with("\\\\");
        let ends_script = matches!(self.text.as_bytes(), [.., b'^' | b'_', last] if last.is_ascii_alphanumeric());
        if (ends_command || ends_script) && piece.starts_with(char::is_alphanumeric) {
            self.text.push(' ');
        }
        self.text.push_str(if self.text.ends_with(' ') { piece.trim_start_matches(' ') } else { piece });
        self.alphabet = None;
    }

    fn letter(&mut self, letter: &str, alphabet: &'static str) {
        if self.alphabet == Some(alphabet) {
            self.text.pop();
        } else {
            self.push(&format!("\\{alphabet}{{"));
        }
        self.push(letter);
        self.text.push('}');
        self.alphabet = Some(alphabet);
    }

    fn finish(self) -> String {
        self.text.trim().to_owned()
    }
}

/// The content of a formula, or of an argument.
pub fn row(parent: &Element) -> String {
    let mut out = Latex::default();
    children(&mut out, parent, false);
    out.finish()
}

/// In an array of equations, `&` `aligns`.
fn children(out: &mut Latex, parent: &Element, aligns: bool) {
    for child in parent.children.iter().filter(|it| !it.name.ends_with("Pr")) {
        match child.name.as_str() {
            "del" | "moveFrom" => {}
            "r" => run(out, child, aligns),
            "ins" | "moveTo" | "box" | "e" => children(out, child, aligns),
            _ if setting(child, "ctrlPr").is_some_and(|it| it.child("del").is_some()) => {
                child.children.iter().filter(|it| !it.name.ends_with("Pr")).for_each(|it| children(out, it, aligns));
            }
            _ => out.push(&object(child)),
        }
    }
}

fn setting<'a>(element: &'a Element, name: &str) -> Option<&'a Element> {
    element.children.iter().filter(|it| it.name.ends_with("Pr")).find_map(|it| it.child(name))
}

fn value<'a>(element: &'a Element, name: &str) -> Option<&'a str> {
    setting(element, name).map(|it| it.get("val").unwrap_or_default())
}

fn is_on(element: &Element, name: &str) -> bool {
    value(element, name).is_some_and(|it| !["0", "off", "false"].contains(&it))
}

fn run(out: &mut Latex, run: &Element, aligns: bool) {
    // Word puts a tracked change inside the run.
    let run = run.child("ins").unwrap_or(run);
    let text = run.all("t").map(|it| it.text.as_str()).collect::<String>().replace('\u{200B}', "");
    let style = value(run, "sty");
    if is_on(run, "nor") && text.contains(|c: char| c == ' ' || !c.is_whitespace()) {
        let escaped = text.chars().map(|c| match c {
            '\\' => "\\textbackslash{}".to_owned(),
            '^' => "\\textasciicircum{}".to_owned(),
            '{' | '}' | '$' | '%' | '#' | '&' | '_' => format!("\\{c}"),
            _ => c.to_string(),
        });
        return out.letter(&escaped.collect::<String>(), "text");
    }
    if style == Some("p")
        && let Some(name) = FUNCTIONS.iter().find(|name| **name == text.trim_end_matches('\u{2061}'))
    {
        return out.push(&format!("\\{name}"));
    }
    let alphabet = match (value(run, "scr"), style) {
        (Some("double-struck"), _) => Some("mathbb"),
        (Some("script"), _) => Some("mathcal"),
        (Some("fraktur"), _) => Some("mathfrak"),
        (Some("sans-serif"), _) => Some("mathsf"),
        (Some("monospace"), _) => Some("mathtt"),
        (_, Some("b")) => Some("mathbf"),
        (_, Some("bi")) => Some("boldsymbol"),
        (_, Some("p")) => Some("mathrm"),
        _ => None,
    };
    for written in text.chars() {
        let (plain, own) = symbols::alphabet(written);
        let alphabet =
            own.or(alphabet).filter(|it| plain.is_alphanumeric() && (*it != "mathrm" || plain.is_ascii_alphabetic()));
        match alphabet {
            Some("mathbf") if !plain.is_ascii() => out.letter(&symbol(plain), "boldsymbol"),
            Some(alphabet) => out.letter(&symbol(plain), alphabet),
            // A formula that was left in Word's linear form.
            None if "^_".contains(plain) && !is_on(run, "lit") => out.push(&plain.to_string()),
            None if plain == '&' && aligns => out.push(" &"),
            None if "=<>≤≥≠≈≡∼∈→⇒⇔".contains(plain) && !out.text.ends_with('&') => {
                out.push(&format!(" {} ", symbol(plain)));
            }
            None if "+−-±×⋅".contains(plain) && !out.text.is_empty() && !out.text.ends_with([' ', '(', '[']) => {
                out.push(&format!(" {} ", symbol(plain)));
            }
            None => out.push(&symbol(plain)),
        }
    }
}

fn symbol(character: char) -> String {
    match character {
        '−' => "-".into(),
        '′' => "'".into(),
        '″' => "''".into(),
        '‴' => "'''".into(),
        '∶' => ":".into(),
        '〖' => "(".into(),
        '〗' => ")".into(),
        '‖' => "\\|".into(),
        '°' => "^\\circ".into(),
        '^' => "\\wedge".into(),
        '~' => "\\sim".into(),
        '\u{2009}' | '\u{2006}' | '\u{200A}' => "\\,".into(),
        '\u{2004}' | '\u{2005}' | '\u{A0}' => "\\;".into(),
        '\u{2001}' | '\u{2003}' => "\\quad".into(),
        '\u{2061}'..='\u{2064}' | '\u{FE00}' | '\u{FE01}' => String::new(),
        '\n' | '\r' | '\t' => " ".into(),
        '{' | '}' | '$' | '%' | '#' | '&' | '_' => format!("\\{character}"),
        _ => symbols::name(character).map_or(character.to_string(), |name| format!("\\{name}")),
    }
}

/// `_x` or `^{xy}`, or nothing.
fn script(mark: char, latex: &str) -> String {
    match latex.len() {
        0 => String::new(),
        1 if latex != "'" => format!("{mark}{latex}"),
        _ if mark == '^' && latex.bytes().all(|it| it == b'\'') => latex.to_owned(),
        _ => format!("{mark}{{{}}}", tight(latex)),
    }
}

fn tight(latex: &str) -> String {
    match latex.contains("\\text") {
        true => latex.to_owned(),
        false => latex.replace(" = ", "=").replace(" + ", "+").replace(" - ", "-"),
    }
}

fn object(element: &Element) -> String {
    let part = |name| element.child(name).map(row).unwrap_or_default();
    let scripts = || script('_', &part("sub")) + &script('^', &part("sup"));
    let is_top = value(element, "pos") == Some("top");
    match element.name.as_str() {
        "sSub" | "sSup" | "sSubSup" => {
            let (base, last) =
                (part("e"), element.child("e").and_then(|it| it.children.iter().rfind(|it| !it.name.ends_with("Pr"))));
            let needs_braces = base.is_empty() || last.is_some_and(|it| it.name.starts_with("sS") || it.name == "nary");
            if needs_braces { format!("{{{base}}}{}", scripts()) } else { base + &scripts() }
        }
        "sPre" => format!("{{}}{} {}", scripts(), part("e")),
        "f" => match value(element, "type") {
            Some("lin" | "skw") => format!("{{{}}}/{{{}}}", part("num"), part("den")),
            Some("noBar") => format!("{{{} \\atop {}}}", part("num"), part("den")),
            _ => format!("\\frac{{{}}}{{{}}}", part("num"), part("den")),
        },
        "rad" => match part("deg") {
            degree if degree.is_empty() => format!("\\sqrt{{{}}}", part("e")),
            degree => format!("\\sqrt[{degree}]{{{}}}", part("e")),
        },
        "nary" => {
            let sign = value(element, "chr").and_then(|it| it.chars().next()).unwrap_or('∫');
            format!("{}{} {}", symbol(sign), scripts(), part("e"))
        }
        "func" => {
            let mut name = part("fName");
            if let Some(rest) = name.strip_prefix("\\mathrm") {
                name = format!("\\operatorname{rest}");
            } else if FUNCTIONS.contains(&name.as_str()) {
                name.insert(0, '\\');
            }
            let operand = part("e");
            format!("{name}{}{operand}", if operand.starts_with(['(', '[']) { "" } else { " " })
        }
        "limLow" | "limUpp" => {
            let (base, limit, is_low) = (part("e"), part("lim"), element.name == "limLow");
            let name = base.trim_start_matches('\\');
            let is_braced = element.child("e").is_some_and(|it| it.child("groupChr").is_some());
            match FUNCTIONS.contains(&name) || is_braced {
                true => format!("\\{name}{}", script(if is_low { '_' } else { '^' }, &limit)),
                false => format!("\\{}set{{{limit}}}{{{base}}}", if is_low { "under" } else { "over" }),
            }
        }
        "acc" => {
            let mark = value(element, "chr").unwrap_or("\u{302}");
            match symbols::accent(mark) {
                Some((_, command)) => format!("\\{command}{{{}}}", part("e")),
                None => format!("\\overset{{{}}}{{{}}}", mark.chars().map(symbol).collect::<String>(), part("e")),
            }
        }
        "bar" => format!("\\{}line{{{}}}", if is_top { "over" } else { "under" }, part("e")),
        "groupChr" => match (value(element, "chr").and_then(|it| it.chars().next()), is_top) {
            (None | Some('⏟' | '︸'), _) => format!("\\underbrace{{{}}}", part("e")),
            (Some('⏞' | '︷'), _) => format!("\\overbrace{{{}}}", part("e")),
            (Some(mark), true) => format!("\\overset{{{}}}{{{}}}", symbol(mark), part("e")),
            (Some(mark), false) => format!("\\underset{{{}}}{{{}}}", symbol(mark), part("e")),
        },
        "borderBox" if is_on(element, "hideTop") => format!("\\cancel{{{}}}", part("e")),
        "borderBox" => format!("\\boxed{{{}}}", part("e")),
        "phant" if value(element, "show").is_some() && !is_on(element, "show") => format!("\\phantom{{{}}}", part("e")),
        "d" => brackets(element),
        "m" | "eqArr" => {
            let columns = setting(element, "mcs").into_iter().flat_map(|it| &it.children);
            let rows = rows(element);
            let name = match (element.name.as_str(), columns.filter_map(|it| value(it, "mcJc")).next()) {
                ("m", Some("right")) => "aligned",
                ("m", _) => "matrix",
                _ if rows.contains(" &") => "aligned",
                _ => "gathered",
            };
            environment(name, &rows)
        }
        _ => row(element),
    }
}

fn environment(name: &str, rows: &str) -> String {
    format!("\\begin{{{name}}} {rows} \\end{{{name}}}")
}

fn rows(array: &Element) -> String {
    let of_matrix = array.all("mr").map(|it| it.all("e").map(row).collect::<Vec<_>>().join(" & "));
    let of_equations = array.all("e").map(|equation| {
        let mut out = Latex::default();
        children(&mut out, equation, true);
        out.finish()
    });
    of_matrix.chain(of_equations).collect::<Vec<_>>().join(" \\\\ ")
}

fn brackets(element: &Element) -> String {
    let (open, close) = (value(element, "begChr").unwrap_or("("), value(element, "endChr").unwrap_or(")"));
    let inside: Vec<_> = element.all("e").flat_map(|it| &it.children).filter(|it| !it.name.ends_with("Pr")).collect();
    let matrices = [("(", ")", "pmatrix"), ("[", "]", "bmatrix"), ("|", "|", "vmatrix"), ("{", "", "cases")];
    match (inside.as_slice(), matrices.iter().find(|it| (it.0, it.1) == (open, close))) {
        ([only], Some((.., name))) if only.name == "m" || only.name == "eqArr" => {
            return environment(name, &rows(only));
        }
        ([only], Some((.., "pmatrix"))) if only.name == "f" && value(only, "type") == Some("noBar") => {
            let [upper, lower] = ["num", "den"].map(|name| only.child(name).map(row).unwrap_or_default());
            return format!("\\binom{{{upper}}}{{{lower}}}");
        }
        _ => {}
    }
    let marks = |marks: &str| marks.chars().map(symbol).collect::<String>();
    let separator = format!(" {} ", marks(value(element, "sepChr").unwrap_or("|")));
    let content = element.all("e").map(row).collect::<Vec<_>>().join(&separator);
    let is_tall = ["\\frac", "\\sum", "\\prod", "\\int", "\\begin"].iter().any(|it| content.contains(it));
    let mut out = Latex::default();
    for (side, mark, after) in [("\\left", open, content.as_str()), ("\\right", close, "")] {
        match mark {
            "" if is_tall => out.push(&format!("{side}.")),
            _ if is_tall => out.push(&format!("{side}{}", marks(mark))),
            _ => out.push(&marks(mark)),
        }
        out.push(after);
    }
    out.finish()
}
