//! Solving a stiffness matrix for many loads. A library's order of sums may differ between machines, and so would a
//! seed's bridge.

/// The lower triangle L of a matrix L·Lᵀ, row by row.
pub struct Cholesky {
    lower: Vec<f64>,
    order: usize,
}

impl Cholesky {
    /// `None` if some movement meets next to no stiffness.
    pub fn of(mut lower: Vec<f64>, order: usize) -> Option<Self> {
        for row in 0..order {
            for column in 0..=row {
                let known = dot(&lower[row * order..][..column], &lower[column * order..][..column]);
                let rest = lower[row * order + column] - known;
                lower[row * order + column] = if column < row {
                    rest / lower[column * order + column]
                } else {
                    (rest > 1.0).then(|| rest.sqrt())?
                };
            }
        }
        Some(Self { lower, order })
    }

    pub fn solve(&self, mut vector: Vec<f64>) -> Vec<f64> {
        let rows = || self.lower.chunks(self.order).enumerate();
        for (index, row) in rows() {
            vector[index] = (vector[index] - dot(&row[..index], &vector)) / row[index];
        }
        for (index, row) in rows().rev() {
            vector[index] /= row[index];
            let solved = vector[index];
            vector.iter_mut().zip(&row[..index]).for_each(|(value, entry)| *value -= entry * solved);
        }
        vector
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
