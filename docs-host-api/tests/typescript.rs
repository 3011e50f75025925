//! Keeps the server's TypeScript types equal to the protocol's. `UPDATE_TYPES=1` rewrites them.

use docs_host_api::*;
use ts_rs::TS;

macro_rules! declarations {
    ($($name:ty),*) => { [$(format!("export {}\n", <$name>::decl())),*].join("\n") };
}

#[test]
fn the_servers_types_are_those_of_the_protocol() {
    let declarations = declarations![
        Manifest,
        Route,
        Method,
        Body,
        View,
        Tool,
        Hooks,
        Start,
        Executor,
        StreamId,
        Call,
        Request,
        Response,
        ToolUse,
        ToolAnswer,
        HookedCall,
        Verdict,
        Turn,
        TurnNote,
        Client,
        ClientEvent,
        Change,
        Answer,
        Emit,
        Batch,
        HostCall,
        Expected,
        Handle,
        Identity,
        WakeMessage,
        Served,
        Chat,
        Facts,
        Entry,
        Kind,
        Stat,
        WakeFailure,
        RunEnd,
        HostError,
        ErrorCode
    ];
    let wanted = format!(
        "// Generated from docs-host-api by `UPDATE_TYPES=1 cargo test --release --workspace`.\n\n{declarations}"
    );
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../hosts/pithagoras/src/protocol.ts");
    if std::env::var_os("UPDATE_TYPES").is_some() {
        std::fs::write(file, &wanted).unwrap();
    }
    assert!(std::fs::read_to_string(file).unwrap() == wanted, "{file} is stale: run this test with UPDATE_TYPES=1");
}
