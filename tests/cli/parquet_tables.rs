//! Parquet as other programs write it.

use parquet::{
    basic::Compression,
    column::writer::ColumnWriter,
    data_type::ByteArray,
    file::{
        properties::{WriterProperties, WriterVersion},
        writer::SerializedFileWriter,
    },
    schema::parser::parse_message_type,
};

use crate::common::{Run, brief, pipe};

/// A column's values, its definition levels and its repetition levels.
enum Cells<'a> {
    Bytes(&'a [&'a [u8]], &'a [i16], &'a [i16]),
    Numbers(&'a [i32], &'a [i16], &'a [i16]),
}

const ONE_GAME: Cells = Cells::Bytes(&[b"h8 i9"], &[], &[]);

fn table_with(properties: WriterProperties, schema: &str, columns: &[Cells]) -> Vec<u8> {
    let schema = parse_message_type(&format!("message table {{ {schema} }}")).unwrap();
    let mut file = SerializedFileWriter::new(Vec::new(), schema.into(), properties.into()).unwrap();
    let mut group = file.next_row_group().unwrap();
    for cells in columns {
        let mut column = group.next_column().unwrap().unwrap();
        match (column.untyped(), cells) {
            (ColumnWriter::ByteArrayColumnWriter(writer), Cells::Bytes(values, definitions, repetitions)) => {
                let values: Vec<ByteArray> = values.iter().map(|value| value.to_vec().into()).collect();
                writer.write_batch(&values, levels(definitions), levels(repetitions)).unwrap()
            }
            (ColumnWriter::Int32ColumnWriter(writer), Cells::Numbers(values, definitions, repetitions)) => {
                writer.write_batch(values, levels(definitions), levels(repetitions)).unwrap()
            }
            _ => panic!("the cells do not fit the schema"),
        };
        column.close().unwrap();
    }
    group.close().unwrap();
    file.into_inner().unwrap()
}

fn levels(levels: &[i16]) -> Option<&[i16]> {
    (!levels.is_empty()).then_some(levels)
}

fn convert(args: &str, schema: &str, columns: &[Cells]) -> Run {
    pipe(&format!("convert --to jsonl {args}"), table_with(Default::default(), schema, columns))
}

fn list_of(name: &str, element: &str) -> String {
    format!("optional group {name} (LIST) {{ repeated group list {{ {element} }} }}")
}

#[test]
fn bytes_that_are_not_utf8_need_their_encoding() {
    // The first name is valid UTF-8 too, though it means something else there.
    let names = ["陆", "王芳"].map(|name| encoding_rs::GBK.encode(name).0);
    let columns = [Cells::Bytes(&[b"h8", b"h8"], &[], &[]), Cells::Bytes(&[&names[0], &names[1]], &[], &[])];
    for kind in ["", "(UTF8)"] {
        let schema = &format!("required binary moves; required binary black {kind};");
        convert("", schema, &columns).fails("column \"black\"").says("--encoding");
        assert_eq!(
            brief(&convert("--encoding gbk", schema, &columns).ok().rows(), "black_player"),
            ["陆", "王芳"]
        );
    }
}

#[test]
fn a_null_keeps_its_place_in_a_list_that_is_a_tag() {
    let schema = &format!("required binary moves; {}", list_of("clock", "optional int32 element;"));
    let tags = |clock| brief(&convert("", schema, &[ONE_GAME, clock]).ok().rows(), "tags");
    assert_eq!(tags(Cells::Numbers(&[5, 7], &[3, 2, 3, 2], &[0, 1, 1, 1])), [r#"{"clock":"5 null 7 null"}"#]);
    assert_eq!(tags(Cells::Numbers(&[], &[1], &[0])), ["-"]);
}

#[test]
fn a_list_of_pairs_is_moves_and_half_a_pair_is_an_error() {
    let schema = &list_of("moves", &list_of("element", "optional int32 element;"));
    let read = |moves| convert("--pairs row-col-0", schema, &[moves]);
    let padded = Cells::Numbers(&[7, 7, 6, 8], &[5, 5, 5, 5, 2], &[0, 2, 1, 2, 1]);
    assert_eq!(brief(&read(padded).ok().rows(), "moves"), ["h8,i9"]);
    read(Cells::Numbers(&[7, 7, 6], &[5, 5, 5, 4], &[0, 2, 1, 2])).fails("a move is null");
}

#[test]
fn a_page_must_unpack_to_the_size_that_it_states() {
    for compression in [Compression::GZIP(Default::default()), Compression::LZ4] {
        for version in [WriterVersion::PARQUET_1_0, WriterVersion::PARQUET_2_0] {
            let properties =
                WriterProperties::builder().set_compression(compression).set_writer_version(version);
            let moves = format!("h8{}i9", " ".repeat(4000));
            let cells = Cells::Bytes(&[moves.as_bytes()], &[1], &[]);
            let mut table = table_with(
                properties.set_dictionary_enabled(false).build(),
                "optional binary moves;",
                &[cells],
            );
            assert_eq!(brief(&pipe("convert --to jsonl", &table).ok().rows(), "moves"), ["h8,i9"]);
            // The high bits of the first page's unpacked size.
            table[8] /= 2;
            pipe("judge", table).fails("damaged");
        }
    }
}

#[test]
fn a_huge_footer_is_refused_unread() {
    pipe("judge", [&b"PAR1"[..], &(65_u32 << 20).to_le_bytes(), b"PAR1"].concat()).fails("limit of 64 MiB");
}

#[test]
fn a_list_of_cell_numbers_is_not_taken_for_pairs() {
    let schema = &list_of("moves", "optional int32 element;");
    let cells = [Cells::Numbers(&[112, 128], &[3, 3], &[0, 1])];
    assert_eq!(brief(&convert("--pairs cell-0", schema, &cells).ok().rows(), "moves"), ["h8,i7"]);
    convert("--pairs row-col-0", schema, &cells).fails("cell");
}
