use protclass_knn::{Vote, vote};

/// Each string is a reference, nearest first, and each letter one of its classes.
fn count(references: &[&str]) -> Option<Vote<char>> {
    vote(0..references.len(), |index| references[index].chars())
}

#[test]
fn two_labels_count_half_each() {
    let result = count(&["a", "bc", "b", "b"]).unwrap();
    assert_eq!(result.shares(), [('b', 0.625), ('a', 0.25), ('c', 0.125)]);
    assert_eq!(result.share(&'z'), 0.0);
}

#[test]
fn ties_go_to_the_nearest_of_the_tied() {
    let winner = |references| *count(references).unwrap().winner();
    assert_eq!(winner(&["z", "a"]), 'z');
    assert_eq!(winner(&["m", "z", "a", "a", "z"]), 'z');
    assert_eq!(winner(&["za"]), 'z');
    // Six sixths, summed as floats, fall short of one.
    assert_eq!(winner(&["zbcdef", "zbcdef", "zbcdef", "zbcdef", "zbcdef", "zbcdef", "a"]), 'z');
}

#[test]
fn unlabelled_references_abstain() {
    assert_eq!(count(&["", "a"]).unwrap().shares(), [('a', 1.0)]);
    assert_eq!(count(&[""]), None);
    assert_eq!(count(&[]), None);
}
