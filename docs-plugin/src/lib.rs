//! Documents as a plugin: routes, streams, tools and the wake.
