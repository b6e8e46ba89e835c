use std::{
    io::{self, Seek},
    path::PathBuf,
};

use fivescan::{Exercise, Record, Scan, rows};

use crate::{
    Status,
    args::{Inputs, style_for},
    console::Console,
    failure::{Result, fail},
    filters::Filters,
    listing::{Layout, Listing},
    render::{diagram::Diagram, numbers::filter_line, terminal, totals::Totals},
    sink::Sink,
};

/// Say who has won each game or position
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fivescan judge tournament.zip --check
  fivescan judge games.five --rule renju --format csv -o verdicts.csv
  fivescan judge --format baekjoon < board.txt")]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// What to print [default: as the extension of -o says, else text]
    #[arg(long)]
    format: Option<Style>,
    /// Print only the totals; this is the fastest
    #[arg(long)]
    summary: bool,
    /// Look for what is wrong with the records, and exit with 1 if anything is
    #[arg(long)]
    check: bool,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    filters: Filters,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Style {
    Text,
    Json,
    Jsonl,
    Csv,
    Baekjoon,
    Xo,
    Parquet,
    Npy,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Status> {
        let scan = self.filters.apply(self.inputs.scan(console)?).skip_annotations();
        let sink = Sink::open(self.output.as_deref(), &scan)?;
        let sink = if self.check { sink.outlasting_its_reader() } else { sink };
        let style = style_for(self.format, self.output.as_deref(), console)?;
        let scan = self.suit_to_exercise(scan, style, console)?;
        let has_findings = match style {
            Style::Parquet => self.write_parquet(&scan, sink, console)?,
            Style::Npy => self.write_outcomes(&scan, sink, console).map(|()| false)?,
            Style::Text => self.print_overview(style, &scan, sink, console)?,
            _ if self.summary => self.print_overview(style, &scan, sink, console)?,
            Style::Csv => print_rows(rows::Style::Csv, &scan, sink, console)?,
            Style::Jsonl => print_rows(rows::Style::Json, &scan, sink, console)?,
            _ => print_entries(style, &scan, sink, console)?,
        };
        Ok(Status::flagged_if(self.check && has_findings))
    }

    /// Baekjoon 2615 and the cờ caro exercise each have a rule of their own, and allow nothing to be printed but
    /// the answer.
    fn suit_to_exercise<'a>(&self, scan: Scan<'a>, style: Style, console: &Console) -> Result<Scan<'a>> {
        let (scan, rule) = match style {
            Style::Baekjoon => (scan, Exercise::Baekjoon.rule()),
            Style::Xo => (scan.caro_exercise(), Exercise::Xo.rule()),
            _ => return Ok(scan),
        };
        if self.summary {
            fail!("the exercise formats have no summary; use --format text, json or csv");
        }
        console.be_quiet();
        Ok(scan.rule(self.inputs.rule.unwrap_or(rule)))
    }

    /// This and the other ways to print return whether they came upon any finding.
    fn write_parquet(&self, scan: &Scan, mut sink: Sink, console: &Console) -> Result<bool> {
        if self.summary || sink.is_terminal() {
            fail!("Parquet holds a row for each record, and is not text: give -o FILE, and no --summary");
        }
        let records_with_findings = scan.write_parquet_rows(&mut sink)?;
        sink.finish("", console)?;
        Ok(records_with_findings > 0)
    }

    fn write_outcomes(&self, scan: &Scan, mut sink: Sink, console: &Console) -> Result<()> {
        if self.summary || self.check || sink.is_terminal() {
            fail!(
                "npy holds only the outcome of each record, and is not text: give -o FILE, and no --summary or --check"
            );
        }
        // The header is written last, which a pipe does not allow.
        if let Sink::File(output) = &mut sink
            && output.stream_position().is_ok()
        {
            scan.write_outcomes(output)?;
        } else {
            let mut copy = tempfile::tempfile()?;
            scan.write_outcomes(&mut copy)?;
            copy.rewind()?;
            io::copy(&mut copy, &mut sink)?;
        }
        sink.finish("", console)
    }

    /// Prints the findings if they are asked for, and then the totals or the only record.
    fn print_overview(&self, style: Style, scan: &Scan, sink: Sink, console: &Console) -> Result<bool> {
        let has_colour = sink.has_colour();
        let mut listing = Listing::new(sink, Layout::Lines, console);
        let totals = if self.check {
            check(scan, style == Style::Text && !self.summary, &mut listing, console)?
        } else {
            let (summary, sole_record) = scan.summary_and_sole_record()?;
            Totals::of_summary(summary, sole_record)
        };
        let gap = if listing.is_empty() { "" } else { "\n" };
        let filter = if style == Style::Text { filter_line(scan.current_filter()) } else { String::new() };
        listing.finish(&[gap, &filter, &self.render(&totals, style, has_colour)].concat())?;
        Ok(totals.has_findings())
    }

    fn render(&self, totals: &Totals, style: Style, has_colour: bool) -> String {
        match (style, totals.sole_record()) {
            (Style::Text, Some(record)) if !self.summary => {
                terminal::record(&record, &Diagram::at_end(&record), false, has_colour)
                    + &totals.findings_as_text()
            }
            (Style::Text, _) => totals.outcomes_as_text() + &totals.findings_as_text(),
            (Style::Csv, _) => totals.as_csv(),
            _ => totals.as_json(),
        }
    }
}

/// Counts outcomes and findings, and with `explains` lists each finding.
fn check(scan: &Scan, explains: bool, listing: &mut Listing, console: &Console) -> Result<Totals> {
    let add = |(totals, lines): &mut (Totals, Vec<u8>), record: Record| {
        totals.add(&record);
        if explains && record.has_findings() {
            for (finding, explanation) in record.explain_findings() {
                lines.extend(format!("{}: {finding}: {explanation}\n", terminal::place(&record)).as_bytes());
            }
        }
    };
    let mut whole = Totals::with_findings();
    let start = || (Totals::with_findings(), Vec::new());
    scan.fold_in_parts(start, add, |(totals, lines)| {
        whole.merge(totals);
        listing.put(lines)
    })?;
    whole.errors = console.errors();
    Ok(whole)
}

fn print_rows(style: rows::Style, scan: &Scan, mut sink: Sink, console: &Console) -> Result<bool> {
    if style == rows::Style::Csv {
        sink.put(rows::csv_header() + "\n", console)?;
    }
    let records_with_findings = scan.write_rows(style, |lines| sink.put(lines, console))?;
    sink.finish("", console)?;
    Ok(records_with_findings > 0)
}

/// Prints a JSON array, or the answers to an exercise.
fn print_entries(style: Style, scan: &Scan, sink: Sink, console: &Console) -> Result<bool> {
    let layout = if style == Style::Json { Layout::JsonArray } else { Layout::Lines };
    let mut listing = Listing::new(sink, layout, console);
    let write_row: fn(&Record, &mut Vec<u8>) = match style {
        Style::Baekjoon => |record, out| Exercise::Baekjoon.write_answer(record, out),
        Style::Xo => |record, out| Exercise::Xo.write_answer(record, out),
        _ => rows::write_json,
    };
    let add = |(entries, has_findings): &mut (Vec<u8>, bool), record: Record| {
        layout.add(entries, |out| write_row(&record, out));
        *has_findings |= record.has_findings();
    };
    let mut has_any_finding = false;
    scan.fold_in_parts(Default::default, add, |(entries, has_findings)| {
        has_any_finding |= has_findings;
        listing.put(entries)
    })?;
    listing.finish("")?;
    Ok(has_any_finding)
}
