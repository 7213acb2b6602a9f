//! HEFT.
