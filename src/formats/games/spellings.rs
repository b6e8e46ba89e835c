//! Results, rules and numbers, in the spellings that people use.

use crate::{
    error::{Error, Result, bail, quoted},
    rules::{Outcome, Rule},
};

/// Whether a lower-case value says that it is not known.
fn is_unknown(value: &str) -> bool {
    matches!(
        value,
        "" | "*" | "?" | "-" | "void" | "null" | "none" | "na" | "n/a" | "nan" | "unknown" | "unfinished"
    )
}

/// A result; `None` if it is said not to be known.
pub(crate) fn result_of(text: &str) -> Result<Option<Outcome>> {
    let value = text
        .to_lowercase()
        .replace(char::is_whitespace, "")
        .replace([':', '–', '—', '−'], "-")
        .replace(',', ".");
    if is_unknown(&value) {
        return Ok(None);
    }
    let outcome = match value.as_str() {
        "1-0" | "b" | "black" | "blackwins" | "blackwon" | "黑胜" | "黑勝" | "黒勝ち" => {
            Outcome::Black
        }
        "0-1" | "w" | "white" | "whitewins" | "whitewon" | "白胜" | "白勝" | "白勝ち" => {
            Outcome::White
        }
        "1/2-1/2" | "½-½" | "0.5-0.5" | "1/2" | "½" | "0.5" | "d" | "draw" | "jigo" | "和棋" | "和" => {
            Outcome::Draw
        }
        // SGF says after the plus how the game was won.
        _ if value.starts_with("b+") => Outcome::Black,
        _ if value.starts_with("w+") => Outcome::White,
        _ => bail!("{} is not a result; write 1-0, 0-1, 1/2-1/2, black, white or draw", quoted(text)),
    };
    Ok(Some(outcome))
}

impl Outcome {
    /// Reads a game's result as people write it: `black`, `1-0`, `W+R`, `½-½` and so on.
    ///
    /// # Errors
    /// If the text gives neither a winner nor a draw.
    pub fn from_result(text: &str) -> Result<Self> {
        result_of(text)?.ok_or_else(|| Error::invalid("a result is black, white or draw"))
    }
}

/// A rule by its name or its Gomocup number; `None` if it is said not to be known.
pub(super) fn rule_of(text: &str) -> Result<Option<Rule>> {
    let value = text.trim().to_lowercase();
    if is_unknown(&value) {
        return Ok(None);
    }
    let rule = match value.as_str() {
        "free" | "free-style" | "free style" => Rule::Freestyle,
        "rif" => Rule::Renju,
        _ => match whole_number(&value).parse().ok().and_then(Rule::from_gomocup) {
            Some(numbered) => numbered,
            None => text.parse()?,
        },
    };
    Ok(Some(rule))
}

/// A number without the `.0` that a spreadsheet or a data frame adds.
pub(super) fn whole_number(number: &str) -> &str {
    match number.split_once(['.', ',']) {
        Some((whole, fraction)) if fraction.bytes().all(|digit| digit == b'0') => whole,
        _ => number,
    }
}
