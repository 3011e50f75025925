//! Sends `tracing`'s events to the portal's log. The plugin has no terminal of its own.

use docs_host_api::Host;
use std::cell::RefCell;
use std::fmt::{Debug, Write};
use tracing::field::Field;
use tracing::subscriber::DefaultGuard;
use tracing::{Event, Level, Metadata, Subscriber};
use tracing_subscriber::layer::{Context, Layer, SubscriberExt};

thread_local! {
    /// Ends with the thread, so that nothing of a stopped instance stays behind.
    static SUBSCRIPTION: RefCell<Option<DefaultGuard>> = const { RefCell::new(None) };
}

/// For this thread only: two instances can run in one process, each with its own host.
pub fn send_to(host: &Host) {
    let subscriber = tracing_subscriber::registry().with(PortalLog(host.clone()));
    SUBSCRIPTION.set(Some(tracing::subscriber::set_default(subscriber)));
}

struct PortalLog(Host);

impl<S: Subscriber> Layer<S> for PortalLog {
    fn enabled(&self, metadata: &Metadata<'_>, _: Context<'_, S>) -> bool {
        metadata.is_event() && *metadata.level() <= Level::INFO
    }

    fn on_event(&self, event: &Event<'_>, _: Context<'_, S>) {
        let mut line = String::new();
        event.record(&mut |_: &Field, value: &dyn Debug| {
            let _ = write!(line, "{value:?} ");
        });
        self.0.log(line.trim_end().replace(char::is_control, " "));
    }
}
