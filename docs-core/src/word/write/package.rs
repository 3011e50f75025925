//! The zip, its content types, relationships and properties.

use std::collections::{BTreeSet, HashMap};
use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::media::Media;
use crate::word::model::Origin;
use crate::word::origin;
use crate::word::xml_text::Escaped;

const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";
const SCHEMAS: &str = "http://schemas.openxmlformats.org";
const TYPES: &str = "application/vnd.openxmlformats-";
const NAMESPACES: &str = concat!(
    r#" xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main""#,
    r#" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships""#,
    r#" xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math""#,
    r#" xmlns:wp="http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing""#,
    r#" xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main""#,
    r#" xmlns:pic="http://schemas.openxmlformats.org/drawingml/2006/picture""#,
    r#" xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006""#,
    r#" xmlns:w14="http://schemas.microsoft.com/office/word/2010/wordml""#,
    r#" xmlns:w15="http://schemas.microsoft.com/office/word/2012/wordml" mc:Ignorable="w14 w15""#
);

/// What one part refers to.
#[derive(Default)]
pub struct Relations {
    xml: String,
    ids: HashMap<(&'static str, String), usize>,
}

impl Relations {
    /// The id for an `image` or a `hyperlink`.
    pub fn id(&mut self, kind: &'static str, target: &str) -> String {
        let next = self.ids.len() + 1;
        let number = *self.ids.entry((kind, target.to_owned())).or_insert(next);
        let id = format!("rId{number}");
        if number == next {
            self.add(&id, kind, target);
        }
        id
    }

    fn add(&mut self, id: &str, kind: &str, target: &str) {
        let mode = if kind == "hyperlink" { r#" TargetMode="External""# } else { "" };
        let kind = match kind {
            "commentsExtended" => format!("http://schemas.microsoft.com/office/2011/relationships/{kind}"),
            "core-properties" => format!("{SCHEMAS}/package/2006/relationships/metadata/{kind}"),
            _ => format!("{SCHEMAS}/officeDocument/2006/relationships/{kind}"),
        };
        put!(self.xml, r#"<Relationship Id="{id}" Type="{kind}" Target="{}"{mode}/>"#, Escaped(target));
    }

    fn part(&self) -> String {
        format!(r#"<Relationships xmlns="{SCHEMAS}/package/2006/relationships">{}</Relationships>"#, self.xml)
    }
}

#[derive(Default)]
pub struct Package {
    /// Each path with its XML.
    parts: Vec<(String, String)>,
    /// The names of those in `word`.
    names: Vec<String>,
}

impl Package {
    /// Its name is also that of its content type and of its relationship.
    pub fn add_word_part(&mut self, name: &str, root: &str, content: &str, relations: &Relations) {
        if !relations.xml.is_empty() {
            self.parts.push((format!("word/_rels/{name}.xml.rels"), relations.part()));
        }
        self.parts.push((format!("word/{name}.xml"), format!("<{root}{NAMESPACES}>{content}</{root}>")));
        self.names.push(name.to_owned());
    }

    /// Makes the main part refer to all that were added so far.
    pub fn relate_parts(&self, relations: &mut Relations) {
        self.names.iter().for_each(|name| relations.add(name, name, &format!("{name}.xml")));
    }

    pub fn finish(mut self, title: &str, origin: Option<&Origin>, media: &Media) -> Vec<u8> {
        let mut relations = Relations::default();
        relations.add("rId1", "officeDocument", "word/document.xml");
        relations.add("rId2", "core-properties", "docProps/core.xml");
        relations.add("rId3", "custom-properties", "docProps/custom.xml");
        let core = format!(
            r#"<cp:coreProperties xmlns:cp="{SCHEMAS}/package/2006/metadata/core-properties" xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>{}</dc:title></cp:coreProperties>"#,
            Escaped(title)
        );
        self.parts.push(("docProps/core.xml".into(), core));
        self.parts.push(("docProps/custom.xml".into(), custom_properties(origin)));
        // Programs that tell a file's kind by its first bytes look for these first.
        self.parts.sort_by_key(|(path, _)| path != "word/document.xml");
        let first =
            [("[Content_Types].xml".into(), self.content_types(media)), ("_rels/.rels".into(), relations.part())];
        zip(first.iter().chain(&self.parts), media).expect("writing to memory does not fail")
    }

    fn content_types(&self, media: &Media) -> String {
        let mut xml = format!(r#"<Types xmlns="{SCHEMAS}/package/2006/content-types">"#);
        put!(xml, r#"<Default Extension="rels" ContentType="{TYPES}package.relationships+xml"/>"#);
        xml.push_str(r#"<Default Extension="xml" ContentType="application/xml"/>"#);
        for extension in media.files().filter_map(|(name, _)| name.rsplit('.').next()).collect::<BTreeSet<_>>() {
            let subtype = if extension == "svg" { "svg+xml" } else { extension };
            put!(xml, r#"<Default Extension="{extension}" ContentType="image/{subtype}"/>"#);
        }
        let mut add =
            |path: &str, kind: &str| put!(xml, r#"<Override PartName="/{path}.xml" ContentType="{TYPES}{kind}+xml"/>"#);
        for name in &self.names {
            let kind = if name == "document" { "document.main" } else { name };
            add(&format!("word/{name}"), &format!("officedocument.wordprocessingml.{kind}"));
        }
        add("docProps/core", "package.core-properties");
        add("docProps/custom", "officedocument.custom-properties");
        xml + "</Types>"
    }
}

fn custom_properties(origin: Option<&Origin>) -> String {
    let office = format!("{SCHEMAS}/officeDocument/2006");
    let mut xml = format!(r#"<Properties xmlns="{office}/custom-properties" xmlns:vt="{office}/docPropsVTypes">"#);
    for ((name, value), id) in origin.map(origin::properties).unwrap_or_default().into_iter().zip(2..) {
        put!(xml, r#"<property fmtid="{{D5CDD505-2E9C-101B-9397-08002B2CF9AE}}" pid="{id}" name="{name}">"#);
        put!(xml, "<vt:lpwstr>{value}</vt:lpwstr></property>");
    }
    xml + "</Properties>"
}

fn zip<'a>(parts: impl Iterator<Item = &'a (String, String)>, media: &Media) -> zip::result::ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default();
    for (path, xml) in parts {
        zip.start_file(path, options.compression_method(CompressionMethod::Deflated).compression_level(Some(2)))?;
        zip.write_all(DECLARATION.as_bytes())?;
        zip.write_all(xml.as_bytes())?;
    }
    for (name, bytes) in media.files() {
        zip.start_file(format!("word/{name}"), options.compression_method(CompressionMethod::Stored))?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
