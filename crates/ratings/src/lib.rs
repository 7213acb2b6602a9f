//! Glicko ratings, their caps and the boards, as one pure fold.

mod house;

pub use house::Level;
