//! How far two sequences are alike.

/// Compared this many bytes at a time, equal text goes by at the speed of memory.
const CHUNK: usize = 128;

/// The length of what both start with.
pub(crate) fn start(a: &[u8], b: &[u8]) -> usize {
    let whole = CHUNK * agreeing(a.chunks_exact(CHUNK), b.chunks_exact(CHUNK));
    whole + agreeing(&a[whole..], &b[whole..])
}

/// The length of what both end with.
pub(crate) fn end(a: &[u8], b: &[u8]) -> usize {
    let whole = CHUNK * agreeing(a.rchunks_exact(CHUNK), b.rchunks_exact(CHUNK));
    whole + agreeing(a[..a.len() - whole].iter().rev(), b[..b.len() - whole].iter().rev())
}

/// How many items two sequences start with alike.
pub(crate) fn agreeing<T: PartialEq>(a: impl IntoIterator<Item = T>, b: impl IntoIterator<Item = T>) -> usize {
    a.into_iter().zip(b).take_while(|(a, b)| a == b).count()
}
