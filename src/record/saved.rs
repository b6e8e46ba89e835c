//! A judged record as one value, so that it can go to another process.

use serde::{Deserialize, Serialize};

use super::{DateOrder, Entries, Findings, Flags, Judgement, Matched, OwnedRecord, RawRecord, Record, Trust};
use crate::{
    board::{Colour, Size, Symmetry},
    error::{Error, Result, bail},
    game::Game,
    rules::{Move, OpeningRule, Rule},
};

/// The board and the verdict are left out, as they follow from the stones.
#[derive(Serialize, Deserialize)]
struct Saved {
    size: Size,
    stones: Vec<u16>,
    flags: u16,
    facts: [u16; 2],
    entries: Vec<u8>,
    texts: [String; 5],
    date_order: Option<DateOrder>,
    index: u64,
    findings: Findings,
    trust: Trust,
    /// The ply, and the place of the symmetry among those of the size.
    matched: Option<(u16, usize)>,
    side: Option<Colour>,
    opening_rule: Option<OpeningRule>,
}

impl OwnedRecord {
    /// All of the record, with its judgement, for [`Self::from_bytes`] of the same release. To keep a record for
    /// longer, [write](crate::Writer) it.
    ///
    /// ```
    /// use fivescan::{OwnedRecord, Scan};
    ///
    /// let sent = Scan::new(["data/games.jsonl"]).nth(3)?.expect("it has more games");
    /// let received = OwnedRecord::from_bytes(&sent.to_bytes())?;
    /// assert_eq!(received.record().describe(), sent.record().describe());
    /// # Ok::<(), fivescan::Error>(())
    /// ```
    pub fn to_bytes(&self) -> Vec<u8> {
        let record @ Record { raw, judgement } = self.record();
        let place_of = |wanted| Symmetry::all(raw.size()).take_while(|&other| other != wanted).count();
        let saved = Saved {
            size: raw.size(),
            stones: bytemuck::cast_slice(&record.game().stones).to_vec(),
            flags: bytemuck::cast(raw.flags),
            facts: bytemuck::cast(raw.facts),
            entries: raw.entries.0.into(),
            texts: raw.texts.map(String::from),
            date_order: raw.date_order,
            index: raw.index,
            findings: judgement.findings,
            trust: judgement.trust,
            matched: judgement.matched.map(|matched| (matched.ply, place_of(matched.symmetry))),
            side: judgement.side,
            opening_rule: judgement.opening_rule,
        };
        serde_json::to_vec(&saved).expect("it has only numbers and text")
    }

    /// The record that [`Self::to_bytes`] gave.
    ///
    /// # Errors
    /// If the bytes are not such a record.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let saved: Saved = serde_json::from_slice(bytes)
            .map_err(|error| Error::invalid(format!("this is no saved record: {error}")))?;
        let flags: Flags = bytemuck::cast(saved.flags);
        if !flags.is_known() || !saved.findings.are_known() || saved.stones.len() > Move::MOST {
            bail!("this record was not saved by this release");
        }
        let stones = bytemuck::cast_slice(&saved.stones).to_vec();
        let game = Game::from_stones(saved.size, flags.rule().unwrap_or(Rule::Freestyle), stones, None);
        let raw = RawRecord {
            flags,
            facts: bytemuck::cast(saved.facts),
            entries: Entries(&saved.entries),
            stones: game.board.stones(),
            moves: if flags.is_game() { &game.stones } else { &[] },
            texts: saved.texts.each_ref().map(String::as_str),
            date_order: saved.date_order,
            index: saved.index,
        };
        let matched = |(ply, place)| Some(Matched { ply, symmetry: Symmetry::all(saved.size).nth(place)? });
        let judgement = Judgement {
            has_verdict: true,
            verdict: game.verdict,
            findings: saved.findings,
            trust: saved.trust,
            adjudicated: None,
            matched: saved.matched.and_then(matched),
            side: saved.side,
            opening_rule: saved.opening_rule,
        };
        Ok(Record { raw, judgement }.into())
    }
}
