//! A plugin from before this ABI: another version, and a root module of another layout.
#![allow(non_local_definitions)]

use abi_stable::library::RootModule;
use abi_stable::prefix_type::PrefixTypeTrait;
use abi_stable::sabi_types::VersionStrings;
use abi_stable::{StableAbi, export_root_module};

/// The root module as it was.
#[repr(C)]
#[derive(StableAbi)]
#[sabi(kind(Prefix(prefix_ref = OldModuleRef)))]
pub struct OldModule {
    /// A field that today's module does not have.
    #[sabi(last_prefix_field)]
    pub routes: u32,
}

impl RootModule for OldModuleRef {
    abi_stable::declare_root_module_statics! {OldModuleRef}
    const BASE_NAME: &'static str = "docs_plugin";
    const NAME: &'static str = "docs_plugin";
    const VERSION_STRINGS: VersionStrings = VersionStrings::new("0.9.0");
}

#[export_root_module]
fn root_module() -> OldModuleRef {
    OldModule { routes: 0 }.leak_into_prefix()
}
