//! Correspondence analysis against its definition, FactoMineR and bad input.

mod factominer;
mod inputs;
mod large;
mod properties;

use protclass_ca::CaParams;

fn all_axes() -> CaParams {
    CaParams::default().with_inertia(1.0)
}

#[track_caller]
fn assert_close(found: &[f64], expected: &[f64], tolerance: f64) {
    assert_eq!(found.len(), expected.len());
    for (index, (found, expected)) in found.iter().zip(expected).enumerate() {
        assert!((found - expected).abs() <= tolerance, "at {index}: {found} is not {expected}");
    }
}
