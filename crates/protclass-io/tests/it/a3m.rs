use protclass_io::{IoError, a3m};
use protclass_seq::letter_of;

use crate::assert_refused;

fn read(text: &str) -> Result<Vec<String>, IoError> {
    let reader = a3m::Reader::new(text.as_bytes(), "q.a3m")?;
    let letter = |code| if code == a3m::GAP { '-' } else { char::from(letter_of(code)) };
    let query = Ok(reader.query().to_string());
    [query]
        .into_iter()
        .chain(reader.map(|row| Ok(row?.into_iter().map(letter).collect())))
        .collect()
}

#[test]
fn each_tools_alignment_gives_the_same_rows() {
    for text in [
        ">q\nMKVL\n>hit\t145\t0.7\n-RwwIL\n\0",
        "#4\t1\n>101\nMKVL\n>hit\n-RwwIL\n",
        ">ss_pred\nCCHH\n>ss_conf\n9876\n>q_consensus\nxKvL\n>q\nMK\nVL\n>hit\n-Rw\nwIL",
        ">q\nMK..VL\n>hit\n-RwwIL\n",
        ">q\r\nMK--VL*\r\n>hit\r\n-RWWIL-\r\n",
    ] {
        assert_eq!(read(text).unwrap(), ["MKVL", "-RIL"], "{text}");
    }
}

#[test]
fn unaligned_text_is_refused() {
    assert_refused(read(">q\nMKVL\n>hit\nMK"), "q.a3m, line 3: hit has 2 columns");
    assert_refused(read(">q\nmkvl\n"), "no capital letters");
    assert_refused(read("MKVL\n"), "not A3M");
    assert_refused(read(""), "no alignment");
}
