use std::{
    io::{self, Seek},
    path::PathBuf,
};

use fivescan::{Adjudication, Exercise, Record, Scan};

use crate::{
    Status,
    args::{Proving, style_for},
    console::Console,
    failure::{Result, fail},
    inputs::Inputs,
    listing::{self, Entries, Listing},
    render::{diagram::Diagram, numbers::filter_line, proofs::proof_in_words, terminal, totals::Totals},
    sink::Sink,
};

/// Say who has won each game or position
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fivescan judge tournament.zip --check
  fivescan judge games.five --rule renju --format csv -o verdicts.csv
  fivescan judge tournament.zip --prove --outcome unfinished
  fivescan judge --format baekjoon < board.txt")]
pub struct Args {
    #[command(flatten)]
    proving: Proving,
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
        let scan = self.proving.apply(self.inputs.scan(console)?).skip_annotations();
        let sink = Sink::open(self.output.as_deref(), &scan)?;
        let sink = if self.check { sink.outlasting_its_reader() } else { sink };
        let style = style_for(self.format, self.output.as_deref(), console)?;
        let scan = self.suit_to_exercise(scan, style, console)?;
        let has_findings = match style {
            Style::Parquet if self.summary => {
                fail!("Parquet holds a row for each record, so give no --summary")
            }
            Style::Npy | Style::Baekjoon | Style::Xo if self.proving.prove => {
                fail!("this format has no place for a proof; use --format text, json, csv or parquet")
            }
            Style::Npy => self.write_outcomes(&scan, sink, console).map(|()| false)?,
            Style::Text => self.print_overview(style, &scan, sink, console)?,
            _ if self.summary => self.print_overview(style, &scan, sink, console)?,
            Style::Json => self.print_rows(listing::Style::Json, &scan, sink, console)?,
            Style::Jsonl => self.print_rows(listing::Style::Jsonl, &scan, sink, console)?,
            Style::Csv => self.print_rows(listing::Style::Csv, &scan, sink, console)?,
            Style::Parquet => self.print_rows(listing::Style::Parquet, &scan, sink, console)?,
            Style::Baekjoon => print_answers(Exercise::Baekjoon, &scan, sink, console)?,
            Style::Xo => print_answers(Exercise::Xo, &scan, sink, console)?,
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
        Ok(if self.inputs.judging.values("rule").is_empty() { scan.rule(rule) } else { scan })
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

    /// Prints the findings if they are asked for, and then the totals or the only record. This and the other ways to
    /// print return whether they came upon any finding.
    fn print_overview(&self, style: Style, scan: &Scan, mut sink: Sink, console: &Console) -> Result<bool> {
        let has_colour = sink.has_colour();
        let explains = style == Style::Text && !self.summary;
        let totals = if self.check || self.proving.prove {
            self.look_closer(scan, explains, &mut sink, console)?
        } else {
            Totals::of_summary(&scan.summary()?)
        };
        let gap = if explains && (totals.has_findings() || totals.has_proofs()) { "\n" } else { "" };
        let filter = if style == Style::Text { filter_line(scan.current_filter()) } else { String::new() };
        sink.finish([gap, &filter, &self.render(&totals, style, has_colour)].concat(), console)?;
        Ok(totals.has_findings())
    }

    fn render(&self, totals: &Totals, style: Style, has_colour: bool) -> String {
        match (style, totals.sole_record()) {
            (Style::Text, Some(record)) if !self.summary => {
                terminal::record(&record, &Diagram::at_end(&record), false, has_colour)
                    + &totals.proofs_as_text()
                    + &totals.findings_as_text()
            }
            (Style::Text, _) => {
                totals.outcomes_as_text() + &totals.proofs_as_text() + &totals.findings_as_text()
            }
            (Style::Csv, _) => totals.as_csv(),
            _ => totals.as_json(),
        }
    }

    /// Counts the outcomes, and the findings and the proofs that are asked for. With `explains` it lists each of those.
    fn look_closer(&self, scan: &Scan, explains: bool, sink: &mut Sink, console: &Console) -> Result<Totals> {
        let checks = self.check;
        let add = |(totals, lines): &mut (Totals, String),
                   record: Record,
                   adjudication: Option<Adjudication>| {
            totals.add(&record, adjudication.as_ref());
            if explains && checks && record.has_findings() {
                for (finding, explanation) in record.explain_findings() {
                    *lines += &format!("{}: {finding}: {explanation}\n", terminal::place(&record));
                }
            }
            if let Some(proved) = adjudication.as_ref().and_then(Adjudication::proved).filter(|_| explains) {
                *lines += &format!("{}: {}\n", terminal::place(&record), proof_in_words(&record, proved));
            }
        };
        let empty = Totals::counting(self.check, self.proving.prove);
        let mut whole = empty.clone();
        scan.fold_with_proofs(
            || (empty.clone(), String::new()),
            add,
            |(totals, lines)| {
                whole.merge(totals);
                sink.put(lines, console)
            },
        )?;
        whole.errors = console.errors();
        Ok(whole)
    }

    fn print_rows(&self, style: listing::Style, scan: &Scan, sink: Sink, console: &Console) -> Result<bool> {
        if !self.proving.prove {
            let mut listing = Listing::new::<Record>(sink, style, console)?;
            let records_with_findings = listing.put_verdicts(scan)?;
            return listing.finish("").map(|()| records_with_findings > 0);
        }
        let mut listing = Listing::new::<(Record, Option<Adjudication>)>(sink, style, console)?;
        let mut has_any_finding = false;
        scan.fold_with_proofs(
            || (Entries::new(style), false),
            |(entries, has_findings), record, adjudication| {
                *has_findings |= record.has_findings();
                entries.add(&(record, adjudication), String::new);
            },
            |(entries, has_findings)| {
                has_any_finding |= has_findings;
                listing.put(entries)
            },
        )?;
        listing.finish("").map(|()| has_any_finding)
    }
}

fn print_answers(exercise: Exercise, scan: &Scan, mut sink: Sink, console: &Console) -> Result<bool> {
    let add = |(answers, has_findings): &mut (Vec<u8>, bool), record: Record| {
        exercise.write_answer(&record, answers);
        answers.push(b'\n');
        *has_findings |= record.has_findings();
    };
    let mut has_any_finding = false;
    scan.fold_in_parts(Default::default, add, |(answers, has_findings)| {
        has_any_finding |= has_findings;
        sink.put(answers, console)
    })?;
    sink.finish("", console)?;
    Ok(has_any_finding)
}
