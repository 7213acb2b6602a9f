//! The pages and renderers, embedded in the binary.
