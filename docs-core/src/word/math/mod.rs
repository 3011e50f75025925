//! Formulas: LaTeX into Word's own (OMML), by way of math-core's MathML, and back.

mod symbols;
mod to_latex;
mod to_omml;
mod tree;

use std::borrow::Cow;
use std::panic::catch_unwind;
use std::sync::LazyLock;

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};
use regex::Regex;

use self::to_omml::Style;
use self::tree::Element;

/// A longer formula stays LaTeX, as in the editor.
const LATEX_BYTES: usize = 10_000;
/// math-core recurses without a limit. A formula with more places to nest than this gets a stack of its own.
const NESTINGS_IN_PLACE: usize = 48;
const STACK_BYTES_PER_NESTING: usize = 32 * 1024;

/// One `m:oMath`. A formula that cannot be read shows its LaTeX between dollars.
pub fn to_omml(latex: &str, display: bool) -> String {
    let mut out = String::from("<m:oMath>");
    let start = out.len();
    if let Some(math) = mathml(latex).as_deref().and_then(Element::parse) {
        to_omml::write(&mut out, math, display);
    }
    if out.len() == start {
        to_omml::run(&mut out, &format!("${}$", latex.replace('\n', " ")), Style::Text);
    }
    out + "</m:oMath>"
}

/// The LaTeX of one `m:oMath`, with its tracked changes accepted.
pub fn to_latex(omml: &str) -> String {
    let Some(math) = Element::parse(omml) else { return String::new() };
    let words = math.words();
    let unread = words.trim().strip_prefix('$').and_then(|it| it.strip_suffix('$'));
    unread.map_or_else(|| to_latex::row(&math), str::to_owned)
}

/// What a formula says, however it is spelled. A trip through Word or LibreOffice leaves that the same.
pub fn key(latex: &str) -> String {
    static SPELLING: LazyLock<Regex> = LazyLock::new(|| {
        let commands = r"left\b\.?|right\b\.?|quad|[,; \\]|(?:begin|end)\{(?:aligned|gathered|matrix)\}";
        Regex::new(&format!(r"\\(?:{commands})|[\s&]")).expect("it is constant")
    });
    static TOKEN: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\\(?:text|mathrm|operatorname)\{|\\?.").expect("it is constant"));
    let (mut key, mut groups) = (String::new(), Vec::new());
    for token in TOKEN.find_iter(&SPELLING.replace_all(&to_latex(&to_omml(latex, true)), "")) {
        match token.as_str() {
            "{" => groups.push(Some(key.len())),
            // Braces say how far a script, a root or a fraction reaches, unless they hold one sign or none.
            "}" => {
                if let Some(start) = groups.pop().flatten().filter(|start| key[*start..].chars().nth(1).is_some()) {
                    key.insert(start, '{');
                    key.push('}');
                }
            }
            upright if upright.len() > 2 && upright.ends_with('{') => groups.push(None),
            sign => key.push_str(sign.trim_start_matches('\\')),
        }
    }
    key
}

/// `new` with the `\tag` and the `\label` of the formula that it replaces. Word shows the one as text and lacks the
/// other. Of several, it is not known which line each belongs to.
pub fn with_numbering(new: &str, old: &str) -> String {
    static NUMBERING: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        [r"\\tag\*?\{([^{}]*)\}", r"\\label\{[^{}]*\}"].map(|it| Regex::new(it).expect("it is constant"))
    });
    let [tag, label] = NUMBERING.each_ref().map(|pattern| {
        let mut found = pattern.captures_iter(old);
        found.next().filter(|_| found.next().is_none() && !pattern.is_match(new))
    });
    let mut latex = new.to_owned();
    if let Some(tag) = tag
        && let Ok(shown) = Regex::new(&format!(r"(?:\s*\\quad)*\s*\\text\{{\s*\({}\)\}}", regex::escape(&tag[1])))
        && let Some(shown) = shown.find_iter(new).last()
    {
        latex = [&new[..shown.start()], &new[shown.end()..], " ", &tag[0]].concat();
    }
    latex.extend(label.iter().flat_map(|label| [" ", &label[0]]));
    latex
}

fn mathml(latex: &str) -> Option<String> {
    static CONVERTER: LazyLock<Option<LatexToMathML>> = LazyLock::new(|| {
        let macros = vec![("boxed".to_owned(), "{#1}".to_owned())];
        let config = MathCoreConfig { macros, allow_unreliable_rendering: true, ..Default::default() };
        LatexToMathML::new(config).ok()
    });
    if latex.len() > LATEX_BYTES {
        return None;
    }
    let latex = without_numbering(&without_math_in_text(latex));
    let convert = || {
        let converted = catch_unwind(|| CONVERTER.as_ref()?.convert_with_local_state(&latex, MathDisplay::Block).ok());
        Some(converted.ok()??.mathml)
    };
    match latex.matches(['\\', '{', '^', '_']).count() {
        ..=NESTINGS_IN_PLACE => convert(),
        nestings => std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().stack_size(nestings * STACK_BYTES_PER_NESTING);
            thread.spawn_scoped(scope, convert).ok()?.join().ok()?
        }),
    }
}

/// math-core reads no `$…$` in `\text`, so the text is closed around it.
fn without_math_in_text(latex: &str) -> Cow<'_, str> {
    static MIXED: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(\\text[a-z]*)\{([^{}$]*(?:\$[^$]*[^$\\]\$[^{}$]*)+)\}").expect("it is constant")
    });
    MIXED.replace_all(latex, |found: &regex::Captures| {
        let parts = found[2].split('$').zip([&found[1], ""].into_iter().cycle()).filter(|(part, _)| !part.is_empty());
        format!("{{{}}}", parts.map(|(part, command)| format!("{command}{{{part}}}")).collect::<String>())
    })
}

/// Each formula is converted alone, so all would get the number 1. A `\tag` becomes text.
fn without_numbering(latex: &str) -> String {
    static NUMBERING: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"\\tag\*?\{([^{}]*)\}|\\label\{[^{}]*\}|\\no(?:number|tag)|(\\(?:begin|end)\{(?:equation|align|gather|multline))\}";
        Regex::new(pattern).expect("it is constant")
    });
    let latex = NUMBERING.replace_all(latex, |found: &regex::Captures| match (found.get(1), found.get(2)) {
        (Some(tag), _) => format!("\\qquad\\text{{({})}}", tag.as_str()),
        (_, Some(environment)) => format!("{}*}}", environment.as_str()),
        _ => String::new(),
    });
    let has_loose_lines = latex.contains("\\\\") && !latex.contains("\\begin");
    if has_loose_lines { format!("\\begin{{gathered}}{latex}\\end{{gathered}}") } else { latex.into_owned() }
}
