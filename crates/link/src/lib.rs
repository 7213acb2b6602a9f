//! Calls from gateways to match workers.
