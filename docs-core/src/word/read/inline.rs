//! What is inside a paragraph: runs, links, formulas, pictures, and the marks of notes and comments.

use std::mem::{replace, take};
use std::sync::Arc;

use super::properties::{RunProperties, track};
use super::styles::Role;
use super::xml::{Tag, Xml};
use super::{Reader, Result, fields};
use crate::word::math;
use crate::word::model::{Cell, Content, Format, Formula, Picture, Span, Tracked};

const EMU_PER_PIXEL: usize = 9525;

/// What the elements around a run give it.
#[derive(Clone)]
pub struct Around<'a> {
    pub tracked: Tracked,
    pub link: Option<Arc<str>>,
    pub cell: Option<&'a Cell>,
}

impl Reader<'_> {
    pub(super) fn inline(&mut self, xml: &mut Xml, tag: &Tag, around: &Around) -> Result<()> {
        let mut inner = around.clone();
        match tag.name() {
            "r" => return self.run(xml, tag, around, &mut RunProperties::default()),
            "oMath" => return self.formula(xml, tag, around, false),
            "ins" | "del" | "moveTo" | "moveFrom" => track(&mut inner.tracked, tag),
            "hyperlink" => {
                let address = tag.get("id").and_then(|id| self.relationships.0.get(&id)).map(|it| it.target.clone());
                inner.link = fields::joined(address.as_deref(), tag.get("anchor").as_deref());
                self.spend(inner.link.as_ref().map_or(0, |link| link.len()))?;
            }
            "fldSimple" => inner.link = tag.get("instr").and_then(|it| fields::link(&it)).or(inner.link),
            "sdt" | "sdtContent" | "smartTag" | "customXml" | "dir" | "bdo" | "oMathPara" => {}
            "AlternateContent" | "Choice" => {}
            _ => return self.mark(tag),
        }
        while let Some(child) = xml.child(tag)? {
            match (tag.name(), child.name()) {
                ("oMathPara", "oMath") => self.formula(xml, &child, &inner, true)?,
                _ => self.inline(xml, &child, &inner)?,
            }
        }
        Ok(())
    }

    /// Notes a bookmark or one end of a comment, which can also stand between paragraphs, rows and cells.
    pub(super) fn mark(&mut self, tag: &Tag) -> Result<()> {
        let (starts, ends) = match tag.name() {
            "bookmarkStart" => {
                let name = tag.get("name").filter(|name| name != "_GoBack");
                self.spend(name.as_ref().map_or(0, String::len))?;
                self.bookmarks.extend(name);
                return Ok(());
            }
            "commentRangeStart" => (true, false),
            "commentRangeEnd" | "commentReference" => (true, true),
            _ => return Ok(()),
        };
        let Some(anchor) = tag.get("id").and_then(|id| self.anchors.get_mut(&id)) else { return Ok(()) };
        let start = (starts && !replace(&mut anchor.has_start, true)).then_some(Content::CommentStart(anchor.comment));
        let end = (ends && !replace(&mut anchor.has_end, true)).then_some(Content::CommentEnd(anchor.comment));
        self.spans.extend(start.into_iter().chain(end).map(|content| Span::new(content, Format::default(), 0..0)));
        Ok(())
    }

    fn run(&mut self, xml: &mut Xml, run: &Tag, around: &Around, properties: &mut RunProperties) -> Result<()> {
        while let Some(tag) = xml.child(run)? {
            let text = |text: &str| Some(Content::Text(text.to_owned()));
            let mut content = None;
            match tag.name() {
                "rPr" => *properties = RunProperties::read(xml, &tag)?,
                "t" | "delText" => content = Some(Content::Text(on_one_line(xml.text(&tag)?))),
                "tab" | "ptab" => content = text("\t"),
                "br" if matches!(tag.get("type").as_deref(), Some("page" | "column")) => content = text(" "),
                "br" | "cr" => content = Some(Content::Break),
                "noBreakHyphen" => content = text("\u{2011}"),
                "softHyphen" => content = text("\u{ad}"),
                "sym" => content = self.symbol(&tag),
                "fldChar" => self.fields.step(&tag.get("fldCharType").unwrap_or_default(), &around.tracked),
                "instrText" | "delInstrText" => self.fields.instruct(&xml.text(&tag)?),
                "footnoteReference" | "endnoteReference" => {
                    let (key, next) = ((tag.name() == "endnoteReference", tag.get("id")), self.notes.len());
                    content = Some(Content::Note(*self.notes.entry(key).or_insert(next)));
                }
                "drawing" | "pict" | "object" => content = self.drawing(xml, &tag, around)?,
                // The fallback says the same again for older programs.
                "AlternateContent" | "Choice" | "ruby" | "rubyBase" | "r" => self.run(xml, &tag, around, properties)?,
                _ => self.mark(&tag)?,
            }
            let is_placeholder = || self.styles.role(properties.style.as_deref()) == Some(Role::MissingPicture);
            match content.filter(|_| !self.fields.hide_text()) {
                Some(Content::Text(text)) if is_placeholder() => self.placeholder(&text, around, properties)?,
                Some(content) => self.push(content, around, properties)?,
                None => {}
            }
        }
        Ok(())
    }

    /// Reads text in the style of a missing picture. Word can split the run anywhere, and gives the style to what is
    /// typed beside it, so only what is between brackets is the picture.
    fn placeholder(&mut self, text: &str, around: &Around, properties: &RunProperties) -> Result<()> {
        for piece in text.split_inclusive(['[', ']']) {
            if self.brackets == 0 {
                self.push(Content::Text(piece.trim_end_matches('[').to_owned()), around, properties)?;
                if piece.ends_with('[') {
                    self.push(Content::Picture(Box::default()), around, properties)?;
                    self.brackets = 1;
                }
                continue;
            }
            self.brackets = self.brackets + usize::from(piece.ends_with('[')) - usize::from(piece.ends_with(']'));
            self.spend_text(piece.len())?;
            let last = self.spans.iter_mut().rev().take(8).find(|it| matches!(it.content, Content::Picture(_)));
            if let Some(Span { content: Content::Picture(picture), tracked, .. }) = last {
                picture.alt.push_str(if self.brackets == 0 { piece.trim_end_matches(']') } else { piece });
                if tracked.inserted.is_none() && around.tracked.inserted.is_some() {
                    self.leave_out("Words typed between the brackets of a missing picture were left out.");
                }
            }
        }
        Ok(())
    }

    fn push(&mut self, content: Content, around: &Around, properties: &RunProperties) -> Result<()> {
        let role = self.styles.role(properties.style.as_deref());
        // LibreOffice ends a link at its first change of format, and leaves the rest only its style.
        let continued = || {
            let mut recent = self.spans.iter().rev().take(8);
            let last = recent.find(|it| !it.is_comment_mark());
            last.filter(|_| role == Some(Role::Link))?.format.link.clone()
        };
        let link = self.fields.link(&around.tracked).or_else(|| around.link.clone()).or_else(continued);
        let format = |properties: &RunProperties| {
            let mut format = Format { link: link.clone(), ..self.styles.format(properties) };
            format.underline &= link.is_none();
            format.superscript &= !matches!(content, Content::Note(_));
            format
        };
        let (format, was) = (format(properties), properties.was.as_ref().map(|it| (it.0.clone(), format(&it.1))));
        if matches!(&content, Content::Text(text) if text.is_empty()) {
            return Ok(());
        }
        let span = Span { content, format, tracked: around.tracked.clone(), was: was.map(Box::new), source: 0..0 };
        let alike =
            |last: &&mut Span| (&last.format, &last.tracked, &last.was) == (&span.format, &span.tracked, &span.was);
        if let (Some(Span { content: Content::Text(last), .. }), Some(text)) =
            (self.spans.last_mut().filter(alike), span.text())
        {
            last.push_str(text);
            return self.spend_text(text.len());
        }
        self.spend(span.text().map_or(0, str::len))?;
        self.spans.push(span);
        Ok(())
    }

    fn symbol(&mut self, tag: &Tag) -> Option<Content> {
        /// What the font Symbol has in the places of A to Z and a to z.
        const GREEK: &str = "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ";
        let code = u32::from_str_radix(&tag.get("char")?, 16).ok()?;
        let found = match (tag.get("font").unwrap_or_default().as_str(), code & 0xff) {
            ("Symbol", place @ 0x41..=0x7a) => GREEK.chars().nth(place as usize - 0x41),
            ("Symbol" | "Wingdings" | "Webdings", _) => None,
            _ => char::from_u32(code).filter(|c| !c.is_control() && !('\u{e000}'..='\u{f8ff}').contains(c)),
        };
        if found.is_none() {
            self.leave_out("Signs from a symbol font were left out.");
        }
        found.map(|sign| Content::Text(sign.into()))
    }

    fn formula(&mut self, xml: &mut Xml, tag: &Tag, around: &Around, display: bool) -> Result<()> {
        let (mut inside, mut around) = (Tracked::default(), around.clone());
        let (mut runs, mut inserted_runs) = (0, 0);
        while let Some(part) = xml.descendant(tag)? {
            track(&mut inside, &part);
            runs += usize::from(part.name() == "r");
            inserted_runs += usize::from(part.name() == "ins");
            self.mark(&part)?;
        }
        let source = xml.source_of(tag);
        // Its LaTeX is a small part of that.
        self.spend(source.len() / 16)?;
        let latex = math::to_latex(source);
        // Word tracks the runs of a formula, not the formula.
        if inserted_runs >= runs && inside.deleted.is_none() {
            around.tracked.inserted = inside.inserted.take().or(around.tracked.inserted);
        }
        if inside != Tracked::default() {
            self.lose("Tracked changes inside a formula were accepted.");
        }
        if latex.trim().is_empty() {
            return Ok(());
        }
        let mut properties = RunProperties::default();
        properties.was = inside.inserted.or(inside.deleted).map(|change| Box::new((change, RunProperties::default())));
        self.push(Content::Formula(Formula { latex, display }), &around, &properties)
    }

    /// The picture in a drawing, if it is one. Its text boxes are read as paragraphs.
    fn drawing(&mut self, xml: &mut Xml, drawing: &Tag, around: &Around) -> Result<Option<Content>> {
        let (mut picture, mut has_text) = (Picture::default(), false);
        while let Some(tag) = xml.descendant(drawing)? {
            match tag.name() {
                "docPr" => picture.alt = tag.get("descr").or_else(|| tag.get("title")).unwrap_or_default(),
                "shape" => picture.alt = tag.get("alt").unwrap_or(picture.alt),
                "extent" => picture.width = tag.number("cx").and_then(|cx| u32::try_from(cx / EMU_PER_PIXEL).ok()),
                "blip" | "imagedata" if picture.address.is_empty() => {
                    let id = ["embed", "link", "id"].into_iter().find_map(|name| tag.get(name));
                    if let Some(target) = id.and_then(|id| self.relationships.0.get(&id)) {
                        picture.address = target.target.to_string();
                        picture.bytes = if target.is_external { None } else { self.package.picture(&target.target)? };
                    }
                }
                "blip" => self.lose("Of a group of pictures, only the first was kept."),
                "OLEObject" => self.lose("An embedded object was kept only as its picture, if it had one."),
                "txbxContent" => {
                    let outer = (take(&mut self.spans), take(&mut self.fields), take(&mut self.carried));
                    self.blocks(xml, &tag, around.cell)?;
                    let marks = take(&mut self.spans);
                    (self.spans, self.fields, self.carried) = outer;
                    self.spans.extend(marks);
                    self.lose("Text boxes became ordinary paragraphs.");
                    has_text = true;
                }
                _ => {}
            }
        }
        if picture.address.is_empty() {
            if !has_text {
                self.leave_out("Shapes, charts or diagrams were left out.");
            }
            return Ok(None);
        }
        picture.alt = on_one_line(picture.alt);
        self.spend(picture.alt.len() + picture.address.len())?;
        Ok(Some(Content::Picture(Box::new(picture))))
    }
}

/// Word shows a line break in a run's text as a space.
fn on_one_line(text: String) -> String {
    let is_odd = |c: char| c < ' ' && c != '\t';
    if text.contains(is_odd) { text.replace(is_odd, " ") } else { text }
}
