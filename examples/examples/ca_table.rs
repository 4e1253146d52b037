//! Correspondence analysis of a table that has nothing to do with proteins: the eye and hair colour
//! of 5,387 people in Caithness (Fisher, 1940).

use protclass_ca::{CaError, CaParams, Points, Table};

const EYES: [&str; 4] = ["blue", "light", "medium", "dark"];
const HAIR: [&str; 5] = ["fair", "red", "medium", "dark", "black"];
const PEOPLE: [[f64; 5]; 4] = [
    [326.0, 38.0, 241.0, 110.0, 3.0],
    [688.0, 116.0, 584.0, 188.0, 4.0],
    [343.0, 84.0, 909.0, 412.0, 26.0],
    [98.0, 48.0, 403.0, 681.0, 85.0],
];

fn main() -> Result<(), CaError> {
    let table = Table::from_vec(HAIR.len(), PEOPLE.concat())?;
    let ca = CaParams::default().fit(table.view())?;
    for (axis, eigenvalue) in (1..).zip(ca.eigenvalues()) {
        println!("axis {axis}: {:.1}% of the inertia", 100.0 * eigenvalue / ca.total_inertia());
    }

    let eyes = ca.describe_rows(table.view())?;
    print_points("eyes", &EYES, &eyes);
    print_points("hair", &HAIR, &ca.describe_columns(table.view(), table.view())?);

    println!();
    for (colour, point) in EYES.iter().zip(eyes.coordinates.rows()) {
        let signature = ca.signatures(point, 1)?[0];
        println!("{colour} eyes are marked by {} hair", HAIR[signature.column]);
    }
    Ok(())
}

fn print_points(title: &str, names: &[&str], points: &Points) {
    println!("\n{title:<8} axis 1  axis 2  contribution to axis 1");
    for (index, name) in names.iter().enumerate() {
        let (point, contributions) =
            (points.coordinates.row(index), points.contributions.row(index));
        println!("{name:<8}{:7.3} {:7.3}  {:5.1}%", point[0], point[1], contributions[0]);
    }
}
