//! Frames on their way from match workers to gateways.
