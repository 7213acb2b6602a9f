//! The forces in a pinned truss under a slow truck, by the stiffness method.

use super::cholesky::Cholesky;
use games::span::rules::{GRAVITY, WHEELBASE};
use games::span::{Gorge, Material, Member, Point};

/// What a bridge must bear.
pub struct Forces {
    /// For each member.
    pub members: Vec<Envelope>,
    /// The furthest that a tonne sinks the road, in metres.
    pub sag: f64,
}

/// The forces in one member, in kN and above 0 for a pull.
#[derive(Clone, Copy)]
pub struct Envelope {
    /// Under the bridge's own weight.
    pub dead: f64,
    /// The least and the most that a tonne of truck adds.
    pub live: [f64; 2],
}

/// `None` if the bridge would fold.
pub fn analyse(members: &[Member], gorge: &Gorge) -> Option<Forces> {
    let mut free: Vec<Point> = members.iter().flat_map(|m| m.ends).filter(|end| !gorge.anchors.contains(end)).collect();
    free.sort_unstable();
    free.dedup();
    let order = 2 * free.len();
    // A joint's movement along x has an even place in a vector, and along y the next.
    let place = |point: Point| free.binary_search(&point).ok().map(|index| 2 * index);
    let stretches: Vec<Vec<(usize, f64)>> = members.iter().map(|member| stretch(member, place)).collect();

    let (mut stiffness, mut weight) = (vec![0.0; order * order], vec![0.0; order]);
    for (member, stretch) in members.iter().zip(&stretches) {
        let spring = member.stiffness();
        for &(row, a) in stretch {
            stretch.iter().for_each(|&(column, b)| stiffness[row * order + column] += spring * a * b);
        }
        member.ends.into_iter().filter_map(place).for_each(|x| weight[x + 1] -= member.kg() * GRAVITY / 2000.0);
    }
    let factor = Cholesky::of(stiffness, order)?;
    let force = |index: usize, moved: &[f64]| {
        members[index].stiffness() * stretches[index].iter().map(|&(at, share)| share * moved[at]).sum::<f64>()
    };
    let settled = factor.solve(weight);
    let mut forces = Forces {
        members: (0..members.len()).map(|index| Envelope { dead: force(index, &settled), live: [0.0; 2] }).collect(),
        sag: 0.0,
    };

    // A force is at its extreme when an axle stands on a joint.
    let panels = || members.iter().filter(|m| m.material == Material::Deck).map(|m| m.ends.map(|[x, _]| x));
    for rear in panels().flat_map(|[_, x]| [f64::from(x), f64::from(x) - WHEELBASE]) {
        let mut load = vec![0.0; order];
        for (axle, [left, right]) in panels().flat_map(|panel| [(rear, panel), (rear + WHEELBASE, panel)]) {
            let along = (axle - f64::from(left)) / f64::from(right - left);
            for (x, share) in [(left, 1.0 - along), (right, along)] {
                if let Some(at) = place([x, 0]).filter(|_| (0.0..1.0).contains(&along)) {
                    load[at + 1] -= share * GRAVITY / 2.0;
                }
            }
        }
        let moved = factor.solve(load);
        forces.sag = moved.iter().skip(1).step_by(2).fold(forces.sag, |sag, y| sag.max(-y));
        for (index, envelope) in forces.members.iter_mut().enumerate() {
            let force = force(index, &moved);
            envelope.live = [envelope.live[0].min(force), envelope.live[1].max(force)];
        }
    }
    Some(forces)
}

/// How much `member` stretches for a metre of each movement that its ends are free to make.
fn stretch(member: &Member, place: impl Fn(Point) -> Option<usize>) -> Vec<(usize, f64)> {
    let [from, to] = member.ends;
    let [x, y] = [0, 1].map(|axis| f64::from(to[axis] - from[axis]) / member.length());
    let ends = [(from, -1.0), (to, 1.0)].into_iter().filter_map(|(end, sign)| Some((place(end)?, sign)));
    ends.flat_map(|(at, sign)| [(at, sign * x), (at + 1, sign * y)]).collect()
}
