use std::path::PathBuf;

use super::{
    Console, Status,
    args::Inputs,
    listing::{Lines, Listing},
};
use crate::{
    Finding, Outcome, Record, Rule, Summary,
    error::{Result, bail},
    formats::parquet::ParquetWriter,
    record::Batch,
    render::{
        diagram::Diagram,
        rows,
        table::{cells, table},
        terminal::{self, counted, percent, thousands},
    },
    scan::Grain,
};

/// Say who has won each game or position
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fivescan judge tournament.zip --check
  fivescan judge games.five --rule renju --format csv -o verdicts.csv
  fivescan judge --format baekjoon < board.txt")]
pub(super) struct Args {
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
}

#[derive(Default)]
struct Totals {
    summary: Summary,
    findings: [u64; Finding::ALL.len()],
    /// The drawing of a record that may turn out to be the only one.
    drawing: Option<String>,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Status> {
        let style =
            self.format.or_else(|| super::args::by_extension(self.output.as_deref())).unwrap_or(Style::Text);
        let mut scan = self.inputs.scan(console)?;
        if matches!(style, Style::Baekjoon | Style::Xo) {
            if self.summary {
                bail!("the exercise formats have no summary; use --format text, json or csv");
            }
            console.be_quiet();
            scan.hints.caro_exercise = style == Style::Xo;
            scan = scan.rule(self.inputs.rule.unwrap_or(if style == Style::Xo {
                Rule::Freestyle
            } else {
                Rule::Standard
            }));
        }
        let sink = self.inputs.sink(self.output.as_deref())?;
        if style == Style::Parquet {
            if self.summary || sink.is_terminal() {
                bail!("Parquet holds a row for each record, and is not text: give -o FILE, and no --summary");
            }
            let (mut writer, mut found) = (ParquetWriter::new(sink, false)?, false);
            scan.tables(&mut |table, is_flawed| {
                found |= is_flawed;
                writer.push(&table)
            })?;
            return writer.finish()?.finish("", console).map(|()| Status::flagged_if(self.check && found));
        }
        let has_rows = !self.summary && style != Style::Text;
        let (judge, colour, is_array) = (&scan.judge, sink.has_colour(), has_rows && style == Style::Json);
        let header = (has_rows && style == Style::Csv).then_some(rows::CSV_HEADER);
        let mut listing = Listing::new(sink, console, header, is_array)?;

        let add = |(totals, lines): &mut (Totals, Lines), batch: &Batch| {
            let draws = style == Style::Text && !self.summary && batch.len == 1;
            if !has_rows && !self.check && !draws {
                return judge.count(batch).map(|outcomes| totals.summary.add(outcomes));
            }
            for row in judge.judge(batch)?.rows() {
                totals.summary.outcomes[row.verdict.outcome as usize] += 1;
                for finding in row.findings() {
                    totals.findings[finding as usize] += 1;
                    if self.check && !self.summary && style == Style::Text {
                        lines.push(false, |out| {
                            out.extend(
                                format!("{}: {finding}: {}", terminal::place(&row), row.explain(finding))
                                    .as_bytes(),
                            )
                        });
                    }
                }
                if has_rows {
                    lines.push(is_array, |out| style.write(&row, out));
                } else if draws {
                    totals.drawing =
                        Some(terminal::record(&row, &Diagram::of(&row, usize::MAX), false, colour));
                }
            }
            Ok(())
        };
        let mut all = Totals::default();
        let grain = if has_rows || self.check { Grain::Fine } else { Grain::Coarse };
        let errors = scan.fold(grain, &add, &mut |(totals, lines)| {
            all.summary.add(totals.summary.outcomes);
            all.findings.iter_mut().zip(totals.findings).for_each(|(sum, count)| *sum += count);
            all.drawing = totals.drawing.or(all.drawing.take());
            listing.put(lines)
        })?;
        all.summary.errors = errors;

        let gap = if listing.is_empty() { "" } else { "\n" };
        listing.finish(&match style {
            _ if has_rows => String::new(),
            Style::Text => gap.to_owned() + &all.text(self.check),
            Style::Csv => all.csv(self.check),
            _ => all.json(self.check),
        })?;
        Ok(Status::flagged_if(self.check && all.findings.iter().any(|&count| count > 0)))
    }
}

impl Style {
    #[inline]
    fn write(self, row: &Record, out: &mut Vec<u8>) {
        match self {
            Self::Csv => rows::csv(row, out),
            Self::Baekjoon => rows::baekjoon(row, out),
            Self::Xo => rows::xo(row, out),
            _ => {
                rows::open_json(row, out);
                out.push(b'}');
            }
        }
    }
}

impl Totals {
    fn counts(&self) -> impl Iterator<Item = (&'static str, u64)> {
        let outcomes = Outcome::ALL.iter().map(|&outcome| (outcome.name(), self.summary.count(outcome)));
        [("records", self.summary.records())]
            .into_iter()
            .chain(outcomes)
            .chain([("errors", self.summary.errors)])
    }

    fn findings(&self) -> impl Iterator<Item = (&'static str, u64)> {
        Finding::ALL.iter().map(|finding| finding.name()).zip(self.findings)
    }

    fn json(&self, check: bool) -> String {
        let fields = |pairs: Vec<(&str, u64)>| {
            pairs.iter().map(|(name, count)| format!("\"{name}\":{count}")).collect::<Vec<_>>().join(",")
        };
        let findings = check.then(|| {
            format!(",\"findings\":{{{}}}", fields(self.findings().filter(|pair| pair.1 > 0).collect()))
        });
        format!("{{{}{}}}\n", fields(self.counts().collect()), findings.unwrap_or_default())
    }

    fn csv(&self, check: bool) -> String {
        let pairs = self.counts().chain(self.findings().filter(|_| check));
        let (names, counts): (Vec<_>, Vec<_>) = pairs.map(|(name, count)| (name, count.to_string())).unzip();
        format!("{}\n{}\n", names.join(","), counts.join(","))
    }

    fn text(&self, check: bool) -> String {
        let (records, errors) = (self.summary.records(), self.summary.errors);
        let mut text = self.drawing.clone().filter(|_| records == 1 && errors == 0).unwrap_or_else(|| {
            let row = |&outcome: &Outcome| {
                cells![
                    outcome,
                    thousands(self.summary.count(outcome)),
                    percent(self.summary.count(outcome), records)
                ]
            };
            let errors =
                if errors > 0 { format!(", and {}", counted(errors, "error")) } else { String::new() };
            format!(
                "{}{errors}\n{}",
                counted(records, "record"),
                table("l", Outcome::ALL.iter().filter(|_| records > 0).map(row))
            )
        });
        if check {
            let rows =
                self.findings().filter(|pair| pair.1 > 0).map(|(name, count)| cells![name, thousands(count)]);
            text += &format!("{}\n{}", counted(self.findings.iter().sum(), "finding"), table("l", rows));
        }
        text
    }
}
