//! Wherever `git merge-file` merges cleanly we give the same text, or refuse because of repeated lines.

use std::path::Path;
use std::process::Command;

use docs_core::text::merge::{Merge, Part, merge};
use fastrand::Rng;

use crate::kit;

#[allow(clippy::disallowed_methods, reason = "writes to the test's own folder")]
fn git_merge(folder: &Path, base: &str, ours: &str, theirs: &str) -> Option<String> {
    for (name, text) in [("base", base), ("ours", ours), ("theirs", theirs)] {
        std::fs::write(folder.join(name), text).unwrap();
    }
    let mut git = Command::new("git");
    git.current_dir(folder).env("GIT_CONFIG_GLOBAL", "/dev/null").env("GIT_CONFIG_NOSYSTEM", "1");
    let output = git.args(["merge-file", "-p", "ours", "base", "theirs"]).output().expect("this test needs git");
    output.status.success().then(|| String::from_utf8(output.stdout).unwrap())
}

#[test]
fn agrees_with_git() {
    let folder = tempfile::tempdir().unwrap();
    let (mut same, mut refused, mut only_we, mut neither) = (0, 0, 0, 0);
    let mut different = Vec::new();
    for seed in kit::seeds(600) {
        let rng = &mut Rng::with_seed(seed);
        let base = kit::excerpt(rng, 3000);
        let [ours, theirs] = [(); 2].map(|()| kit::revise(rng, base, 3, |rng| kit::phrase(rng, 3)));
        let repeats = |part: &Part| match part {
            Part::Clash { base: was, ours, theirs } => {
                let is_repeated = |line: &str| base.lines().filter(|other| *other == line).count() > 1;
                [was, ours, theirs].iter().any(|text| text.lines().any(is_repeated))
            }
            Part::Settled(_) => true,
        };
        match (git_merge(folder.path(), base, &ours, &theirs), merge(base, &ours, &theirs)) {
            (Some(by_git), Merge::Clean(text)) if by_git == text => same += 1,
            (Some(_), Merge::Conflict(parts)) if parts.iter().all(repeats) => refused += 1,
            (Some(_), _) => different.push(seed),
            (None, Merge::Clean(_)) => only_we += 1,
            (None, Merge::Conflict(_)) => neither += 1,
        }
    }
    println!(
        "{same} the same, {refused} refused for repeated lines, {only_we} merged only by us, {neither} by neither"
    );
    assert_eq!(different, [0; 0], "the seeds on which we differ from git");
    assert!(same > kit::seeds(600).end / 2 && refused * 100 <= same);
}
