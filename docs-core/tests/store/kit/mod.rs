//! What the store's tests share.

pub mod disk;
pub mod files;
pub mod git;
pub mod journal;
pub mod model;

use std::{fs, path::Path, path::PathBuf, process::Command};
use tempfile::TempDir;

/// Unpacks a store from `fixtures/stores`, giving `folder/` and `store/`.
pub fn sample(name: &str) -> TempDir {
    let dir = TempDir::new().unwrap();
    let archive = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../fixtures/stores/{name}.tar.gz"));
    let mut tar = Command::new("tar");
    assert!(tar.arg("--no-same-owner").arg("-xzf").arg(archive).arg("-C").arg(dir.path()).status().unwrap().success());
    dir
}

/// Every file below `folder`, sorted.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect();
    files.sort();
    files
}

/// Cuts a file down to `length` bytes, even one that git made read-only.
pub fn cut(file: &Path, length: usize) {
    let bytes = fs::read(file).unwrap();
    fs::remove_file(file).unwrap();
    fs::write(file, &bytes[..length]).unwrap();
}

/// Made-up sentences, which compress about as well as real ones.
pub fn prose(random: &mut fastrand::Rng, bytes: usize) -> String {
    let syllables =
        ["ta", "re", "mon", "is", "ul", "ke", "stra", "o", "ve", "lin", "da", "por", "e", "ich", "us", "ny"];
    let mut text = String::new();
    while text.len() < bytes {
        for _ in 0..random.usize(1..4) {
            text += syllables[random.usize(..syllables.len())];
        }
        text += [" ", ".\n"][usize::from(random.u8(..12) == 0)];
    }
    text + "\n"
}
