//! The totals of `judge`.

use fivescan::{Adjudication, Finding, Outcome, OwnedRecord, Record, Summary};

use super::{
    numbers::{counted, percent, thousands},
    table::{cells, table},
};

/// What is counted of the unfinished records, by its name in JSON and in words.
const PROOFS: [(&str, &str); 5] = [
    ("proved_black", "won by Black"),
    ("proved_white", "won by White"),
    ("proved_draw", "drawn"),
    ("proof_none", "without a forced win"),
    ("proof_open", "left open by the budget"),
];

#[derive(Default, Clone)]
pub struct Totals {
    outcomes: [u64; Outcome::ALL.len()],
    /// `None` unless findings were looked for.
    findings: Option<[u64; Finding::ALL.len()]>,
    /// Likewise, proofs.
    proofs: Option<[u64; PROOFS.len()]>,
    pub errors: u64,
    first_record: Option<OwnedRecord>,
}

impl Totals {
    pub fn of_summary(summary: &Summary) -> Self {
        let outcomes = std::array::from_fn(|place| summary.count(Outcome::ALL[place]));
        Self {
            outcomes,
            findings: None,
            proofs: None,
            errors: summary.errors(),
            first_record: summary.sole_record().map(Into::into),
        }
    }

    /// Empty totals that may count these too.
    pub fn counting(findings: bool, proofs: bool) -> Self {
        Self {
            findings: findings.then(Default::default),
            proofs: proofs.then(Default::default),
            ..Self::default()
        }
    }

    #[inline]
    pub fn add(&mut self, record: &Record, adjudication: Option<&Adjudication>) {
        if let (Some(counts), Some(adjudication)) = (&mut self.proofs, adjudication) {
            counts[match adjudication {
                Adjudication::Proved(proved) => proved.result as usize,
                Adjudication::Undecided => 3,
                Adjudication::Open => 4,
            }] += 1;
        }
        self.outcomes[record.verdict().outcome as usize] += 1;
        if let Some(counts) = &mut self.findings {
            record.findings().for_each(|finding| counts[finding as usize] += 1);
        }
        self.first_record.get_or_insert_with(|| OwnedRecord::from(*record));
    }

    pub fn merge(&mut self, other: Self) {
        let sums = self
            .outcomes
            .iter_mut()
            .chain(self.findings.iter_mut().flatten())
            .chain(self.proofs.iter_mut().flatten());
        let counts = other
            .outcomes
            .into_iter()
            .chain(other.findings.into_iter().flatten())
            .chain(other.proofs.into_iter().flatten());
        sums.zip(counts).for_each(|(sum, count)| *sum += count);
        self.first_record = self.first_record.take().or(other.first_record);
    }

    fn records(&self) -> u64 {
        self.outcomes.iter().sum()
    }

    /// The record, if the input had one and nothing else.
    pub fn sole_record(&self) -> Option<Record<'_>> {
        self.first_record
            .as_ref()
            .filter(|_| self.records() == 1 && self.errors == 0)
            .map(OwnedRecord::record)
    }

    pub fn has_findings(&self) -> bool {
        self.named_findings().any(|(_, count)| count > 0)
    }

    pub fn has_proofs(&self) -> bool {
        self.proofs.is_some_and(|[black, white, draw, ..]| black + white + draw > 0)
    }

    fn named_outcomes(&self) -> impl Iterator<Item = (&'static str, u64)> {
        Outcome::ALL.iter().map(|outcome| outcome.name()).zip(self.outcomes)
    }

    fn named_findings(&self) -> impl Iterator<Item = (&'static str, u64)> {
        Finding::ALL.iter().map(|finding| finding.name()).zip(self.findings.into_iter().flatten())
    }

    fn named_counts(&self) -> impl Iterator<Item = (&'static str, u64)> {
        [("records", self.records())]
            .into_iter()
            .chain(self.named_outcomes())
            .chain([("errors", self.errors)])
            .chain(PROOFS.map(|names| names.0).into_iter().zip(self.proofs.into_iter().flatten()))
    }

    pub fn as_json(&self) -> String {
        let field = |(name, count)| format!("\"{name}\":{count}");
        let mut fields: Vec<String> = self.named_counts().map(field).collect();
        if self.findings.is_some() {
            let found: Vec<String> =
                self.named_findings().filter(|&(_, count)| count > 0).map(field).collect();
            fields.push(format!("\"findings\":{{{}}}", found.join(",")));
        }
        format!("{{{}}}\n", fields.join(","))
    }

    pub fn as_csv(&self) -> String {
        let columns = self.named_counts().chain(self.named_findings());
        let (names, counts): (Vec<_>, Vec<_>) =
            columns.map(|(name, count)| (name, count.to_string())).unzip();
        format!("{}\n{}\n", names.join(","), counts.join(","))
    }

    pub fn outcomes_as_text(&self) -> String {
        let records = self.records();
        let mut text = counted(records, "record");
        if self.errors > 0 {
            text += &format!(", and {}", counted(self.errors, "error"));
        }
        text += "\n";
        if records > 0 {
            let rows = self
                .named_outcomes()
                .map(|(name, count)| cells![name, thousands(count), percent(count, records)]);
            text += &table("l", rows);
        }
        text
    }

    /// Nothing, unless proofs were looked for.
    pub fn proofs_as_text(&self) -> String {
        let Some(counts) = self.proofs else { return String::new() };
        let rows = PROOFS.iter().zip(counts).map(|((_, words), count)| cells![words, thousands(count)]);
        format!("{} with best play\n{}", counted(counts.iter().sum(), "unfinished record"), table("l", rows))
    }

    /// Nothing, unless findings were looked for.
    pub fn findings_as_text(&self) -> String {
        let Some(counts) = self.findings else { return String::new() };
        let found = self.named_findings().filter(|&(_, count)| count > 0);
        let rows = found.map(|(name, count)| cells![name, thousands(count)]);
        format!("{}\n{}", counted(counts.iter().sum(), "finding"), table("l", rows))
    }
}
