//! Speeds by rule of thumb.

use engine::Dice;
use games::rally::{Order, Shape, View};
use ratings::Level;

pub fn orders(level: Level, view: &View, dice: &mut Dice) -> Vec<Order> {
    let mut orders = vec![Order::Pace { from: None, to: Some(view.seen_to), speed: 26.0 }];
    for feature in view.road.iter().map(|listed| listed.feature()) {
        let speed = match feature.shape {
            Shape::Crest { radius, .. } if level != Level::Naive => (9.8 * radius).sqrt(),
            Shape::Crest { .. } | Shape::Ice { .. } => 14.0,
            Shape::Jump(_) | Shape::Washboard { .. } => 10.0,
            Shape::Mud { .. } => continue,
        };
        let speed = speed * dice.between(0.97, 1.03);
        orders.push(Order::Pace { from: Some(feature.from), to: Some(feature.to), speed });
    }
    orders
}
