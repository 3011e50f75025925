//! The outside agents that are connected.

use super::request::Call;
use super::response::{Reply, ok};
use crate::wire::Agents;

routes! {
    Get "/agents" NONE list "The outside agents that are connected. Every stream has `agents` when that changes → `Agents`",
}

async fn list(call: &Call<'_>) -> Reply {
    ok(&Agents { agents: call.service.clients.listed(None) })
}
