//! The Node-API addon that loads a plugin into the portal.
