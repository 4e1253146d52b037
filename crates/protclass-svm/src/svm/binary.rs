use libsvm_rs::{
    cache::Cache,
    qmatrix::QMatrix,
    solver::{Solver, SolverVariant},
};
use serde::{Deserialize, Serialize};

use crate::{Example, Gram};

/// A bound on how often the boxes move. Weights of a half take a few moves.
const MAX_MOVES: usize = 200;

/// The machine of one pair of classes. Its value is positive for the first.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Machine {
    /// Rows and their coefficients. In a finished model the rows are places among its support.
    pub(super) terms: Vec<(u32, f64)>,
    pub(super) bias: f64,
}

/// The dual problem of one pair of classes.
#[derive(Clone, Copy)]
pub(super) struct Problem<'a> {
    pub(super) gram: &'a Gram,
    pub(super) costs: [f64; 2],
    pub(super) tolerance: f64,
    pub(super) cache_bytes: usize,
}

impl Problem<'_> {
    /// Trains on the examples of the two classes. A class without examples always loses.
    ///
    /// The solver has one upper bound for each class, and examples may have a larger one each. So
    /// each variable gets a box of its class's smallest width, and the boxes move until none holds
    /// its variable back. With equal weights that is one plain run.
    pub(super) fn solve(&self, sides: [&[Example]; 2]) -> Machine {
        if sides.iter().any(|side| side.is_empty()) {
            let [first, second] = sides.map(|side| f64::from(!side.is_empty()));
            return Machine { terms: vec![], bias: first - second };
        }
        let lightest = sides.map(|side| side.iter().map(Example::weight).fold(1.0, f64::min));
        let widths = [0, 1].map(|side| self.costs[side] * lightest[side]);
        let mut variables = Vec::new();
        for (side, sign) in [(0, 1), (1, -1)] {
            variables.extend(sides[side].iter().map(|example| Variable {
                row: example.row,
                sign,
                width: widths[side],
                highest_floor: self.costs[side] * example.weight - widths[side],
                floor: 0.0,
            }));
        }
        let mut above = vec![0.0; variables.len()];
        let mut bias = self.run(&variables, &mut above, widths);
        for _ in 0..MAX_MOVES {
            if !variables.iter().zip(&above).any(|(variable, &above)| variable.is_held(above)) {
                break;
            }
            variables.iter_mut().zip(&mut above).for_each(|(v, above)| v.centre_box(above));
            bias = self.run(&variables, &mut above, widths);
        }
        let terms = variables.iter().zip(above).map(|(v, above)| v.term(v.floor + above));
        Machine { terms: terms.filter(|&(_, coefficient)| coefficient != 0.0).collect(), bias }
    }

    /// Optimises how far each variable is above the floor of its box, and returns the bias.
    fn run(&self, variables: &[Variable], above: &mut [f64], widths: [f64; 2]) -> f64 {
        let len = variables.len();
        let signs: Vec<i8> = variables.iter().map(|variable| variable.sign).collect();
        let mut matrix = Matrix {
            gram: self.gram,
            places: variables
                .iter()
                .map(|v| (self.gram.place(v.row) as u32, f32::from(v.sign)))
                .collect(),
            diagonal: variables.iter().map(|v| self.gram.get(v.row, v.row).into()).collect(),
            cache: Cache::new(len, self.cache_bytes),
        };
        let mut linear = vec![-1.0; len];
        for (i, variable) in variables.iter().enumerate().filter(|(_, v)| v.floor > 0.0) {
            for (linear, &q) in linear.iter_mut().zip(matrix.get_q(i, len)) {
                *linear += variable.floor * f64::from(q);
            }
        }
        // The solver would write to standard error, and this is its only switch.
        libsvm_rs::set_quiet(true);
        let solution = Solver::solve(
            SolverVariant::Standard,
            len,
            Box::new(matrix),
            &linear,
            &signs,
            above,
            widths[0],
            widths[1],
            self.tolerance,
            true,
        );
        -solution.rho
    }
}

/// One example's multiplier, which the solver sees in the box from `floor` to `floor + width`.
struct Variable {
    row: usize,
    sign: i8,
    width: f64,
    highest_floor: f64,
    floor: f64,
}

impl Variable {
    fn is_held(&self, above: f64) -> bool {
        (above >= self.width && self.floor < self.highest_floor)
            || (above <= 0.0 && self.floor > 0.0)
    }

    fn centre_box(&mut self, above: &mut f64) {
        let floor = (self.floor + *above - self.width / 2.0).clamp(0.0, self.highest_floor);
        *above = (*above + (self.floor - floor)).clamp(0.0, self.width);
        self.floor = floor;
    }

    fn term(&self, multiplier: f64) -> (u32, f64) {
        (self.row as u32, f64::from(self.sign) * multiplier)
    }
}

/// The signed kernel matrix of a pair, in the order that the solver has put the rows in.
struct Matrix<'a> {
    gram: &'a Gram,
    /// The place in `gram` and the sign of each row.
    places: Vec<(u32, f32)>,
    diagonal: Vec<f64>,
    cache: Cache,
}

impl QMatrix for Matrix<'_> {
    fn get_q(&mut self, i: usize, len: usize) -> &[f32] {
        let (values, known) = self.cache.get_data(i, len);
        let (gram, (place, sign)) = (self.gram, self.places[i]);
        let missing = known.min(len)..len;
        for (value, other) in values[missing.clone()].iter_mut().zip(&self.places[missing]) {
            *value = sign * other.1 * gram.at(place as usize, other.0 as usize);
        }
        &values[..len]
    }

    fn get_qd(&self) -> &[f64] {
        &self.diagonal
    }

    fn swap_index(&mut self, i: usize, j: usize) {
        self.cache.swap_index(i, j);
        self.places.swap(i, j);
        self.diagonal.swap(i, j);
    }
}
