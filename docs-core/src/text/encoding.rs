//! A file's bytes as text, and back.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// How many bytes a guess looks at, from the first that is not ASCII. The detector is slow, and sure long before.
const SAMPLE: usize = 16 * 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    /// With a byte order mark.
    Utf16Le,
    /// With a byte order mark.
    Utf16Be,
    /// A guess, which is good enough to show the file but not to write it.
    Other(&'static str),
}

impl Encoding {
    /// The lower-case label, such as `utf-16le` or `windows-1252`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Utf8 => "utf-8",
            Self::Utf16Le => "utf-16le",
            Self::Utf16Be => "utf-16be",
            Self::Other(name) => name,
        }
    }

    pub fn writable(self) -> bool {
        !matches!(self, Self::Other(_))
    }
}

/// Reads any bytes. A byte order mark stays in the text as U+FEFF, and no byte becomes U+FFFD: one that fits no
/// character is shown as in Windows-1252.
pub fn decode(bytes: &[u8]) -> (Cow<'_, str>, Encoding) {
    if let Some((text, encoding)) = decode_wide(bytes) {
        return (text.into(), encoding);
    }
    if let Ok(text) = str::from_utf8(bytes) {
        return (text.into(), Encoding::Utf8);
    }
    if is_damaged_utf8(bytes) {
        let parts = bytes.utf8_chunks().flat_map(|chunk| [chunk.valid().into(), western(chunk.invalid())]);
        return (parts.collect::<String>().into(), Encoding::Other("damaged utf-8"));
    }
    let start = encoding_rs::Encoding::ascii_valid_up_to(bytes);
    let end = bytes.len().min(start + SAMPLE);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    let guess = detector.guess(None, Utf8Detection::Deny);
    match guess.decode_without_bom_handling_and_without_replacement(bytes) {
        Some(text) => (text, Encoding::Other(label(guess.name()))),
        None => (western(bytes), Encoding::Other("windows-1252")),
    }
}

/// The bytes that [`decode`] reads as `text`; `None` for an encoding that is not writable.
pub fn encode(text: &str, encoding: Encoding) -> Option<Cow<'_, [u8]>> {
    let order = match encoding {
        Encoding::Utf8 => return Some(text.as_bytes().into()),
        Encoding::Utf16Le => u16::to_le_bytes,
        Encoding::Utf16Be => u16::to_be_bytes,
        Encoding::Other(_) => return None,
    };
    // Without its mark the file would not be known as UTF-16 again.
    let mark = (!text.starts_with('\u{FEFF}')).then_some(0xFEFF);
    Some(mark.into_iter().chain(text.encode_utf16()).flat_map(order).collect())
}

/// Windows-1252 has a character for every byte.
fn western(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0
}

/// Other encodings seldom form valid sequences by chance, so mostly valid ones mean UTF-8 with a few stray bytes.
fn is_damaged_utf8(bytes: &[u8]) -> bool {
    let (mut valid, mut stray) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        valid += chunk.valid().bytes().filter(|&byte| byte >= 0xC0).count();
        stray += usize::from(!chunk.invalid().is_empty());
    }
    bytes.starts_with(b"\xEF\xBB\xBF") || valid >= 3 * stray
}

/// encoding_rs writes some of its names with capitals.
fn label(name: &'static str) -> &'static str {
    const LOWER_CASE: [&str; 15] = [
        "big5",
        "euc-jp",
        "euc-kr",
        "gbk",
        "ibm866",
        "iso-8859-2",
        "iso-8859-4",
        "iso-8859-5",
        "iso-8859-6",
        "iso-8859-7",
        "iso-8859-8",
        "iso-8859-13",
        "koi8-r",
        "koi8-u",
        "shift_jis",
    ];
    LOWER_CASE.into_iter().find(|label| label.eq_ignore_ascii_case(name)).unwrap_or(name)
}

/// UTF-32 and UTF-16, known by a mark or, for UTF-16, by zeros in every second byte.
fn decode_wide(bytes: &[u8]) -> Option<(String, Encoding)> {
    let utf32 = |order: fn([u8; 4]) -> u32, name| {
        let (quads, rest) = bytes.as_chunks();
        let text: String = quads.iter().map(|&quad| char::from_u32(order(quad))).collect::<Option<_>>()?;
        rest.is_empty().then_some((text, Encoding::Other(name)))
    };
    let (encoding, marked) = match bytes {
        [0xFF, 0xFE, 0, 0, ..] if let Some(read) = utf32(u32::from_le_bytes, "utf-32le") => return Some(read),
        [0, 0, 0xFE, 0xFF, ..] => return utf32(u32::from_be_bytes, "utf-32be"),
        [0xFF, 0xFE, ..] => (Encoding::Utf16Le, true),
        [0xFE, 0xFF, ..] => (Encoding::Utf16Be, true),
        _ => (unmarked_order(bytes)?, false),
    };
    let order = if encoding == Encoding::Utf16Le { u16::from_le_bytes } else { u16::from_be_bytes };
    let (pairs, rest) = bytes.as_chunks();
    let mut sound = marked && rest.is_empty();
    let mut text = String::with_capacity(bytes.len());
    for read in char::decode_utf16(pairs.iter().map(|&pair| order(pair))) {
        match read {
            Ok(c) => text.push(c),
            Err(half) => {
                sound = false;
                text.push_str(&western(&half.unpaired_surrogate().to_be_bytes()));
            }
        }
    }
    text.push_str(&western(rest));
    Some((text, if sound { encoding } else { Encoding::Other(encoding.name()) }))
}

fn unmarked_order(bytes: &[u8]) -> Option<Encoding> {
    let sample = &bytes[..bytes.len().min(SAMPLE)];
    let (mut even, mut odd) = (0, 0);
    for at in memchr::memchr_iter(0, sample) {
        *(if at % 2 == 0 { &mut even } else { &mut odd }) += 1;
    }
    // Spaces and line breaks give even Cyrillic or Chinese text its zeros; a stray zero in UTF-8 is not enough.
    let shows = |high: usize, low: usize| high >= 2 && high > 4 * low && high * 32 >= sample.len();
    // Each line break of UTF-16 has a zero beside it, which those of UTF-8 with stray zeros lack.
    let breaks = memchr::memchr_iter(b'\n', sample).filter(|at| at % 2 == usize::from(even > odd));
    let (wide, narrow): (Vec<_>, Vec<_>) = breaks.take(100).partition(|&at| sample.get(at ^ 1) == Some(&0));
    if even + odd > 0 && narrow.len() >= wide.len().max(1) && str::from_utf8(bytes).is_ok() {
        return None;
    }
    (shows(odd, even).then_some(Encoding::Utf16Le)).or(shows(even, odd).then_some(Encoding::Utf16Be))
}
