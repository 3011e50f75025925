//! The plugin's modules depend on each other one way only.

use std::path::Path;

/// Each module under `src`, with those that it may name. `lib.rs` puts them together.
const ALLOWED: &[(&str, &[&str])] = &[
    ("routes", &["service", "wire"]),
    ("tools", &["service", "wire"]),
    ("watch", &["service"]),
    ("wake", &["service"]),
    ("service", &["host", "wire"]),
    ("host", &[]),
    ("heap", &[]),
    ("wire", &[]),
];

/// The paths in a file that lead where its layer may not go. `file` is relative to `src`.
fn violations(file: &str, source: &str) -> Vec<String> {
    let layer = file.split(['/', '.']).next().unwrap();
    let Some((_, allowed)) = ALLOWED.iter().find(|(name, _)| *name == layer) else {
        return if layer == "lib" { Vec::new() } else { vec![format!("{file} is in no layer")] };
    };
    // So many `super::` reach the crate's root.
    let depth = file.split('/').count() - usize::from(file.ends_with("/mod.rs"));
    let mut found = Vec::new();
    for root in ["crate::".to_owned(), "super::".repeat(depth)] {
        for rest in source.split(&root).skip(1) {
            // `crate::{a, b}` and `crate::*` give an empty name, which no layer allows.
            let module = rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
            if module != layer && !allowed.contains(&module) {
                found.push(format!("{file} names {root}{module}"));
            }
        }
    }
    found
}

fn check(root: &Path, path: &Path) -> Vec<String> {
    if path.is_dir() {
        return path.read_dir().unwrap().flat_map(|entry| check(root, &entry.unwrap().path())).collect();
    }
    violations(path.strip_prefix(root).unwrap().to_str().unwrap(), &std::fs::read_to_string(path).unwrap())
}

#[test]
fn each_layer_names_only_the_one_below() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    assert_eq!(check(&source, &source), Vec::<String>::new());
}

#[test]
fn a_path_upwards_sideways_or_past_a_layer_is_found() {
    for (file, source) in [
        ("service/refusal.rs", "crate::tools::misses()"),
        ("wake/mod.rs", "use super::tools::Tools;"),
        ("routes/threads.rs", "use super::super::wake;"),
        ("routes/pictures.rs", "use crate::host::ChatFiles;"),
        ("host/files.rs", "use crate::{service, wire};"),
        ("wire.rs", "use crate::Documents;"),
        ("app.rs", ""),
    ] {
        assert_eq!(violations(file, source).len(), 1, "{file}: {source}");
    }
    assert!(violations("routes/threads.rs", "use super::request::Call; use crate::service::Failure;").is_empty());
}
