//! Results, terminations, rules and numbers, in the spellings that people use.

use crate::{
    error::{Error, Result, bail, quoted},
    record::Termination,
    rules::{Outcome, Rule},
};

/// Whether a lower-case value says that it is not known.
pub(super) fn is_unknown(value: &str) -> bool {
    matches!(
        value,
        "" | "*" | "?" | "-" | "void" | "null" | "none" | "na" | "n/a" | "nan" | "unknown" | "unfinished"
    )
}

/// A result; `None` if it is said not to be known.
#[inline]
pub(crate) fn result_of(text: &str) -> Result<Option<Outcome>> {
    match text.as_bytes() {
        b"black" | b"1-0" | [b'B', b'+', ..] => Ok(Some(Outcome::Black)),
        b"white" | b"0-1" | [b'W', b'+', ..] => Ok(Some(Outcome::White)),
        _ => result_in_any_spelling(text),
    }
}

fn result_in_any_spelling(text: &str) -> Result<Option<Outcome>> {
    let value = text
        .to_lowercase()
        .replace(char::is_whitespace, "")
        .replace([':', '–', '—', '−'], "-")
        .replace(',', ".");
    if is_unknown(&value) {
        return Ok(None);
    }
    let outcome = match value.as_str() {
        "1-0" | "b" | "black" | "blackwins" | "blackwon" | "黑胜" | "黑勝" | "黒勝ち" | "先手胜" => {
            Outcome::Black
        }
        "0-1" | "w" | "white" | "whitewins" | "whitewon" | "白胜" | "白勝" | "白勝ち" | "后手胜" => {
            Outcome::White
        }
        "1/2-1/2" | "½-½" | "0.5-0.5" | "1/2" | "½" | "0.5" | "d" | "draw" | "jigo" | "和棋" | "和"
        | "平局" => Outcome::Draw,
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
    if let Some(&rule) = Rule::ALL.iter().find(|rule| rule.name() == text) {
        return Ok(Some(rule));
    }
    let value = text.trim().to_lowercase();
    if is_unknown(&value) {
        return Ok(None);
    }
    let rule = match value.as_str() {
        "free" | "free-style" | "free style" => Rule::Freestyle,
        _ => match whole_number(&value).parse().ok().and_then(Rule::from_gomocup) {
            Some(numbered) => numbered,
            None => text.parse().or_else(|error| rule_in_long_name(&value).ok_or(error))?,
        },
    };
    Ok(Some(rule))
}

/// The rule behind a lower-case name of KataGomo or RenjuNet.
fn rule_in_long_name(name: &str) -> Option<Rule> {
    const RENJU_OPENINGS: [&str; 10] = [
        "renju",
        "rif",
        "classic",
        "sakata",
        "yamaguchi",
        "tarannikov",
        "taraguchi",
        "soosyrv",
        "soosõrv",
        "jonsson",
    ];
    if let Some((_, setting)) = name.split_once("basicrule") {
        return [Rule::Freestyle, Rule::Standard, Rule::Renju]
            .into_iter()
            .find(|rule| setting.starts_with(rule.name()));
    }
    let mut words = name.split(|c: char| !c.is_alphabetic());
    if name.starts_with("gomoku") {
        // Alone, the word is used for both rules.
        return (name != "gomoku")
            .then(|| if name.contains("freestyle") { Rule::Freestyle } else { Rule::Standard });
    }
    words.any(|word| RENJU_OPENINGS.contains(&word)).then_some(Rule::Renju)
}

/// What follows the plus in a result such as `B+R`.
pub(super) fn termination_of_result(text: &str) -> Option<Termination> {
    let plus = text.bytes().position(|byte| byte == b'+').filter(|plus| plus + 1 < text.len())?;
    match text[plus + 1..].trim().to_lowercase().as_str() {
        "r" | "resign" | "resignation" => Some(Termination::Resign),
        "t" | "time" => Some(Termination::Time),
        "f" | "forfeit" => Some(Termination::Other),
        _ => None,
    }
}

/// The termination that a name or a sentence gives, such as `White win by time forfeit`.
pub(super) fn termination_in(text: &str) -> Option<Termination> {
    const PHRASES: [(Termination, &[&str]); 8] = [
        (
            Termination::Time,
            &["time forfeit", "on time", "by time", "timeout", "time out", "out of time", "time loss"],
        ),
        (Termination::Crash, &["crash", "disconnect", "stalled connection"]),
        (Termination::Foul, &["forbidden move", "forbidden point", "by foul"]),
        (Termination::Illegal, &["illegal move"]),
        (Termination::Adjudication, &["adjudicat"]),
        (Termination::Resign, &["resign"]),
        (Termination::Full, &["fullfilled board", "full board", "board full", "board is full"]),
        (Termination::Five, &["five connection", "five in a row", "by five"]),
    ];
    let text = text.trim().to_lowercase().replace(['_', '-'], " ");
    let is_said = |(_, phrases): &(Termination, &[&str])| phrases.iter().any(|phrase| text.contains(phrase));
    let named = Termination::ALL.iter().copied().find(|termination| termination.name() == text);
    named.or_else(|| PHRASES.into_iter().find(is_said).map(|(termination, _)| termination))
}

/// A number without the `.0` that a spreadsheet or a data frame adds.
pub(super) fn whole_number(number: &str) -> &str {
    match number.split_once(['.', ',']) {
        Some((whole, fraction)) if fraction.bytes().all(|digit| digit == b'0') => whole,
        _ => number,
    }
}
