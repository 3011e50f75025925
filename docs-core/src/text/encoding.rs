//! A file's bytes as text, and back.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// How many bytes the detector is given, from the first that is not ASCII. It is slow, and needs far fewer.
const SAMPLE_BYTES: usize = 16 * 1024;

/// How a file's bytes were read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// With or without a byte order mark.
    Utf8,
    /// With a byte order mark.
    Utf16Le,
    /// With a byte order mark.
    Utf16Be,
    /// A guess, which is good enough to show the file but not to write it.
    Other(&'static str),
}

impl Encoding {
    /// Its label in the Encoding Standard, such as `utf-16le` or `windows-1252`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Utf8 => "utf-8",
            Self::Utf16Le => "utf-16le",
            Self::Utf16Be => "utf-16be",
            Self::Other(name) => name,
        }
    }

    /// Whether [`encode`] can write it.
    pub fn writable(self) -> bool {
        !matches!(self, Self::Other(_))
    }
}

/// Reads any bytes: as their byte order mark says (it stays in the text as U+FEFF), as UTF-8, or as chardetng guesses.
/// No byte becomes U+FFFD: what is malformed in all of these is read as Windows-1252, which maps every byte.
pub fn decode(bytes: &[u8]) -> (Cow<'_, str>, Encoding) {
    let read = |encoding: &'static encoding_rs::Encoding, known| {
        Some((encoding.decode_without_bom_handling_and_without_replacement(bytes)?, known))
    };
    let unicode = match encoding_rs::Encoding::for_bom(bytes) {
        Some((marked, _)) if marked == UTF_16LE => read(marked, Encoding::Utf16Le),
        Some((marked, _)) if marked == UTF_16BE => read(marked, Encoding::Utf16Be),
        _ => read(UTF_8, Encoding::Utf8),
    };
    let guessed = || {
        let end = bytes.len().min(encoding_rs::Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES);
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&bytes[..end], end == bytes.len());
        let guess = detector.guess(None, Utf8Detection::Deny);
        read(guess, Encoding::Other(guess.name()))
    };
    let bytewise = || (WINDOWS_1252.decode_without_bom_handling(bytes).0, Encoding::Other(WINDOWS_1252.name()));
    unicode.or_else(guessed).unwrap_or_else(bytewise)
}

/// The bytes that [`decode`] reads as `text`; `None` for an encoding that is not writable.
pub fn encode(text: &str, encoding: Encoding) -> Option<Cow<'_, [u8]>> {
    let order = match encoding {
        Encoding::Utf8 => return Some(text.as_bytes().into()),
        Encoding::Utf16Le => u16::to_le_bytes,
        Encoding::Utf16Be => u16::to_be_bytes,
        Encoding::Other(_) => return None,
    };
    // Without its mark the file would not be recognised as UTF-16 again.
    let mark = (!text.starts_with('\u{FEFF}')).then_some(0xFEFF);
    Some(mark.into_iter().chain(text.encode_utf16()).flat_map(order).collect())
}
