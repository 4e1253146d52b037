use protclass_io::labels::{LabelSource, LabelTable, header_field};
use protclass_io::{IoError, fasta};
use protclass_seq::Protein;

use crate::assert_refused;

fn proteins(headers: &[&str]) -> Vec<Protein> {
    let text: String = headers.iter().map(|header| format!(">{header}\nMKV\n")).collect();
    fasta::Reader::new(text.as_bytes(), "in.fa").unwrap().map(Result::unwrap).collect()
}

fn from_table(text: &str, headers: &[&str]) -> Result<Vec<String>, IoError> {
    let source = LabelSource::Table(LabelTable::from_reader(text.as_bytes(), "t.csv", None)?);
    Ok(source.labels(&proteins(headers))?.iter().map(|labels| labels.join("+")).collect())
}

#[test]
fn header_fields_are_read_as_typed() {
    for header in [
        "p class=Cell wall; fold=1;",
        "p fold=1;class=Cell wall",
        "p Class = Cell wall ; fold = 1",
        "p subclass=Other class=Cell wall fold=1",
        "p class=Cell wall, fold=1",
        "p class=\"Cell wall\" and more",
        "p class=“Cell wall”",
        "p [gene=x] [class=Cell wall] and more",
        "p class: Cell wall fold: 1",
        "p class=Cell wall\tmore",
    ] {
        assert_eq!(header_field(&proteins(&[header])[0], "class"), Some("Cell wall"), "{header}");
    }
    assert_eq!(header_field(&proteins(&["p|class=GO:5618|n=1"])[0], "class"), Some("GO:5618"));
    for header in ["p", "p class=; fold=1", "p class= fold=1", "p subclass=A", "p class II"] {
        assert_eq!(header_field(&proteins(&[header])[0], "class"), None, "{header}");
    }
}

#[test]
fn unusable_labels_name_their_proteins() {
    let labels = |headers| LabelSource::default().labels(&proteins(headers));
    assert_eq!(labels(&["a class=X, Y,X;", "a class=Y"]).unwrap(), [&["X", "Y"][..], &["Y"]]);
    let typed = labels(&["a class=Ae\u{301}\u{a0}b\0", "b class=Aé b"]).unwrap();
    assert_eq!(typed, [["Aé b"], ["Aé b"]]);
    assert_refused(labels(&["a class=X", "b", "c class=n/a"]), "2 of 3 proteins: b, c");
    assert_refused(labels(&["a class=CellWall", "b class=cell wall"]), "'cell wall' (of b)");
    assert_refused(labels(&["a class=\u{fffd}x"]), "UTF-8");
}

#[test]
fn spellings_of_one_table_agree() {
    for text in [
        "id\tclass\na\tCell wall\nb\tX,Y\n",
        "a,Cell wall\nb,\"X,Y\"",
        "\u{feff}ID;Class\r\n\"a\"; Cell wall \r\n;\r\nb;X,Y;;\r\n",
        "My labels, final\n\nprotein;where\nb;X,Y\na;Cell wall\nabsent;Z\n",
        "note,Label,Protein ID\n\"two\n\nlines\",Cell wall,a\n,\"X;Y\",>b the second\n",
        "\"id\"\t\"class\"\n\"1\"\t\"a\"\t\"Cell wall\"\n\"2\"\t\"b\"\t\"X,Y\"\n",
        "# made today, by hand, twice\n#id class\na   Cell wall\nb   X,Y\nc   Z\n",
        "a\tCell wall\nb\tX,Y\na\tCell wall\n",
    ] {
        assert_eq!(from_table(text, &["a", "b"]).unwrap(), ["Cell wall", "X+Y"], "{text}");
    }
}

#[test]
fn a_named_column_is_used() {
    let read = |name| LabelTable::from_reader(&b"id,class,fold\na,X,3\n"[..], "t.csv", Some(name));
    let folds = LabelSource::Table(read("Fold").unwrap()).labels(&proteins(&["a"]));
    assert_eq!(folds.unwrap(), [["3"]]);
    assert_refused(read("family"), "no column is 'family': id, class, fold");
}

#[test]
fn annotators_headers_match_a_table() {
    for (header, id) in [
        ("sp|P0A917|OMPX_ECOLI Outer membrane protein X OS=Escherichia coli", "P0A917"),
        ("sp|P0A917|OMPX_ECOLI", "OMPX_ECOLI"),
        ("P0A917", "sp|P0A917|OMPX_ECOLI"),
        ("NP_415335.1 outer membrane protein X [Escherichia coli]", "NP_415335"),
        ("gi|16128782|ref|NP_415335.1| outer membrane protein X", "NP_415335.1"),
        (
            "lcl|NC_000913.3_prot_NP_415335.1_801 [locus_tag=b0814] [protein_id=NP_415335.1]",
            "b0814",
        ),
        ("contig_1_2 # 337 # 2799 # 1 # ID=1_2;partial=00;start_type=ATG", "contig_1_2"),
        ("contig_1_2 # 337 # 2799 # 1 # ID=1_2;partial=00;start_type=ATG", "1_2"),
        ("gnl|Prokka|ABCDEFGH_00001 hypothetical protein", "ABCDEFGH_00001"),
        ("DOGAIA_00005 hypothetical protein", "DOGAIA_00005"),
    ] {
        assert_eq!(from_table(&format!("{id}\tX\n"), &[header]).unwrap(), ["X"], "{header}");
    }
}

#[test]
fn doubtful_tables_are_refused() {
    assert_refused(from_table("a,X\n", &["a", "a"]), "the id 'a'");
    assert_refused(from_table("a,X\na,Y\n", &["a"]), "line 2: a has another label on line 1");
    assert_refused(from_table("P1,X\n", &["sp|P1|A", "tr|P1|B"]), "fits both");
    assert_refused(from_table("orf,X\n", &["orf.1"]), "1 of 1 proteins: orf.1");
    assert_refused(from_table("a,X\nb,X,Y\n", &["a"]), "line 2: 3 cells");
    assert_refused(from_table("a X 1\nb Y 2\n", &["a"]), "ambiguous");
    assert_refused(from_table("a,X\nb,\"Y\nc,Z\n", &["a"]), "line 2: a quote");
    assert_refused(from_table("", &["a"]), "no rows");
}
