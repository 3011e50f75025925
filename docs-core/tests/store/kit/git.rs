//! The `git` program, cut off from the developer's configuration.

use std::{
    io::Write,
    path::Path,
    process::{Command, Output, Stdio},
};

fn run(git_dir: &Path, arguments: &[&str], input: &[u8]) -> Output {
    let mut child = Command::new("git")
        .arg("--git-dir")
        .arg(git_dir)
        .args(["-c", "user.name=Pithagoras Docs", "-c", "user.email=docs@pithagoras.invalid"])
        .args(arguments)
        .envs([("GIT_CONFIG_GLOBAL", "/dev/null"), ("GIT_CONFIG_NOSYSTEM", "1")])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .expect("these tests need git");
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "git {arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    output
}

pub fn bytes(git_dir: &Path, arguments: &[&str]) -> Vec<u8> {
    run(git_dir, arguments, b"").stdout
}

pub fn text(git_dir: &Path, arguments: &[&str]) -> String {
    text_for(git_dir, arguments, b"")
}

fn text_for(git_dir: &Path, arguments: &[&str], input: &[u8]) -> String {
    String::from_utf8(run(git_dir, arguments, input).stdout).unwrap().trim_end().to_owned()
}

/// Fails on any error or warning of `git fsck --strict`.
pub fn fsck(git_dir: &Path) {
    let said = String::from_utf8(run(git_dir, &["fsck", "--strict", "--full", "--no-dangling"], b"").stderr).unwrap();
    assert!(said.lines().all(|line| line.starts_with("notice:")), "{said}");
}

/// Commits one file's text as loose objects, the way the original extension does.
pub fn commit(git_dir: &Path, name: &str, content: &[u8], message: &str) -> String {
    let parent = text(git_dir, &["for-each-ref", "--format=%(objectname)", "refs/heads/main"]);
    let blob = text_for(git_dir, &["hash-object", "-w", "--stdin"], content);
    text(git_dir, &["read-tree", if parent.is_empty() { "--empty" } else { &parent }]);
    text(git_dir, &["update-index", "--add", "--cacheinfo", "100644", &blob, name]);
    let tree = text(git_dir, &["write-tree"]);
    let parents: &[&str] = if parent.is_empty() { &[] } else { &["-p", &parent] };
    let commit = text_for(git_dir, &[&["commit-tree", &tree], parents].concat(), message.as_bytes());
    text(git_dir, &["update-ref", "refs/heads/main", &commit]);
    commit
}
