use std::fs;
use std::io::Write;
use std::path::Path;

use proptest::prelude::*;
use protclass_io::{OutputFile, TsvWriter, file_stem};

use crate::assert_refused;

fn start(path: &Path) -> OutputFile {
    let mut output = OutputFile::create(path, ["absent"]).unwrap();
    output.write_all(b"new").and_then(|()| output.flush()).unwrap();
    output
}

#[test]
fn the_old_file_stays_until_the_commit() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.tsv");
    fs::write(&path, "old").unwrap();
    drop(start(&path));
    assert_eq!(fs::read(&path).unwrap(), b"old");
    start(&path).commit().unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"new");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn an_input_or_a_missing_folder_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let [input, link] = ["in.fa", "link.fa"].map(|name| folder.path().join(name));
    fs::write(&input, "old").and_then(|()| fs::hard_link(&input, &link)).unwrap();
    assert_refused(OutputFile::create(&link, [&input]), "also an input");
    assert_refused(OutputFile::create(folder.path().join("no/out"), [&input]), "out: ");
}

#[cfg(unix)]
#[test]
fn links_permissions_and_devices_stay_what_they_are() {
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [link, target, plain] = ["link", "target", "plain"].map(|name| folder.path().join(name));
    let mode = |path| fs::metadata(path).unwrap().permissions().mode();
    symlink("target", &link).and_then(|()| fs::write(&plain, "")).unwrap();
    start(&link).commit().unwrap();
    assert!(link.is_symlink());
    assert_eq!(mode(&target), mode(&plain));

    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    start(&link).commit().unwrap();
    assert_eq!(mode(&target) & 0o777, 0o640);

    start(Path::new("/dev/null")).commit().unwrap();
    assert!(fs::metadata("/dev/null").unwrap().file_type().is_char_device());
}

#[test]
fn cells_stay_text() {
    let mut table = TsvWriter::new(Vec::new());
    table.row(["=A1", " @x", "-x", "+1+1", "\"=A1\"", "a\r\nb"]).unwrap();
    table.row(["-1e-3", "-", "", "a=b", "5'-\"x\""]).unwrap();
    let expected = "'=A1\t' @x\t'-x\t'+1+1\t'\"=A1\"\ta  b\n-1e-3\t-\t\ta=b\t5'-\"x\"\n";
    assert_eq!(String::from_utf8(table.into_inner()).unwrap(), expected);
}

#[test]
fn awkward_ids_get_short_distinct_names() {
    let long = "x".repeat(300);
    let stems = ["", "nul", &long, &format!("{long}y")].map(file_stem);
    assert_eq!(stems[1], "%6Eul");
    assert!(stems.iter().all(|stem| (1..=200).contains(&stem.len())) && stems[2] != stems[3]);
}

proptest! {
    #![proptest_config(crate::cases(300))]

    #[test]
    fn a_file_name_is_plain_and_gives_the_id_back(id in "[a-cé./\\\\%~|: -]{1,12}") {
        let stem = file_stem(&id);
        prop_assert!(!stem.starts_with(['.', '-']) && !stem.contains(['/', '\\', ':', '|', ' ']));
        let mut pieces = stem.split('%');
        let mut bytes = pieces.next().unwrap().as_bytes().to_vec();
        for piece in pieces {
            bytes.push(u8::from_str_radix(&piece[..2], 16).unwrap());
            bytes.extend(piece[2..].bytes());
        }
        prop_assert_eq!(bytes, id.as_bytes());
    }
}
