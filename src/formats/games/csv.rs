//! `csv`: a header and a game a row, as spreadsheets save them.

use csv::StringRecord;

use super::{
    codec::{Codec, Encoder, FileInfo, Reader},
    fields::{self, Column, Extras, Field, Setting},
    notation::may_hold_a_point,
};
use crate::{
    board::{Colour, Size},
    error::{Error, Result, bail},
    formats::{
        feed::Feed,
        loss::{Loss, Losses},
        text::{LimitedText, Text, escape},
    },
    record::{Detail, RawRecord, Termination},
    rules::Move,
    rules::notation::write_moves,
};

pub(super) const CODEC: Codec = Codec {
    magic: None,
    reader: Reader::Text { looks_like, read },
    encoder: Some(Encoder { header, write, losses }),
};

/// The delimiter of a table with one column, whose moves may have commas between them. It is ASCII's unit
/// separator, which text does not hold.
const NO_DELIMITER: char = '\x1f';

/// Where a table starts, and how its rows are split.
#[derive(Clone, Copy)]
struct Layout {
    lines_above_header: usize,
    delimiter: char,
}

impl Layout {
    /// Looks for the header among the first lines, as a title may come before it.
    fn find(head: &str) -> Option<Self> {
        let lines = head.lines().enumerate().filter(|(_, line)| !line.trim().is_empty());
        lines.take(20).find_map(|(lines_above_header, line)| {
            Some(Self { lines_above_header, delimiter: delimiter_of_header(line)? })
        })
    }
}

/// The delimiter of `line`, if it is a header with a `moves` column.
fn delimiter_of_header(line: &str) -> Option<char> {
    let is_moves = |cell: &str| unquoted(cell).trim().eq_ignore_ascii_case("moves");
    let delimiter = ['|', '\t', ';', ',']
        .into_iter()
        .filter(|&delimiter| line.split(delimiter).any(is_moves))
        .max_by_key(|&delimiter| line.matches(delimiter).count())?;
    Some(if line.contains(delimiter) { delimiter } else { NO_DELIMITER })
}

fn unquoted(cell: &str) -> &str {
    cell.trim().trim_matches('"')
}

fn looks_like(head: &str, _: &FileInfo) -> bool {
    let Some(Layout { lines_above_header, delimiter }) = Layout::find(head) else { return false };
    let mut lines = head.lines().skip(lines_above_header);
    let header = lines.next().unwrap_or_default();
    let is_sgf_or_json = header.trim_start().starts_with(['(', '{']);
    if is_sgf_or_json {
        return false;
    }
    // In a table of results, `moves` is a count.
    let column = header.split(delimiter).position(|cell| Field::named(unquoted(cell)) == Some(Field::Moves));
    let cells: Vec<&str> = lines.take(20).filter_map(|line| line.split(delimiter).nth(column?)).collect();
    let is_count = |cell: &str| cell.trim().parse::<f64>().is_ok() && !may_hold_a_point(cell.as_bytes());
    cells.is_empty() || !cells.into_iter().all(is_count)
}

fn read(text: &mut Text, input: &FileInfo, feed: &mut dyn Feed) -> Result<()> {
    let Some(layout) = Layout::find(text.head().text) else {
        bail!("found no header row with a `moves` column");
    };
    for _ in 0..layout.lines_above_header {
        text.next_line(feed)?;
    }
    let mut rows = RowReader::new(text, layout);
    let mut row = Row::default();
    rows.read(&mut row)?;
    let header = Header::new(row.cells.clone(), layout, input)?;

    feed.parse_with(fields::packed_parser(Setting::of(input)));
    let mut raw = Vec::new();
    while rows.read(&mut row)? {
        if row.used_cells() == 0 || row.cells == header.names {
            continue;
        }
        if header.is_total(&row) {
            input.remark("passed over a row of totals", feed);
            continue;
        }
        match header.pack(&row, &mut raw) {
            Ok(()) => feed.record(Some(row.line), &raw)?,
            Err(error) => feed.bad_record(error.at_line(row.line))?,
        }
    }
    Ok(())
}

#[derive(Default)]
struct Row {
    cells: StringRecord,
    /// The line that it starts on.
    line: u64,
    /// Whether the file ends within it.
    is_unterminated: bool,
}

impl Row {
    /// The number of cells, without blank ones at the end.
    fn used_cells(&self) -> usize {
        let blank = self.cells.iter().rev().take_while(|cell| cell.trim().is_empty()).count();
        self.cells.len() - blank
    }
}

struct RowReader<'t, 'a> {
    reader: csv::Reader<LimitedText<'t, 'a>>,
    lines_above: u64,
}

impl<'t, 'a> RowReader<'t, 'a> {
    fn new(text: &'t mut Text<'a>, layout: Layout) -> Self {
        let reader = csv::ReaderBuilder::new()
            .delimiter(layout.delimiter as u8)
            .has_headers(false)
            .flexible(true)
            .from_reader(LimitedText::new(text));
        Self { reader, lines_above: layout.lines_above_header as u64 }
    }

    /// Reads the next row into `row`, and returns whether there was one.
    fn read(&mut self, row: &mut Row) -> Result<bool> {
        self.reader.get_mut().reset_limit();
        let is_row = self.reader.read_record(&mut row.cells).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => Error::from(error),
            other => Error::invalid(format!("bad CSV: {other:?}")),
        })?;
        // The library puts the start of a row before any blank lines above it, so count back from its end.
        let stated_start = row.cells.position().map_or(1, csv::Position::line);
        let lines_in_row = row.cells.as_slice().matches('\n').count() as u64 + 1;
        let counted_start = self.reader.position().line().saturating_sub(lines_in_row);
        row.line = self.lines_above + stated_start.max(counted_start);
        row.is_unterminated = self.reader.get_ref().has_reached_end();
        Ok(is_row)
    }
}

struct Header {
    names: StringRecord,
    columns: Vec<Column>,
    moves_column: usize,
    delimiter: char,
}

impl Header {
    fn new(names: StringRecord, layout: Layout, input: &FileInfo) -> Result<Self> {
        let columns =
            Column::all(&names.iter().map(unquoted).collect::<Vec<_>>(), input.options.skips_annotations);
        for (place, column) in columns.iter().enumerate() {
            if matches!(column, Column::Field(_)) && columns[..place].contains(column) {
                let error = Error::invalid(format!("the column `{}` repeats an earlier one", &names[place]));
                return Err(error.at_line(layout.lines_above_header as u64 + 1));
            }
        }
        let moves_column =
            columns.iter().position(|column| *column == Column::Field(Field::Moves)).unwrap_or(0);
        Ok(Self { names, columns, moves_column, delimiter: layout.delimiter })
    }

    /// Whether the row is a spreadsheet's sum of the rows above.
    fn is_total(&self, row: &Row) -> bool {
        let moves = row.cells.get(self.moves_column).unwrap_or("");
        (moves.trim().is_empty() || is_label_of_total(moves)) && row.cells.iter().any(is_label_of_total)
    }

    /// Whether a quoted cell has run on into the rows below: to the end of the file, or over a whole row.
    fn has_open_quote(&self, row: &Row) -> bool {
        let text = row.cells.as_slice();
        if !text.contains('\n') {
            return false;
        }
        let columns = self.columns.len();
        let is_row = |line: &str| columns > 2 && line.split(self.delimiter).count() == columns;
        let holds_a_row = |cell: &str| cell.lines().skip(1).any(is_row);
        (row.is_unterminated && text.ends_with('\n')) || row.cells.iter().any(holds_a_row)
    }

    /// Makes `raw` the packed fields of a row.
    fn pack(&self, row: &Row, raw: &mut Vec<u8>) -> Result<()> {
        if self.has_open_quote(row) {
            bail!("a quote opens in this row and does not close, so it takes in the rows below");
        }
        let cells = row.cells.len();
        let columns = self.columns.len();
        if cells <= self.moves_column || (cells > columns && row.used_cells() > columns) {
            bail!("this row has {cells} fields, but the header has {columns}; is a quote missing?");
        }
        raw.clear();
        for (column, cell) in self.columns.iter().zip(&row.cells).filter(|(_, cell)| !cell.is_empty()) {
            match column {
                Column::Field(field) => fields::pack(raw, *field, escape::unguarded(cell)),
                Column::Tag(name) => fields::pack_tag(raw, name, escape::unguarded(cell)),
                Column::Unread => {}
            }
        }
        Ok(())
    }
}

fn is_label_of_total(cell: &str) -> bool {
    let word = cell.trim().trim_end_matches(':');
    ["total", "totals", "sum", "grand total"].iter().any(|label| word.eq_ignore_ascii_case(label))
}

fn header(_count: u64, _size: Size) -> Vec<u8> {
    "rows,cols,rule,to_move,recorded,black_player,white_player,event,date,black_stones,white_stones,moves,\
     termination,book_plies,sample,tags,annotations,opening,iso_date\n"
        .into()
}

/// The `csv` crate cannot be told to quote a cell for a semicolon in it, as [`escape::csv`] does.
fn write(record: &RawRecord, out: &mut Vec<u8>) -> Result<()> {
    let start = out.len();
    let size = record.size();
    out.extend(format!("{},{},", size.rows(), size.cols()).as_bytes());
    for (_, value) in fields::details(record) {
        escape::csv(out, value);
        out.push(b',');
    }
    let setup = record.setup();
    for &colour in Colour::ALL {
        escape::joined(out, fields::stones_of(&setup, colour), b" ", Move::write);
        // Empty brackets tell a position without stones from a game without moves.
        if setup.is_empty() && !record.flags.is_game() {
            out.extend(b"[]");
        }
        out.push(b',');
    }
    // A spreadsheet would take the minus signs of a pass for the start of a formula.
    if record.played().first().is_some_and(|first| first.point().is_none()) {
        out.push(b'\'');
    }
    write_moves(record.played(), record.first_to_move(), b" ", out);
    let extras = Extras::of(record);
    let book_plies = extras.book_plies.map(|plies| plies.to_string());
    let iso_date = record.iso_date().map(|date| date.to_string());
    let termination = record.facts.termination().map(Termination::name);
    for cell in [
        termination,
        book_plies.as_deref(),
        extras.sample,
        extras.tags.as_deref(),
        extras.annotations.as_deref(),
        record.opening_name(),
        iso_date.as_deref(),
    ] {
        out.push(b',');
        cell.into_iter().for_each(|cell| escape::csv(out, cell));
    }
    out.push(b'\n');
    fields::check_length(start, out)
}

fn losses(record: &RawRecord) -> Losses {
    let details = &record.texts[..Detail::Source as usize];
    Losses::of_tree(record).with(Loss::Spelling, details.iter().copied().any(escape::is_changed_in_a_cell))
}
