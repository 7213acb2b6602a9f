//! Claims, pairing, caps, placement and deadlines.
