//! An address taken apart, and its escapes.

use crate::markdown::{Link, LinkForm};
use percent_encoding::{percent_decode_str, percent_encode_byte};

/// An address that names no other site, as it is written.
#[derive(Clone, Copy, Debug)]
pub struct Address<'a> {
    /// What stands before any `?query` and `#fragment`. Empty in a link within one document.
    pub path: &'a str,
    /// What follows the `#`.
    pub fragment: Option<&'a str>,
    /// How it is written.
    pub form: LinkForm,
}

impl<'a> Address<'a> {
    /// That of a link in `text`.
    pub fn of(text: &'a str, link: &Link) -> Option<Self> {
        Self::parse(&text[link.address.clone()], link.form)
    }

    /// `None` if it is empty, or has a scheme or a host.
    pub fn parse(written: &'a str, form: LinkForm) -> Option<Self> {
        let is_wiki = form == LinkForm::Wiki;
        let has_scheme = written.split_once(':').is_some_and(|(scheme, rest)| {
            scheme.starts_with(|c: char| c.is_ascii_alphabetic())
                && scheme.chars().all(|c| c.is_ascii_alphanumeric() || "+.-".contains(c))
                && (!is_wiki || rest.starts_with("//"))
        });
        // The `#` of `&#38;` starts no fragment.
        let mut hashes = written.match_indices('#').map(|(at, _)| at);
        let hash = hashes.find(|at| is_wiki || !written[..*at].ends_with('&') || entity(&written[at - 1..]).is_none());
        let (path, fragment) = hash.map_or((written, None), |at| (&written[..at], Some(&written[at + 1..])));
        let path = if is_wiki { path.trim_end() } else { path.split('?').next()? };
        (!has_scheme && !written.is_empty() && !written.starts_with("//")).then_some(Self { path, fragment, form })
    }

    /// A part of it without its escapes.
    pub fn decode(&self, part: &str) -> String {
        if self.form == LinkForm::Wiki || !part.contains(['\\', '&', '%']) {
            return part.to_owned();
        }
        let (mut plain, mut rest) = (String::new(), part);
        while let Some(first) = rest.chars().next() {
            let escaped = rest.strip_prefix('\\').and_then(|rest| rest.chars().next());
            let escaped = escaped.filter(|c| c.is_ascii_punctuation() && self.form != LinkForm::Html);
            let (c, length) = escaped.map(|c| (c, 2)).or_else(|| entity(rest)).unwrap_or((first, first.len_utf8()));
            plain.push(c);
            rest = &rest[length..];
        }
        percent_decode_str(&plain).decode_utf8().map_or_else(|_| plain.clone(), Into::into)
    }

    /// A file's name or a fragment, escaped in this address's style. Quotes and bars could end an attribute or a cell.
    pub fn encode(&self, name: &str) -> String {
        if self.form == LinkForm::Wiki {
            return name.to_owned();
        }
        let written = [self.path, self.fragment.unwrap_or("")].concat();
        let encodes_letters = written.is_ascii() && !self.decode(&written).is_ascii();
        let keeps_spaces = self.form == LinkForm::Angled && !written.contains("%20");
        let mut encoded = String::new();
        for c in name.chars() {
            let is_escaped = match c {
                ' ' => !keeps_spaces,
                '(' | ')' => self.form == LinkForm::Bare,
                '\'' | '=' => self.form == LinkForm::Html,
                '&' => name.contains(';'),
                _ => "%#?:<>\"\\|`$".contains(c) || c.is_whitespace() || (encodes_letters && !c.is_ascii()),
            };
            match is_escaped {
                true => encoded.extend(c.encode_utf8(&mut [0; 4]).bytes().map(percent_encode_byte)),
                false => encoded.push(c),
            }
        }
        encoded
    }
}

/// The character reference that `text` starts with, and its length. Of the named ones, XML's are known.
fn entity(text: &str) -> Option<(char, usize)> {
    let rest = text.strip_prefix('&')?;
    let name = &rest[..rest.bytes().take(10).position(|byte| byte == b';')?];
    let c = match name {
        "amp" => '&',
        "lt" => '<',
        "gt" => '>',
        "quot" => '"',
        "apos" => '\'',
        _ => {
            let digits = name.strip_prefix('#')?;
            let code =
                digits.strip_prefix(['x', 'X']).map_or_else(|| digits.parse(), |hex| u32::from_str_radix(hex, 16));
            char::from_u32(code.ok()?)?
        }
    };
    Some((c, name.len() + 2))
}
