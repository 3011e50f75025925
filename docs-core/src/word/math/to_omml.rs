//! MathML, as math-core writes it, into OMML.

use super::symbols::{self, INTEGRALS, SUMS};
use super::tree::Element;
use crate::word::xml_text::Escaped;

const OPENING: &str = "([{⟨⌊⌈";
const CLOSING: &str = ")]}⟩⌋⌉";
const BARS: &str = "|‖";
/// What LibreOffice takes for its own syntax.
const RESERVED: &str = "|#%&_^~`\\";
/// The operand of a sum ends before one of these.
const ENDS_OPERAND: &str = "=≠≈≡<>≤≥∼∝→⇒⇔+−,;.";
/// Brackets and sums nest deeper than the MathML does. Past this they are plain characters.
const DEPTH: usize = 24;

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Math,
    Upright,
    /// A sign that is no operator here. LibreOffice would show an error for its missing operand.
    Literal,
    /// Words, in which spaces count.
    Text,
}

/// Writes one `m:r`.
pub fn run(out: &mut String, text: &str, style: Style) {
    let properties = match style {
        Style::Math => "",
        Style::Upright => r#"<m:rPr><m:sty m:val="p"/></m:rPr>"#,
        Style::Literal => "<m:rPr><m:lit/></m:rPr>",
        Style::Text => "<m:rPr><m:nor/></m:rPr>",
    };
    let font = r#"<w:rPr><w:rFonts w:ascii="Cambria Math" w:hAnsi="Cambria Math"/></w:rPr>"#;
    put!(out, r#"<m:r>{properties}{font}<m:t xml:space="preserve">{}</m:t></m:r>"#, Escaped(text));
}

/// Writes the content of an `m:oMath`.
pub fn write(out: &mut String, mut math: Element, display: bool) {
    pair_brackets(&mut math, 0);
    Writer { out, depth: 0, display }.row(&math.children);
}

fn is_scripted(element: &Element) -> bool {
    ["msub", "msup", "msubsup", "munder", "mover", "munderover"].contains(&element.name.as_str())
}

/// The operator that the element is, or that its scripts are on.
fn operator(element: &Element) -> Option<&str> {
    let mut base = if is_scripted(element) { element.children.first()? } else { element };
    while let ("mrow", [only]) = (base.name.as_str(), base.children.as_slice()) {
        base = only;
    }
    ((base.name == "mo" || BARS.contains(&base.text)) && !base.text.is_empty()).then_some(&base.text)
}

fn fenced(open: &str, close: &str, children: Vec<Element>) -> Element {
    // An invisible separator stands for `\left.`.
    let attribute = |name: &str, mark: &str| (name.to_owned(), mark.replace('\u{2063}', ""));
    let attributes = vec![attribute("open", open), attribute("close", close)];
    Element { name: "mfenced".into(), attributes, children, text: String::new() }
}

/// Word holds a pair of brackets and what is between them as one object.
fn pair_brackets(element: &mut Element, depth: usize) {
    let stretches = |it: &Element| {
        let is_bracket =
            it.text.is_empty() || [OPENING, CLOSING, "|‖∥\u{2063}"].iter().any(|all| all.contains(&it.text));
        it.name == "mo" && is_bracket && it.get("stretchy") != Some("false") && it.get("minsize").is_none()
    };
    if let ("mrow", [first, .., last]) = (element.name.as_str(), element.children.as_slice())
        && stretches(first)
        && stretches(last)
    {
        let (open, close) = (first.text.clone(), last.text.clone());
        *element = fenced(&open, &close, element.children.drain(1..element.children.len() - 1).collect());
    }
    for child in &mut element.children {
        pair_brackets(child, depth + 1);
    }
    if !["math", "mrow", "mtd", "msqrt", "mfenced"].contains(&element.name.as_str()) {
        return;
    }
    let (mut row, mut open) = (Vec::<Element>::new(), Vec::new());
    for mut child in std::mem::take(&mut element.children) {
        let mark = operator(&child).unwrap_or(" ").to_owned();
        let is_bar = BARS.contains(&mark);
        let closes_bar = is_bar && open.last().is_some_and(|at: &usize| row[*at].text == mark && at + 1 < row.len());
        // A bar that is left open, as in P(A|B), was no bracket.
        while !is_bar && CLOSING.contains(&mark) && open.pop_if(|at| BARS.contains(&row[*at].text)).is_some() {}
        if !is_scripted(&child) && !child.text.is_empty() && (OPENING.contains(&mark) || (is_bar && !closes_bar)) {
            open.push(row.len());
        } else if (closes_bar || CLOSING.contains(&mark))
            && let Some(start) = open.pop().filter(|_| depth + open.len() < DEPTH)
        {
            let inside = row.split_off(start + 1);
            let pair = fenced(&row.pop().map(|it| it.text).unwrap_or_default(), &mark, inside);
            *(if is_scripted(&child) { &mut child.children[0] } else { &mut child }) = pair;
        }
        row.push(child);
    }
    element.children = row;
}

struct Writer<'a> {
    out: &'a mut String,
    depth: usize,
    display: bool,
}

impl Writer<'_> {
    fn argument(&mut self, name: &str, content: &[Element]) {
        put!(self.out, "<m:{name}>");
        let before = self.out.len();
        self.row(content);
        // Word draws a dotted box for an argument without content.
        if self.out.len() == before {
            run(self.out, "\u{200B}", Style::Text);
        }
        put!(self.out, "</m:{name}>");
    }

    /// `arguments` name the children to write, each with its index.
    fn object(&mut self, name: &str, properties: &str, element: &Element, arguments: &[(&str, usize)]) {
        put!(self.out, "<m:{name}>");
        if !properties.is_empty() {
            put!(self.out, "<m:{name}Pr>{properties}</m:{name}Pr>");
        }
        for (argument, index) in arguments {
            self.argument(argument, element.children.get(*index..=*index).unwrap_or_default());
        }
        put!(self.out, "</m:{name}>");
    }

    fn row(&mut self, mut row: &[Element]) {
        self.depth += 1;
        let mut has_operand = false;
        while let [first, rest @ ..] = row {
            let mark = operator(first).filter(|_| self.depth < DEPTH).unwrap_or(" ");
            let ends = |it: &Element| it.name == "mo" && ENDS_OPERAND.contains(&it.text);
            let mut taken = 0;
            if SUMS.contains(mark) || INTEGRALS.contains(mark) {
                let is_wide = |it: &Element| it.name == "mspace" && width(it) >= 1.0;
                taken = rest.iter().position(|it| ends(it) || is_wide(it)).unwrap_or(rest.len());
                self.sum(first, mark, &rest[..taken]);
            } else if is_name(mark) && rest.first().is_some_and(|it| it.name != "mo" || is_name(&it.text)) {
                let is_open = |it: &&Element| operator(it).is_some_and(is_name) || it.name == "mspace";
                taken = (rest.iter().take_while(is_open).count() + 1).min(rest.len());
                if operator(&rest[taken - 1]).is_some_and(|it| SUMS.contains(it) || INTEGRALS.contains(it)) {
                    taken = rest.iter().position(ends).unwrap_or(rest.len());
                }
                self.out.push_str("<m:func>");
                self.argument("fName", &row[..1]);
                self.argument("e", &rest[..taken]);
                self.out.push_str("</m:func>");
            } else if is_sign(first) && !(precedes_operand(rest) && (has_operand || "+−±∓¬".contains(mark))) {
                run(self.out, &first.text, Style::Literal);
            } else {
                self.element(first);
            }
            has_operand = !is_sign(first) && (has_operand || first.name != "mspace" && !first.words().is_empty());
            row = &rest[taken..];
        }
        self.depth -= 1;
    }

    fn sum(&mut self, element: &Element, mark: &str, operand: &[Element]) {
        let (lower, upper) = match element.name.as_str() {
            "msub" | "munder" => (element.children.get(1..2), None),
            "msup" | "mover" => (None, element.children.get(1..2)),
            "msubsup" | "munderover" => (element.children.get(1..2), element.children.get(2..3)),
            _ => (None, None),
        };
        let place =
            if !self.display || element.name.starts_with("ms") || element.name == "mo" { "subSup" } else { "undOvr" };
        put!(self.out, r#"<m:nary><m:naryPr><m:chr m:val="{}"/><m:limLoc m:val="{place}"/>"#, Escaped(mark));
        for (name, _) in [("sub", lower), ("sup", upper)].iter().filter(|it| it.1.is_none()) {
            put!(self.out, r#"<m:{name}Hide m:val="1"/>"#);
        }
        self.out.push_str("</m:naryPr>");
        for (name, limit) in [("sub", lower), ("sup", upper)] {
            match limit {
                Some(limit) => self.argument(name, limit),
                None => put!(self.out, "<m:{name}/>"),
            }
        }
        self.argument("e", operand);
        self.out.push_str("</m:nary>");
    }

    fn element(&mut self, element: &Element) {
        let (children, text) = (element.children.as_slice(), element.text.as_str());
        match element.name.as_str() {
            "mi" | "mo" if !text.is_empty() && [OPENING, CLOSING, RESERVED].iter().any(|all| all.contains(text)) => {
                run(self.out, text, Style::Literal);
            }
            "mi" if text.chars().count() == 1 && element.get("mathvariant").is_none() => {
                run(self.out, text, Style::Math)
            }
            "mi" => run(self.out, text, Style::Upright),
            "mo" if is_name(text) => run(self.out, text, Style::Upright),
            "mo" | "mn" if text.trim_matches(|c| ('\u{2061}'..='\u{2064}').contains(&c)).is_empty() => {}
            "mo" | "mn" => run(self.out, text, Style::Math),
            "mtext" => run(self.out, &element.words().replace('\u{A0}', " "), Style::Text),
            "mspace" => match width(element) {
                ..0.1 => {}
                ..0.2 => run(self.out, "\u{2009}", Style::Text),
                ..0.9 => run(self.out, "\u{2005}", Style::Text),
                ems => run(self.out, &"\u{2003}".repeat((ems.round() as usize).min(8)), Style::Text),
            },
            "msup" if children.get(1).is_some_and(|it| it.name == "mo" && "′″‴".contains(&it.text)) => {
                self.row(children)
            }
            "msub" => self.object("sSub", "", element, &[("e", 0), ("sub", 1)]),
            "msup" => self.object("sSup", "", element, &[("e", 0), ("sup", 1)]),
            "msubsup" => self.object("sSubSup", "", element, &[("e", 0), ("sub", 1), ("sup", 2)]),
            "mmultiscripts" => match children.iter().position(|it| it.name == "mprescripts") {
                Some(1) => self.object("sPre", "", element, &[("sub", 2), ("sup", 3), ("e", 0)]),
                Some(at) => {
                    let scripted =
                        Element { name: "msubsup".into(), children: children[..at].to_vec(), ..Element::default() };
                    let children = [&[scripted], &children[at..]].concat();
                    self.element(&Element { children, name: element.name.clone(), ..Element::default() });
                }
                None => self.object("sSubSup", "", element, &[("e", 0), ("sub", 1), ("sup", 2)]),
            },
            "munder" | "mover" => self.under_or_over(element),
            "munderover" => {
                let under = Element { name: "munder".into(), children: children.to_vec(), ..Element::default() };
                let children = [&[under], children.get(2..).unwrap_or_default()].concat();
                self.object("limUpp", "", &Element { children, ..Element::default() }, &[("e", 0), ("lim", 1)]);
            }
            "mfrac" => {
                let has_no_bar = element.get("linethickness").is_some_and(|it| number(it) == 0.0);
                let properties = if has_no_bar { r#"<m:type m:val="noBar"/>"# } else { "" };
                self.object("f", properties, element, &[("num", 0), ("den", 1)]);
            }
            "mroot" => self.object("rad", "", element, &[("deg", 1), ("e", 0)]),
            "msqrt" => self.around("rad", r#"<m:degHide m:val="1"/>"#, "<m:deg/>", children),
            "mphantom" => self.around("phant", r#"<m:show m:val="0"/>"#, "", children),
            "menclose" => {
                let hidden = ["Top", "Bot", "Left", "Right"].map(|side| format!(r#"<m:hide{side} m:val="1"/>"#));
                self.around("borderBox", &(hidden.concat() + r#"<m:strikeBLTR m:val="1"/>"#), "", children);
            }
            "mfenced" => {
                let [open, close] = ["open", "close"].map(|side| Escaped(element.get(side).unwrap_or_default()));
                self.around("d", &format!(r#"<m:begChr m:val="{open}"/><m:endChr m:val="{close}"/>"#), "", children);
            }
            "mtable" => self.table(element),
            _ if children.is_empty() && !text.is_empty() => run(self.out, text, Style::Math),
            _ => self.row(children),
        }
    }

    fn around(&mut self, name: &str, properties: &str, before: &str, content: &[Element]) {
        put!(self.out, "<m:{name}><m:{name}Pr>{properties}</m:{name}Pr>{before}");
        self.argument("e", content);
        put!(self.out, "</m:{name}>");
    }

    fn under_or_over(&mut self, element: &Element) {
        let is_over = element.name == "mover";
        let mark = element.children.get(1).filter(|it| it.name == "mo").map_or(" ", |it| it.text.as_str());
        let (side, other) = if is_over { ("top", "bot") } else { ("bot", "top") };
        let is_accent = element.get("accent").or(element.get("accentunder")).is_some();
        if mark == "\u{332}" {
            self.object("bar", &format!(r#"<m:pos m:val="{side}"/>"#), element, &[("e", 0)]);
        } else if is_accent && is_over {
            let mark = symbols::accent(mark).map_or(mark.to_owned(), |it| it.0.to_string());
            self.object("acc", &format!(r#"<m:chr m:val="{}"/>"#, Escaped(&mark)), element, &[("e", 0)]);
        } else if is_accent || "⏞⏟⎴⎵⏜⏝".contains(mark) {
            let properties =
                format!(r#"<m:chr m:val="{}"/><m:pos m:val="{side}"/><m:vertJc m:val="{other}"/>"#, Escaped(mark));
            self.object("groupChr", &properties, element, &[("e", 0)]);
        } else {
            self.object(if is_over { "limUpp" } else { "limLow" }, "", element, &[("e", 0), ("lim", 1)]);
        }
    }

    fn table(&mut self, table: &Element) {
        fn style(cell: &Element) -> &str {
            cell.get("style").unwrap_or_default()
        }
        // math-core centres numbered equations between two more columns.
        let is_filler = |cell: &&Element| cell.children.is_empty() && style(cell).starts_with("width");
        let rows = table.children.iter().map(|row| row.children.iter().filter(|it| !is_filler(it)).collect::<Vec<_>>());
        let mut rows: Vec<_> = rows.collect();
        rows.pop_if(|row| row.iter().all(|cell| cell.children.is_empty()));
        let Some(widest) = rows.iter().max_by_key(|row| row.len()).filter(|row| !row.is_empty()) else { return };
        if let ([_], [only]) = (rows.as_slice(), widest.as_slice()) {
            return self.row(&only.children);
        }
        // Word has at most 64 columns.
        let columns = widest.len().min(64);
        self.out.push_str(r#"<m:m><m:mPr><m:plcHide m:val="1"/>"#);
        if style(widest[0]).contains("padding-right: 0") && style(widest[0]).contains("text-align: right") {
            self.out.push_str(r#"<m:cGpRule m:val="3"/><m:cGp m:val="60"/>"#);
        }
        self.out.push_str("<m:mcs>");
        for cell in &widest[..columns] {
            let sides = ["left", "right"].into_iter();
            let side =
                sides.into_iter().find(|side| style(cell).contains(&format!("align: {side}"))).unwrap_or("center");
            put!(self.out, r#"<m:mc><m:mcPr><m:count m:val="1"/><m:mcJc m:val="{side}"/></m:mcPr></m:mc>"#);
        }
        self.out.push_str("</m:mcs></m:mPr>");
        for row in &rows {
            self.out.push_str("<m:mr>");
            for column in 0..columns {
                let last = if column + 1 == columns { row.len() } else { row.len().min(column + 1) };
                match row.get(column..last).unwrap_or_default() {
                    [cell] => self.argument("e", &cell.children),
                    cells => self.argument("e", &cells.iter().copied().cloned().collect::<Vec<_>>()),
                }
            }
            self.out.push_str("</m:mr>");
        }
        self.out.push_str("</m:m>");
    }
}

/// Whether it is an operator that stands between two operands or before one.
fn is_sign(element: &Element) -> bool {
    let is_other = |c: char| c.is_alphanumeric() || ",;.:!′″‴".contains(c) || ('\u{2061}'..='\u{2064}').contains(&c);
    let text = element.text.as_str();
    let is_operator = element.name == "mo" && !SUMS.contains(text) && !INTEGRALS.contains(text);
    (is_operator && !text.starts_with(is_other)) || (element.name == "mi" && text == "/")
}

fn precedes_operand(rest: &[Element]) -> bool {
    rest.iter().any(|it| it.name != "mspace" && !it.words().is_empty())
}

/// Whether an operator is a word, such as `log`.
fn is_name(operator: &str) -> bool {
    operator.starts_with(|c: char| c.is_ascii_alphabetic())
}

fn number(length: &str) -> f32 {
    length.trim_end_matches(char::is_alphabetic).parse().unwrap_or(0.0)
}

/// In ems, roughly.
fn width(space: &Element) -> f32 {
    space.get("width").map_or(0.0, number)
}
