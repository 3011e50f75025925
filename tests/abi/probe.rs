//! A plugin that does what a test tells it to, panicking included. It knows nothing of documents.
#![forbid(unsafe_code)]

use std::sync::atomic::{AtomicU32, Ordering};

use docs_host_api::*;
use serde_json::json;

struct Probe {
    host: Host,
    open_streams: AtomicU32,
}

fn whole(body: Vec<u8>) -> Response {
    Response::Whole { status: 200, headers: vec![("content-type".into(), "application/json".into())], body }
}

impl Probe {
    /// Runs the batch in the body. Each write writes `written`; the bytes read come back as text.
    async fn run_batch(&self, body: &[u8]) -> Response {
        let mut batch: Batch = serde_json::from_slice(body).expect("a batch");
        batch.byte_fields().into_iter().for_each(|bytes| *bytes = b"written".to_vec());
        let mut outcomes = self.host.batch(batch).await;
        let texts: Vec<_> =
            outcomes.byte_fields().iter().map(|bytes| String::from_utf8_lossy(bytes).into_owned()).collect();
        whole(json!({ "outcomes": outcomes, "texts": texts }).to_string().into())
    }

    /// Emits `count` numbered events of `size` bytes, then asks the host something, and only then answers.
    async fn open_stream(&self, request: &Request) -> Response {
        let number = |key: &str| request.query.get(key).map_or(0, |value| value.parse().expect("a number"));
        for n in 0..number("count") {
            self.host.send_event(
                request.stream,
                "tick",
                Some(n.to_string()),
                format!("a\n{}", "b".repeat(number("size"))),
            );
        }
        self.open_streams.fetch_add(1, Ordering::SeqCst);
        if let Some(chat) = request.query.get("wake") {
            let _ = self.host.call(HostCall::Wake { chat: chat.clone(), messages: Vec::new(), limit_ms: 60_000 }).await;
        }
        Response::Stream
    }
}

impl Plugin for Probe {
    fn manifest() -> Manifest {
        let route = |name: &str, method, body| Route { name: name.into(), method, path: format!("/{name}"), body };
        let tool = Tool {
            name: "probe".into(),
            label: "Probe".into(),
            description: "Repeats its arguments".into(),
            prompt_snippet: "Repeat".into(),
            prompt_guidelines: Vec::new(),
            sequential: true,
            parameters: json!({ "type": "object" }),
        };
        Manifest {
            routes: vec![
                route("echo", Method::Post, Body::Json { limit: 1000 }),
                route("batch", Method::Post, Body::Bytes { limit: 8 << 20 }),
                route("panic", Method::Get, Body::None),
                route("stream", Method::Get, Body::None),
                route("streams", Method::Get, Body::None),
            ],
            tools: vec![tool],
            hooks: Hooks { tools: vec!["write".into()], suffixes: vec![".md".into()], ..Hooks::default() },
            ..Manifest::default()
        }
    }

    fn start(start: Start, host: Host) -> Result<Self, String> {
        assert!(start.wake_ms != 13, "told to panic at start");
        Ok(Self { host, open_streams: AtomicU32::new(0) })
    }

    async fn route(&self, request: Request) -> Response {
        match request.name.as_str() {
            "echo" => whole(request.body),
            "batch" => self.run_batch(&request.body).await,
            "stream" => self.open_stream(&request).await,
            "streams" => whole(self.open_streams.load(Ordering::SeqCst).to_string().into()),
            _ => panic!("told to panic"),
        }
    }

    async fn stream_closed(&self, _stream: StreamId) {
        self.open_streams.fetch_sub(1, Ordering::SeqCst);
    }

    async fn tool(&self, tool: ToolUse) -> ToolAnswer {
        let text = String::from_utf8_lossy(&tool.params).into_owned();
        assert!(!text.contains("panic"), "told to panic");
        ToolAnswer::Done { text, details: json!({ "chat": tool.chat }) }
    }

    async fn tool_call(&self, call: HookedCall) -> Verdict {
        assert!(!call.path.contains("panic"), "told to panic");
        Verdict::Block { reason: call.path }
    }

    async fn tool_result(&self, call: HookedCall, is_error: bool) {
        self.host.log(format!("{} ran on {}, error: {is_error}", call.tool, call.path));
    }

    async fn stop(&self) {
        let reached = self.host.call(HostCall::SandboxOn).await.is_ok();
        self.host.log(format!("stopped, host reached: {reached}"));
    }
}

export_plugin!(Probe);
