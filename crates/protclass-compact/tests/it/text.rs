use protclass_compact::CompactTree;

#[test]
fn names_stay_names_in_newick() {
    let names = ["P1.2-a", "it's", "a_b", "(x,y):1;[z]", "two\nlines", ""];
    let tree = CompactTree::from_condensed(&[2.0; 15]).unwrap();
    let expected = "(P1.2-a:1,'it''s':1,'a_b':1,'(x,y):1;[z]':1,'two lines':1,'':1);";
    assert_eq!(tree.to_newick(&names).unwrap(), expected);
}

#[test]
fn a_single_point_has_a_root() {
    assert_eq!(CompactTree::from_condensed(&[]).unwrap().to_newick(&["a"]).unwrap(), "(a:0);");
}

#[test]
fn infinity_survives_newick_and_json() {
    let tree = CompactTree::from_condensed(&[1.0, f64::INFINITY, f64::INFINITY]).unwrap();
    assert_eq!(tree.to_newick(&["a", "b", "c"]).unwrap(), "((a:0.5,b:0.5),c);");
    let json = serde_json::to_string(&tree).unwrap();
    assert_eq!(serde_json::from_str::<CompactTree>(&json).unwrap(), tree);
}
