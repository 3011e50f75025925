//! git's deltas: a text as pieces copied from a base, and new bytes between them.

use super::OBJECT_MAX_BYTES;
use crate::strings::{common_prefix_bytes, common_suffix_bytes};

/// The shortest stretch worth a copy, and the step at which the base is indexed.
const BLOCK: usize = 16;
const INSERT_MAX: usize = 0x7f;
/// The longest copy that every git reads; it is written as a length of zero.
const COPY_MAX: usize = 0x10000;
const COPY: u8 = 0x80;

/// The delta that makes `after` of `before`, unless it would be over half the size of `after`.
///
/// Takes time in proportion to the two lengths, whatever they hold.
pub(super) fn between(before: &[u8], after: &[u8]) -> Option<Vec<u8>> {
    // A small tree is worth a delta even so: its ids do not compress.
    let budget = after.len() / 2 + 16;
    let start = common_prefix_bytes(before, after);
    let end = common_suffix_bytes(&before[start..], &after[start..]);
    let (old, new) = (&before[start..before.len() - end], &after[start..after.len() - end]);

    let mut delta = Vec::new();
    write_size(&mut delta, before.len());
    write_size(&mut delta, after.len());
    write_copy(&mut delta, 0, start);

    let blocks = Blocks::of(old);
    let (mut written, mut at) = (0, 0);
    while let Some(block) = new[at..].first_chunk() {
        if delta.len() + (at - written) > budget {
            return None;
        }
        let Some(found) = blocks.find(block) else {
            at += 1;
            continue;
        };
        let back = common_suffix_bytes(&old[..found], &new[written..at]);
        let length = common_prefix_bytes(&old[found..], &new[at..]);
        write_insert(&mut delta, &new[written..at - back]);
        write_copy(&mut delta, start + found - back, back + length);
        at += length;
        written = at;
    }
    write_insert(&mut delta, &new[written..]);
    write_copy(&mut delta, before.len() - end, end);
    (delta.len() <= budget && delta.len() < after.len()).then_some(delta)
}

/// What `delta` makes of `base`; `None` if it is no delta for that base.
pub(super) fn apply(base: &[u8], mut delta: &[u8]) -> Option<Vec<u8>> {
    let (base_size, size) = (read_size(&mut delta)?, read_size(&mut delta)?);
    if base_size != base.len() || size > OBJECT_MAX_BYTES {
        return None;
    }
    let mut result = Vec::with_capacity(size);
    while let Some(&command) = delta.split_off_first() {
        let piece = match command {
            0 => return None,
            1..COPY => delta.split_off(..usize::from(command))?,
            _ => {
                let mut fields = [0; 8];
                for (bit, field) in fields[..7].iter_mut().enumerate() {
                    if command & (1 << bit) != 0 {
                        *field = *delta.split_off_first()?;
                    }
                }
                let fields = u64::from_le_bytes(fields);
                let (offset, length) = (fields as u32 as usize, (fields >> 32) as usize);
                base.get(offset..)?.get(..if length == 0 { COPY_MAX } else { length })?
            }
        };
        if piece.len() > size - result.len() {
            return None;
        }
        result.extend_from_slice(piece);
    }
    (result.len() == size).then_some(result)
}

/// Where each block of a text is. Of blocks with one hash only the first is kept.
struct Blocks<'a> {
    blocks: &'a [[u8; BLOCK]],
    slots: Vec<u32>,
}

impl<'a> Blocks<'a> {
    fn of(text: &'a [u8]) -> Self {
        let blocks = text.as_chunks().0;
        let mut table = Self { blocks, slots: vec![u32::MAX; (blocks.len() * 2).next_power_of_two()] };
        for (number, block) in blocks.iter().enumerate().rev() {
            let slot = table.slot(block);
            table.slots[slot] = number as u32;
        }
        table
    }

    fn slot(&self, block: &[u8; BLOCK]) -> usize {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let both = u128::from_le_bytes(*block);
        let hash =
            ((both as u64).wrapping_mul(GOLDEN_RATIO).rotate_left(31) ^ (both >> 64) as u64).wrapping_mul(GOLDEN_RATIO);
        (hash >> 32) as usize & (self.slots.len() - 1)
    }

    fn find(&self, block: &[u8; BLOCK]) -> Option<usize> {
        let number = self.slots[self.slot(block)] as usize;
        (self.blocks.get(number)? == block).then_some(number * BLOCK)
    }
}

fn write_size(delta: &mut Vec<u8>, mut size: usize) {
    while size >= 0x80 {
        delta.push(size as u8 | 0x80);
        size >>= 7;
    }
    delta.push(size as u8);
}

fn read_size(delta: &mut &[u8]) -> Option<usize> {
    let mut size = 0;
    for shift in [0, 7, 14, 21] {
        let byte = *delta.split_off_first()?;
        size |= usize::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Some(size);
        }
    }
    None
}

fn write_insert(delta: &mut Vec<u8>, bytes: &[u8]) {
    for piece in bytes.chunks(INSERT_MAX) {
        delta.push(piece.len() as u8);
        delta.extend_from_slice(piece);
    }
}

/// The command's low bits say which of four offset bytes and three length bytes follow; the rest are zero.
fn write_copy(delta: &mut Vec<u8>, offset: usize, length: usize) {
    for done in (0..length).step_by(COPY_MAX) {
        let fields = (offset + done) as u64 | (((length - done).min(COPY_MAX) % COPY_MAX) as u64) << 32;
        let command = delta.len();
        delta.push(COPY);
        for (bit, field) in fields.to_le_bytes().into_iter().enumerate().filter(|(_, field)| *field != 0) {
            delta[command] |= 1 << bit;
            delta.push(field);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fastrand::Rng;

    fn text(random: &mut Rng, length: usize) -> Vec<u8> {
        let letters = [1, 2, 255][random.usize(..3)];
        (0..length).map(|_| random.u8(..letters)).collect()
    }

    fn edited(random: &mut Rng, before: &[u8]) -> Vec<u8> {
        let mut after = before.to_vec();
        for _ in 0..random.usize(..5) {
            let start = random.usize(..=after.len());
            let end = after.len().min(start + random.usize(..300));
            let length = random.usize(..300);
            let moved = &before[random.usize(..=before.len())..];
            let piece = if random.bool() { text(random, length) } else { moved[..length.min(moved.len())].to_vec() };
            after.splice(start..end, piece);
        }
        after
    }

    #[test]
    fn applying_a_delta_gives_the_text_it_was_made_for() {
        let mut random = Rng::with_seed(3);
        let mut made = 0;
        for round in 0..1500 {
            let length = if round % 100 == 0 { 2 * COPY_MAX + round / 100 } else { random.usize(..3000) };
            let before = text(&mut random, length);
            let after = edited(&mut random, &before);
            if let Some(delta) = between(&before, &after) {
                assert_eq!(apply(&before, &delta), Some(after), "round {round}");
                made += 1;
            }
        }
        assert!(made > 1000, "only {made} deltas were made");
    }

    #[test]
    fn edits_at_both_ends_cost_only_their_own_bytes() {
        let mut random = Rng::with_seed(4);
        let before: Vec<u8> = (0..100_000).map(|_| random.u8(..)).collect();
        let after = [b"first".as_slice(), &before[50_000..], &before[..50_000], b"last"].concat();
        assert!(between(&before, &after).unwrap().len() < 40);
    }

    #[test]
    fn a_damaged_delta_is_refused_or_gives_the_size_it_states() {
        let mut random = Rng::with_seed(5);
        for _ in 0..5000 {
            let before = text(&mut random, 600);
            let Some(mut delta) = between(&before, &edited(&mut random, &before)) else { continue };
            let at = random.usize(..delta.len());
            delta[at] = random.u8(..);
            delta.truncate(if random.bool() { random.usize(..delta.len()) } else { delta.len() });
            if let Some(result) = apply(&before, &delta) {
                let mut sizes = delta.as_slice();
                assert_eq!([read_size(&mut sizes), read_size(&mut sizes)], [Some(600), Some(result.len())]);
            }
        }
    }
}
