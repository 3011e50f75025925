//! The one seam through which tests stop, fail and watch the store's work on the disk.

use std::{io, path::Path, sync::Arc};

/// What a test implements to take part in the store's steps.
pub trait FaultHook: Send + Sync {
    /// Called between two steps. An error is handled as if the disk had given it.
    fn step(&self, name: &'static str) -> io::Result<()>;

    /// The bytes of this file, or the names in this folder, have just been synced. Whatever was
    /// written since the last such call may be gone after a power loss.
    fn synced(&self, _path: &Path) {}
}

/// An optional [`FaultHook`]. The default has none and costs one comparison a step.
#[derive(Clone, Default)]
pub struct Faults(Option<Arc<dyn FaultHook>>);

impl Faults {
    /// Routes every step and sync through `hook`.
    pub fn new(hook: Arc<dyn FaultHook>) -> Self {
        Self(Some(hook))
    }

    /// Marks a point at which the work can be cut off.
    pub fn step(&self, name: &'static str) -> io::Result<()> {
        self.0.as_ref().map_or(Ok(()), |hook| hook.step(name))
    }

    /// Reports that `path` has been synced.
    pub fn synced(&self, path: &Path) {
        if let Some(hook) = &self.0 {
            hook.synced(path);
        }
    }
}
