use proptest::prelude::*;
use protclass_io::IoError;
use protclass_io::distances::{Distances, from_reader};

use crate::assert_refused;

fn read(text: &str) -> Result<Distances, IoError> {
    from_reader(text.as_bytes(), "d.tsv")
}

#[test]
fn layouts_of_one_matrix_agree() {
    for text in [
        "\ta\tb\tc\na\t0\t1.5\t2\nb\t1.5\t0\t3\nc\t2\t3\t0\n",
        "Distances\n\nid;a;b;c\na;0;1,5;2\nb;1,5;0;3\n;;;\nc;2;3;0\n",
        "\"a\" \"b\" \"c\"\n\"a\" 0 1.5 2\n\"b\" 1.5 0 3\n\"c\" 2 3 0\n",
        "a,b,c\n0,1.5,2\n1.5,0,3\n2,3,0\n",
        "a,0,15e-1,2\nb,1.5,0,3\nc,2,3,0\n",
        "    3\na         0 1.5\n  2\nb         1.5 0\n  3\nc         2 3\n  0\n",
        "3\na\nb\t1.5\nc\t2\t3\n",
        "a\nb 1.5\nc 2 3\n",
        "id,a,b\na\nb,1.5\nc,2,3\n",
        "a 0\nb 1.5 0\nc 2 3 0\n",
        ",a,b,c\na,,,\nb,1.5,,\nc,2,3,\n",
        ",a,b,c\na,-,1.5,2\nb,,-,3\nc,,,-\n",
        "3\na 1.5 2\nb 3\nc\n",
    ] {
        let matrix = read(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(matrix.names, ["a", "b", "c"], "{text}");
        assert_eq!(matrix.values, [0.0, 1.5, 2.0, 1.5, 0.0, 3.0, 2.0, 3.0, 0.0], "{text}");
    }
}

#[test]
fn names_may_be_numbers_or_have_spaces() {
    for header in ["id,1,2\n", ",1,2\n", "1,2\n", ""] {
        assert_eq!(read(&format!("{header}1,0,5\n2,5,0\n")).unwrap().names, ["1", "2"]);
    }
    assert_eq!(read("0 1 2\n1 0 3\n2 3 0\n").unwrap().names, ["1", "2", "3"]);
    assert_eq!(read("2\nTree frog 0 5\nToad      5 0\n").unwrap().names, ["Tree frog", "Toad"]);
}

#[test]
fn what_is_no_distance_matrix_is_refused() {
    for (text, words) in [
        ("", "no distance matrix"),
        ("a,0,1\nb,2,0\n", "line 2: 'b' and 'a' are 2 apart here, but 1 above"),
        ("a,1,0.5\nb,0.5,1\n", "similarities"),
        ("a,0,-1\nb,-1,0\n", "line 1: '-1' is not a distance"),
        ("a,0,NaN\nb,NaN,0\n", "'NaN' is not a distance"),
        ("a,0,1\na,1,0\n", "a second point is named 'a'"),
        (",b,a\na,0,1\nb,1,0\n", "same order"),
        ("a,0,1,2\nb,1,0,3\n", "3 distances, but there are 2 rows"),
        (",a,b,c\na,0\nb,1,0\n", "3 columns are named"),
        (",a,b\na,0,1\nb,1,0\nTotal,1,1\n", "line 4: there are 3 rows but 2 columns"),
        ("3\na\nb 1\n", "3 points are announced, but 2 follow"),
        ("a;0;1,234\nb;1,234;0\n", "decimals or thousands"),
    ] {
        assert_refused(read(text), words);
    }
}

proptest! {
    #![proptest_config(crate::cases(2000))]

    #[test]
    fn any_text_gives_a_sound_matrix_or_an_error(text in "(([ab012]?[, ]){0,3}[ab012]\n){1,4}") {
        if let Ok(Distances { names, values, .. }) = read(&text) {
            let size = names.len();
            prop_assert_eq!(values.len(), size * size);
            prop_assert!((0..size * size).all(|at| values[at] == values[at % size * size + at / size]));
        }
    }
}
