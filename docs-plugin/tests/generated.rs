//! The page's wire types and the references of routes and tools are made from the plugin, and may not go stale.

use docs_core::{Author, Comment, Kind, Scope, SkipReason, Skipped, Status, Undelivered, Verdict};
use docs_host_api::{Plugin, Tool};
use docs_plugin::{Documents, route_reference, wire::*};
use serde_json::Value;
use std::path::{Path, PathBuf};
use ts_rs::TS;

const BEGIN: &str = "<!-- generated -->\n";
const END: &str = "<!-- /generated -->\n";

fn in_repository(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(file)
}

fn assert_current(file: &str, wanted: &str) {
    if std::env::var_os("UPDATE_TYPES").is_some() {
        std::fs::write(in_repository(file), wanted).unwrap();
    }
    let found = std::fs::read_to_string(in_repository(file)).unwrap();
    assert!(found == wanted, "{file} is stale: run this test with UPDATE_TYPES=1");
}

fn assert_section_current(file: &str, section: &str) {
    let page = std::fs::read_to_string(in_repository(file)).unwrap();
    let (before, after) = (page.split_once(BEGIN).unwrap().0, page.split_once(END).unwrap().1);
    assert_current(file, &[before, BEGIN, "\n", section, "\n", END, after].concat());
}

macro_rules! declare {
    ($($name:ty),* $(,)?) => {
        [$(format!("{}export {}\n", <$name>::docs().unwrap_or_default(), <$name>::decl())),*].join("\n")
    };
}

#[test]
fn the_pages_wire_types_are_current() {
    #[rustfmt::skip]
    let types = declare![
        docs_core::DocumentId, docs_core::ThreadId, docs_core::CommentId, docs_core::RunId, Author, Scope, Kind,
        Doc, Listed, Opened, Warning, WarningCode, Created, Converted, Saved,
        ChatName, Skipped, SkipReason, FolderName, Folder, Problem, Folders, ChatDocuments, Gone, GoneDocuments,
        Progress, Include, Available, PathCount, Trashed, Trash, TrashStep,
        Rev, History, Revision,
        Comment, Ping, PingState, docs_core::AskOutcome, Undelivered, Suggestion, Verdict, docs_core::Via, Status, Thread, Agent, Agents, Askable, Threads, Removed,
        Resolved, ResolvedLinks, Link, Excerpt, Backlink, Links, Heading, Headings, Repairs, Moved, MovedDirectory,
        Run, docs_core::RunKind, RunDocument, Runs, InTheWay, Note, Focused, Rejected, docs_core::RejectionKind, Changed,
        FoundDocument, Found, docs_core::word::returned::Counts, docs_core::comments::Settled,
        Stretch, Place, Located, Hunk, Diff, docs_core::text::changes::Kind, InnerChange, Change, Changes, Reopened, Span, Authors, Hit, Hits, MergePart, Merged, Picture, Refusal, Reason,
    ];
    let head =
        "// Generated from docs-plugin by `UPDATE_TYPES=1 cargo test --release --workspace`. Offsets are UTF-16 units.";
    assert_current("web-client/src/api/wire.ts", &format!("{head}\n\n{types}"));
}

#[test]
fn the_reference_of_routes_is_current() {
    assert_section_current("docs/routes.md", &format!("| Route | What it does |\n| - | - |\n{}", route_reference()));
}

#[test]
fn the_reference_of_tools_is_current() {
    assert_section_current(
        "docs/tools.md",
        &Documents::manifest().tools.iter().map(tool).collect::<Vec<_>>().join("\n"),
    );
}

fn tool(tool: &Tool) -> String {
    let guidelines: String = tool.prompt_guidelines.iter().map(|line| format!("> {line}\n\n")).collect();
    let table = format!("| Parameter | Type | Meaning |\n| - | - | - |\n{}", parameters(&tool.parameters, ""));
    format!("### `{}`\n\n{}\n\n{guidelines}{table}", tool.name, tool.description)
}

fn parameters(schema: &Value, within: &str) -> String {
    let Some(properties) = schema["properties"].as_object() else { return String::new() };
    let rows = properties.iter().map(|(name, property)| {
        let required = schema["required"].as_array().is_some_and(|names| names.iter().any(|it| it == name));
        let kind = match property["enum"].as_array() {
            Some(choices) => {
                choices.iter().map(|it| format!("`{}`", it.as_str().unwrap())).collect::<Vec<_>>().join(", ")
            }
            None => property["type"].as_str().unwrap().to_owned(),
        };
        let (required, meaning) =
            (if required { ", required" } else { "" }, property["description"].as_str().unwrap_or(""));
        format!(
            "| `{within}{name}` | {kind}{required} | {meaning} |\n{}",
            parameters(&property["items"], &format!("{name}[]."))
        )
    });
    rows.collect()
}
