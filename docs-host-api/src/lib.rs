//! The stable ABI between a portal and a plugin.
