//! The inverse of a small symmetric, positive definite matrix.

/// The lower triangle of a symmetric matrix: row `i` has `i + 1` values.
pub(super) type Triangle = Vec<Vec<f64>>;

/// With eight sums side by side, this compiles to vector instructions.
pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    let (a_blocks, a_rest) = a.as_chunks::<8>();
    let (b_blocks, b_rest) = b.as_chunks::<8>();
    let mut sums = [0.0; 8];
    for (a, b) in a_blocks.iter().zip(b_blocks) {
        (0..8).for_each(|lane| sums[lane] += a[lane] * b[lane]);
    }
    sums.iter().sum::<f64>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f64>()
}

/// The inverse, as the factor `U` of `U Uᵀ`, from which any entry is one dot product.
pub(super) struct Inverse {
    /// Row `i` starts at the diagonal.
    rows: Vec<Vec<f64>>,
}

impl Inverse {
    pub fn of(matrix: Triangle) -> Self {
        let lower = cholesky(matrix);
        let column_of_inverse = |column: usize| {
            let mut values = vec![1.0 / lower[column][column]];
            for row in column + 1..lower.len() {
                values.push(-dot(&lower[row][column..row], &values) / lower[row][row]);
            }
            values
        };
        Self { rows: (0..lower.len()).map(column_of_inverse).collect() }
    }

    pub fn get(&self, a: usize, b: usize) -> f64 {
        dot(&self.rows[a.min(b)][a.abs_diff(b)..], &self.rows[a.max(b)])
    }
}

/// The `L` of `L Lᵀ`, in the matrix's place.
fn cholesky(mut matrix: Triangle) -> Triangle {
    for number in 0..matrix.len() {
        let (done, rest) = matrix.split_at_mut(number);
        let row = &mut rest[0];
        for (column, above) in done.iter().enumerate() {
            row[column] = (row[column] - dot(&row[..column], &above[..column])) / above[column];
        }
        row[number] = (row[number] - dot(&row[..number], &row[..number])).sqrt();
    }
    matrix
}
