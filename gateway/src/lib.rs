//! The public HTTP and WebSocket API.
