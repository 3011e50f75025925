//! The store, history, merge, passages and comments of Documents.
