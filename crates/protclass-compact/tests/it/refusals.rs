use protclass_compact::{CompactError::*, CompactTree, Table};
use protclass_math::nalgebra::DMatrix;

#[test]
fn bad_graphs() {
    assert_eq!(CompactTree::from_edges(0, []), Err(NoPoints));
    assert_eq!(CompactTree::from_edges(usize::MAX, []), Err(TooManyPoints(usize::MAX)));
    assert_eq!(CompactTree::from_edges(2, [(2, 0, 1.0)]), Err(NoSuchPoint { point: 2, points: 2 }));
    let result = CompactTree::from_edges(2, [(0, 1, f64::NAN)]);
    assert!(matches!(result, Err(Distance { a: 0, b: 1, .. })));
}

#[test]
fn bad_matrices() {
    let square = |values: [f64; 4]| {
        CompactTree::from_matrix(Table::from_vec(2, values.to_vec()).unwrap().view())
    };
    assert_eq!(square([0.0, 1.0, 2.0, 0.0]), Err(Asymmetric { a: 0, b: 1, forth: 1.0, back: 2.0 }));
    assert_eq!(square([0.0, 1.0, 1.0, 1.0]), Err(Diagonal { point: 1, value: 1.0 }));
    assert_eq!(square([0.0, -1.0, -1.0, 0.0]), Err(Distance { a: 0, b: 1, value: -1.0 }));
    assert!(matches!(square([0.0, 1.0, f64::NAN, 0.0]), Err(Distance { a: 1, b: 0, .. })));

    let zeros = |rows, columns| CompactTree::from_matrix(DMatrix::zeros(rows, columns).as_view());
    assert_eq!(zeros(0, 0), Err(NoPoints));
    assert_eq!(zeros(2, 3), Err(NotSquare { rows: 2, columns: 3 }));
    let mut large = Table::zeros(600, 600);
    large.row_mut(599)[300] = 1.0;
    let error = Asymmetric { a: 300, b: 599, forth: 0.0, back: 1.0 };
    assert_eq!(CompactTree::from_matrix(large.view()), Err(error));

    assert_eq!(CompactTree::from_condensed(&[1.0; 4]), Err(NotTriangular(4)));
    let result = CompactTree::from_condensed(&[1.0, 1.0, f64::NAN]);
    assert!(matches!(result, Err(Distance { a: 1, b: 2, .. })));
}

#[test]
fn bad_points() {
    assert_eq!(CompactTree::from_points(DMatrix::zeros(0, 2).as_view()), Err(NoPoints));
    for value in [f64::NAN, f64::NEG_INFINITY, 1e200] {
        let points = Table::from_vec(2, vec![0.0, 0.0, value, 0.0]).unwrap();
        let result = CompactTree::from_points_f64(points.view());
        assert!(matches!(result, Err(Coordinate { row: 1, column: 0, .. })));
    }
}

#[test]
fn bad_queries() {
    let tree = CompactTree::from_condensed(&[1.0, 9.0, 8.0]).unwrap();
    assert_eq!(tree.sets_joined([(3, 1.0)]), Err(NoSuchPoint { point: 3, points: 3 }));
    assert_eq!(tree.sets_joined([(0, 1.0), (0, 2.0), (2, 3.0)]), Err(NeighbourOrder(0)));
    assert_eq!(tree.sets_joined([(0, 1.0), (1, 3.0), (2, 2.0)]), Err(NeighbourOrder(2)));
    assert!(matches!(tree.sets_joined([(0, f64::NAN)]), Err(QueryDistance { point: 0, .. })));
    assert_eq!(tree.sets_joined_from_distances(&[]), Err(Length { expected: 3, found: 0 }));
    let result = tree.sets_joined_from_distances(&[20.0, 20.0, f64::NAN]);
    assert!(matches!(result, Err(QueryDistance { point: 2, .. })));
    assert_eq!(tree.to_newick(&["a"]), Err(Length { expected: 3, found: 1 }));
}

#[test]
fn a_damaged_tree_is_refused_or_still_safe_to_walk() {
    let edges = [(0, 1, 1.0), (1, 2, 2.0), (3, 4, 1.0), (2, 3, 5.0), (5, 6, 1.0)];
    let tree = CompactTree::from_edges(7, edges).unwrap();
    let config = bincode::config::standard().with_limit::<4096>();
    let load = |bytes: &[u8]| bincode::serde::decode_from_slice::<CompactTree, _>(bytes, config);
    let bytes = bincode::serde::encode_to_vec(&tree, config).unwrap();
    assert_eq!(load(&bytes).unwrap().0, tree);

    for place in 0..bytes.len() {
        assert!(load(&bytes[..place]).is_err());
        for byte in (0..9).chain([127, 255]) {
            let mut damaged = bytes.clone();
            damaged[place] = byte;
            let Ok((tree, _)) = load(&damaged) else { continue };
            assert_eq!(tree.to_newick(&["x"; 7]).unwrap().matches('x').count(), 7);
            for nearest in 0..7 {
                let distances: Vec<f64> = (0..7).map(|p| f64::from(p ^ nearest)).collect();
                assert!(tree.sets_joined_from_distances(&distances).is_ok());
            }
        }
    }
}
