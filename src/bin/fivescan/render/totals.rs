//! The totals of `judge`.

use fivescan::{Finding, Outcome, OwnedRecord, Record, Summary};

use super::{
    numbers::{counted, percent, thousands},
    table::{cells, table},
};

#[derive(Default)]
pub struct Totals {
    outcomes: [u64; Outcome::ALL.len()],
    /// `None` unless findings were looked for.
    findings: Option<[u64; Finding::ALL.len()]>,
    pub errors: u64,
    first_record: Option<OwnedRecord>,
}

impl Totals {
    pub fn of_summary(summary: &Summary) -> Self {
        let outcomes = std::array::from_fn(|place| summary.count(Outcome::ALL[place]));
        Self {
            outcomes,
            findings: None,
            errors: summary.errors(),
            first_record: summary.sole_record().map(Into::into),
        }
    }

    /// Empty totals that count findings too.
    pub fn with_findings() -> Self {
        Self { findings: Some(Default::default()), ..Self::default() }
    }

    #[inline]
    pub fn add(&mut self, record: &Record) {
        self.outcomes[record.verdict().outcome as usize] += 1;
        if let Some(counts) = &mut self.findings {
            record.findings().for_each(|finding| counts[finding as usize] += 1);
        }
        self.first_record.get_or_insert_with(|| OwnedRecord::from(*record));
    }

    pub fn merge(&mut self, other: Self) {
        for (sum, count) in self.outcomes.iter_mut().zip(other.outcomes) {
            *sum += count;
        }
        if let (Some(sums), Some(counts)) = (&mut self.findings, other.findings) {
            for (sum, count) in sums.iter_mut().zip(counts) {
                *sum += count;
            }
        }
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

    /// Nothing, unless findings were looked for.
    pub fn findings_as_text(&self) -> String {
        let Some(counts) = self.findings else { return String::new() };
        let found = self.named_findings().filter(|&(_, count)| count > 0);
        let rows = found.map(|(name, count)| cells![name, thousands(count)]);
        format!("{}\n{}", counted(counts.iter().sum(), "finding"), table("l", rows))
    }
}
