//! Lengths of common prefixes and suffixes.

/// Slices of this size are compared by `memcmp`, which is much faster than a loop over bytes.
const CHUNK: usize = 128;

pub fn common_prefix_bytes(a: &[u8], b: &[u8]) -> usize {
    let whole = CHUNK * common_items(a.chunks_exact(CHUNK), b.chunks_exact(CHUNK));
    whole + common_items(&a[whole..], &b[whole..])
}

pub fn common_suffix_bytes(a: &[u8], b: &[u8]) -> usize {
    let whole = CHUNK * common_items(a.rchunks_exact(CHUNK), b.rchunks_exact(CHUNK));
    whole + common_items(a[..a.len() - whole].iter().rev(), b[..b.len() - whole].iter().rev())
}

pub fn common_prefix(a: &str, b: &str) -> usize {
    a.floor_char_boundary(common_prefix_bytes(a.as_bytes(), b.as_bytes()))
}

pub fn common_suffix(a: &str, b: &str) -> usize {
    a.len() - a.ceil_char_boundary(a.len() - common_suffix_bytes(a.as_bytes(), b.as_bytes()))
}

/// The number of leading items that are equal.
pub fn common_items<T: PartialEq>(a: impl IntoIterator<Item = T>, b: impl IntoIterator<Item = T>) -> usize {
    a.into_iter().zip(b).take_while(|(a, b)| a == b).count()
}
