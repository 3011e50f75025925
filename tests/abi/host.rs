//! Loads the built libraries through abi_stable, with a host written in Rust.

use std::collections::BTreeMap;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use docs_host_api::abi::{Completion, HostSide, Message};
use docs_host_api::host::{Instance, Library, Portal, Typed};
use docs_host_api::*;
use serde_json::{Value, json};

/// `cargo test` leaves the plugin in `deps`, beside this test, and the test plugins in `examples`.
fn built(folder: &str, name: &str) -> PathBuf {
    let profile = std::env::current_exe().unwrap().ancestors().nth(2).unwrap().to_owned();
    profile.join(folder).join(format!("{DLL_PREFIX}{name}{DLL_SUFFIX}"))
}

fn start_in(data: &Path) -> Start {
    let data_dir = data.to_str().unwrap().into();
    Start { data_dir, executor: Executor::Host, poll_ms: 0, ping_ms: 0, wake_ms: 0, wake_limit_ms: 1000 }
}

fn probe(host: impl HostSide + 'static) -> Instance {
    Library::load(&built("examples", "probe")).unwrap().start(start_in(Path::new("/")), host).unwrap()
}

fn request(name: &str, body: &[u8]) -> Call {
    let (params, query) = (BTreeMap::new(), BTreeMap::new());
    Call::Route(Request { name: name.into(), params, query, stream: StreamId(1), body: body.into() })
}

fn json_of(answer: Answer) -> Value {
    match answer {
        Answer::Route(Response::Whole { status: 200, body, .. }) => serde_json::from_slice(&body).unwrap(),
        other => panic!("not a whole response with status 200: {other:?}"),
    }
}

/// A portal in which no chat has been started.
struct Empty;

impl Portal for Empty {
    fn serve(&self, batch: Batch) -> Vec<Outcome> {
        let serve = |call: HostCall| match call {
            HostCall::Chats => Served::Chats(Vec::new()),
            HostCall::Chat { .. } => Served::Chat(None),
            HostCall::Folders => Served::Paths(Vec::new()),
            HostCall::SandboxOn => Served::Flag(false),
            other => panic!("an empty portal cannot serve {other:?}"),
        };
        batch.calls.into_iter().map(serve).map(Ok).collect()
    }

    fn emit(&self, _emit: Emit) {}
}

#[tokio::test]
async fn documents_declares_itself_and_answers_a_rust_host() {
    let library = Library::load(&built("deps", "docs_plugin")).unwrap();
    let manifest = library.manifest().unwrap();
    assert_eq!(manifest.tools.len(), 9);
    assert!(manifest.page.is_some() && manifest.panel.is_some() && !manifest.cards.is_empty());
    assert!(manifest.cards.iter().all(|card| manifest.tools.iter().any(|tool| tool.name == *card)));

    let data = tempfile::tempdir().unwrap();
    let plugin = library.start(start_in(data.path()), Typed(Empty)).unwrap();
    let list = manifest.routes.iter().find(|route| route.path == "/folders").unwrap();
    assert_eq!(json_of(plugin.call(request(&list.name, b"")).await.unwrap())["folders"], json!([]));
    let tool = ToolUse { name: "doc_list".into(), chat: "unknown".into(), params: b"{}".into() };
    assert!(matches!(plugin.call(Call::Tool(tool)).await.unwrap(), Answer::Tool(ToolAnswer::Refused { .. })));

    plugin.stop().await.unwrap();
    assert_eq!(plugin.call(request(&list.name, b"")).await.unwrap_err().to_string(), "the plugin has stopped");
}

#[test]
fn what_is_no_plugin_of_this_abi_is_refused_in_one_line() {
    let refusal = |path: &Path| Library::load(path).err().expect("a refusal").to_string();
    let old = built("examples", "other_version");
    assert_eq!(
        refusal(&old),
        format!("{} was built for ABI version 0.9.0, and this host has version {}", old.display(), abi::ABI_VERSION)
    );

    let folder = tempfile::tempdir().unwrap();
    let text = folder.path().join("text");
    fs::write(&text, "no library").unwrap();
    for path in [text, folder.path().join("absent")] {
        let line = refusal(&path);
        assert!(line.contains("cannot be loaded as a plugin") && !line.contains('\n'), "{line}");
    }
}

#[tokio::test]
async fn a_panic_on_either_side_fails_one_call() {
    let plugin = probe(Typed(Empty));
    for _ in 0..10 {
        assert_eq!(
            plugin.call(request("panic", b"")).await.unwrap_err().to_string(),
            "the plugin panicked: told to panic"
        );
    }
    let batch = json!({ "stopAtError": false, "calls": [{ "type": "canRead", "dir": "/" }] }).to_string();
    let answer = json_of(plugin.call(request("batch", batch.as_bytes())).await.unwrap());
    assert_eq!(answer["outcomes"][0]["Err"]["code"], "failed");
    assert_eq!(json_of(plugin.call(request("echo", b"[1]")).await.unwrap()), json!([1]));
    plugin.stop().await.unwrap();
}

/// Leaves it to the test when and how each batch is answered.
struct ByHand(mpsc::Sender<Completion>);

impl HostSide for ByHand {
    fn call(&self, _batch: Message, done: Completion) {
        let _ = self.0.send(done);
    }

    fn emit(&self, _emit: Message) {}
}

const PATIENCE: Duration = Duration::from_secs(120);

/// Gives a completion, and where its reply arrives.
fn awaited() -> (Completion, mpsc::Receiver<abi::Reply>) {
    let (sender, receiver) = mpsc::channel();
    (Completion::new(move |reply| drop(sender.send(reply))), receiver)
}

const TWO_CALLS: &[u8] = br#"{"stopAtError":false,"calls":[{"type":"sandboxOn"},{"type":"sandboxOn"}]}"#;

#[test]
fn a_stop_returns_at_once_and_completes_after_the_running_call() {
    let (sender, batches) = mpsc::channel();
    let plugin = probe(ByHand(sender));
    let ((called, answer), (stopping, stopped)) = (awaited(), awaited());
    plugin.untyped().call(request("batch", TWO_CALLS).encode(), called);
    let unanswered = batches.recv_timeout(PATIENCE).unwrap();
    plugin.untyped().stop(stopping);
    assert!(stopped.recv_timeout(Duration::from_millis(100)).is_err());

    drop((batches, unanswered));
    assert!(stopped.recv_timeout(PATIENCE).unwrap().is_ok());
    assert!(answer.try_recv().unwrap().is_ok());
}

/// Damages a message in one to three places: in the head's bytes, or in the number of its parts.
fn damaged(mut message: Message, random: &mut fastrand::Rng) -> Message {
    const PIECES: [&str; 9] = ["null", "[", "{", "\"", "-1", "1e999", "\\ud800", "\0", "18446744073709551616"];
    let mut head = message.head.into_vec();
    for _ in 0..random.usize(1..=3) {
        let at = random.usize(..=head.len());
        let until = head.len().min(at + random.usize(..8));
        match random.u8(..7) {
            0 => head.truncate(at),
            1 => drop(head.splice(at..until, [random.u8(..)])),
            2 => drop(head.splice(at..until, PIECES[random.usize(..PIECES.len())].bytes())),
            3 => drop(head.splice(at..at, "[".repeat(100_000).bytes())),
            4 => drop(head.drain(at..until)),
            5 => drop(message.parts.pop()),
            _ => message.parts.push(vec![0].into()),
        }
    }
    Message { head: head.into(), parts: message.parts }
}

#[test]
fn every_damaged_call_is_answered() {
    let plugin = probe(Typed(Empty));
    let mut random = fastrand::Rng::with_seed(1);
    let hooked = HookedCall {
        chat: "c".into(),
        tool: "write".into(),
        call_id: "1".into(),
        path: "/a.md".into(),
        from_line: None,
        line_count: None,
    };
    let mut refused = 0;
    for round in 0..3000 {
        let call = match round % 5 {
            0 => request("echo", b"{}"),
            1 => Call::Tool(ToolUse { name: "probe".into(), chat: "c".into(), params: b"{}".into() }),
            2 => Call::ToolCall(hooked.clone()),
            3 => Call::ToolResult { call: hooked.clone(), is_error: false },
            _ => Call::StreamClosed { stream: StreamId(7) },
        };
        let (done, reply) = awaited();
        plugin.untyped().call(damaged(call.encode(), &mut random), done);
        match reply.recv_timeout(PATIENCE).unwrap().into_result() {
            Ok(answer) => drop(Answer::decode(answer).unwrap()),
            Err(why) => {
                // The probe panics on a route that it does not know. Nothing else may.
                assert!(why.starts_with("a message ") || why.ends_with("told to panic"), "round {round}: {why}");
                refused += 1;
            }
        }
    }
    assert!((2000..3000).contains(&refused), "{refused} were refused");
}

#[test]
fn every_damaged_answer_of_the_host_still_gives_one_outcome_for_each_call() {
    let (sender, batches) = mpsc::channel();
    let plugin = probe(ByHand(sender));
    let mut random = fastrand::Rng::with_seed(2);
    for round in 0..2000 {
        let facts = Facts { size: 1, mtime: 1.5, change: "c".into() };
        let outcomes: Vec<Outcome> =
            (0..random.usize(1..=3)).map(|_| Ok(Served::File { facts: facts.clone(), bytes: vec![1] })).collect();
        let (done, reply) = awaited();
        plugin.untyped().call(request("batch", TWO_CALLS).encode(), done);
        batches.recv_timeout(PATIENCE).unwrap().complete(Ok(damaged(outcomes.encode(), &mut random)));
        let answer = Answer::decode(reply.recv_timeout(PATIENCE).unwrap().unwrap()).unwrap();
        assert_eq!(json_of(answer)["outcomes"].as_array().unwrap().len(), 2, "round {round}");
    }
}
