//! Results, terminations, rules and numbers, in the spellings that people use.

use crate::{
    error::{Error, ErrorKind, Result, bail, quoted},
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
        b"black" | b"1-0" | [b'B', b'+'] | [b'B', b'+', _] => Ok(Some(Outcome::Black)),
        b"white" | b"0-1" | [b'W', b'+'] | [b'W', b'+', _] => Ok(Some(Outcome::White)),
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
        // The ORC server writes a draw so.
        _ if value.starts_with("b+draw") || value.starts_with("w+draw") => Outcome::Draw,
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

/// A rule by its name or its Gomocup number; `None` if it is said not to be known. The error is of the kind
/// `Unsupported` if the text names another game.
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
            None => text.parse().or_else(|error| rule_in_long_name(text, &value)?.ok_or(error))?,
        },
    };
    Ok(Some(rule))
}

/// Whether a text names neither a rule nor another game.
pub(super) fn is_unknown_rule(text: &str) -> bool {
    rule_of(text).is_err_and(|error| error.kind() != ErrorKind::Unsupported)
}

/// The rule behind a name of KataGomo, RenjuNet or a server. `name` is `text` in lower case.
fn rule_in_long_name(text: &str, name: &str) -> Result<Option<Rule>> {
    const OTHER_GAMES: &str = "ninuki pente keryo capture captures connect";
    const OF_RENJU: &str = "renju rif classic sakata yamaguchi yamasyrv tarannikov taraguchi soosyrv soosõrv jonsson \
                            lianhuan rejection";
    const OF_GOMOKU: &str = "standard pro swap";
    if name.contains("basicrule") {
        return rule_of_katagomo(name);
    }
    let has = |list: &str| {
        name.split(|c: char| !c.is_alphabetic()).any(|word| list.split(' ').any(|known| known == word))
    };
    let joined: String = name.chars().filter(|c| c.is_alphanumeric()).collect();
    if has(OTHER_GAMES) && !joined.contains("connect5") && !joined.contains("connectfive") {
        bail!(Unsupported, "{} is another game than five in a row", quoted(text));
    }
    // Alone, `gomoku` is used for every rule, so the word after it decides.
    let after_family = joined.strip_prefix("gomoku");
    Ok(match after_family.and_then(|rest| rest.parse().ok()) {
        Some(rule) => Some(rule),
        None if has(OF_RENJU) || joined.starts_with("swap5") || joined.starts_with("lianhuan") => {
            Some(Rule::Renju)
        }
        None if after_family.is_none() => None,
        None if joined.contains("freestyle") => Some(Rule::Freestyle),
        None => has(OF_GOMOKU).then_some(Rule::Standard),
    })
}

/// Its settings stand without a gap, as in `basicrulerenjuvcnrulenovcfirstpasswin0maxmoves0`.
fn rule_of_katagomo(settings: &str) -> Result<Option<Rule>> {
    let after = |name: &str| settings.split_once(name).map(|(_, rest)| rest);
    for (name, plain) in [("vcnrule", "novc"), ("firstpasswin", "0"), ("maxmoves", "0")] {
        if after(name).is_some_and(|value| !value.starts_with(plain)) {
            bail!(
                Unsupported,
                "KataGomo's {name} is not {}, which makes this another game",
                plain.to_uppercase()
            );
        }
    }
    let is_named = |rule: &Rule| after("basicrule").is_some_and(|value| value.starts_with(rule.name()));
    Ok([Rule::Freestyle, Rule::Standard, Rule::Renju].into_iter().find(is_named))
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
