//! Pictures.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use regex::bytes::Regex;

use super::Writer;
use crate::word::model::Picture;
use crate::word::pictures::bitmap_extension;
use crate::word::xml_text::Escaped;

const EMU_PER_PIXEL: f64 = 9525.0;
const EMU_PER_TWIP: f64 = 635.0;
/// A little less than the page holds, so that a heading still fits above.
const TALLEST_TWIPS: f64 = 12_600.0;

/// The files of the pictures, each once.
#[derive(Default)]
pub struct Media {
    /// By the address of their bytes.
    indexes: HashMap<*const u8, usize>,
    files: Vec<(String, Arc<[u8]>)>,
}

impl Media {
    /// Each with its path from `word`.
    pub fn files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.files.iter().map(|(name, bytes)| (name.as_str(), &**bytes))
    }

    fn add(&mut self, bytes: &Arc<[u8]>, extension: &str) -> &str {
        let index = *self.indexes.entry(bytes.as_ptr()).or_insert_with(|| {
            self.files.push((format!("media/image{}.{extension}", self.files.len() + 1), bytes.clone()));
            self.files.len() - 1
        });
        &self.files[index].0
    }
}

/// The file's extension, and its width and height in pixels.
fn measure(bytes: &[u8]) -> Option<(&'static str, f64, f64)> {
    let Some(extension) = bitmap_extension(bytes) else {
        return measure_svg(bytes).map(|(width, height)| ("svg", width, height));
    };
    imagesize::blob_size(bytes).ok().map(|size| (extension, size.width as f64, size.height as f64))
}

fn measure_svg(bytes: &[u8]) -> Option<(f64, f64)> {
    static ROOT: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"<svg\s[^>]*>").expect("it is constant"));
    let root = String::from_utf8_lossy(ROOT.find(bytes)?.as_bytes()).replace('\'', "\"").replace(['\n', '\t'], " ");
    let numbers = |name: &str| {
        let value = root.split_once(&format!(" {name}=\""))?.1.split('"').next()?;
        let words = value.split([' ', ',']).filter(|word| !word.is_empty());
        words.map(|word| word.trim_end_matches(['p', 'x', 't']).parse().ok()).collect::<Option<Vec<f64>>>()
    };
    let given = numbers("width").zip(numbers("height")).map(|(width, height)| [width, height].concat());
    match given.or_else(|| numbers("viewBox")).as_deref() {
        Some(&[.., width, height]) => Some((width, height)),
        _ => Some((300.0, 150.0)),
    }
}

/// The `w:drawing` for a picture that Word can show, at most `room` twentieths of a point wide.
pub fn drawing(writer: &mut Writer, picture: &Picture, room: usize) -> Option<String> {
    let bytes = picture.bytes.as_ref()?;
    let (extension, width, height) = measure(bytes).filter(|it| it.1.is_normal() && it.2.is_normal())?;
    let wanted = picture.width.map_or(1.0, |wanted| f64::from(wanted) / width) * EMU_PER_PIXEL;
    let scale = wanted.min(room as f64 * EMU_PER_TWIP / width).min(TALLEST_TWIPS * EMU_PER_TWIP / height);
    let size = format!(r#"cx="{}" cy="{}""#, ((width * scale) as u64).max(1), ((height * scale) as u64).max(1));
    let relation = writer.relations.id("image", writer.media.add(bytes, extension));
    let vector = match extension {
        "svg" => format!(
            r#"<a:extLst><a:ext uri="{{96DAC541-7B7A-43D3-8B79-37D633B846F1}}"><asvg:svgBlip xmlns:asvg="http://schemas.microsoft.com/office/drawing/2016/SVG/main" r:embed="{relation}"/></a:ext></a:extLst>"#
        ),
        _ => String::new(),
    };
    Some(format!(
        concat!(
            r#"<w:drawing><wp:inline distT="0" distB="0" distL="0" distR="0"><wp:extent {size}/>"#,
            r#"<wp:docPr id="{id}" name="Picture {id}" descr="{alt}"/>"#,
            r#"<wp:cNvGraphicFramePr><a:graphicFrameLocks noChangeAspect="1"/></wp:cNvGraphicFramePr><a:graphic>"#,
            r#"<a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/picture"><pic:pic>"#,
            r#"<pic:nvPicPr><pic:cNvPr id="{id}" name="Picture {id}"/><pic:cNvPicPr/></pic:nvPicPr>"#,
            r#"<pic:blipFill><a:blip r:embed="{relation}">{vector}</a:blip><a:stretch><a:fillRect/></a:stretch></pic:blipFill>"#,
            r#"<pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext {size}/></a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom>"#,
            "</pic:spPr></pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing>"
        ),
        size = size,
        id = writer.next_id(),
        alt = Escaped(&picture.alt),
        relation = relation,
        vector = vector,
    ))
}

/// What stands for a picture that is not in the file.
pub fn placeholder(picture: &Picture) -> String {
    let address = picture.address.split(['?', '#', ';']).next().unwrap_or_default().trim_matches(['[', ']']);
    let name = address.rsplit('/').find(|part| !part.is_empty()).unwrap_or("picture");
    let words = if picture.alt.trim().is_empty() { name } else { picture.alt.trim() };
    // The reader finds the end by counting brackets.
    let open = words.chars().try_fold(0usize, |open, c| (open + usize::from(c == '[')).checked_sub((c == ']').into()));
    if open == Some(0) { format!("[{words}]") } else { format!("[{}]", words.replace('[', "(").replace(']', ")")) }
}
