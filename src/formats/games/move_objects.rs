//! Moves that are JSON objects, such as `{"row": 7, "col": 8, "player": "black"}`.

use serde_json::{Map, Value};

use crate::{
    board::Colour,
    error::{Error, Hint, Result, bail, quoted},
    formats::options::Pairs,
    record::{Draft, Entry},
    rules::Move,
};

type Object = Map<String, Value>;

const ROW_AND_COLUMN: [[&str; 2]; 4] = [["row", "col"], ["row", "column"], ["y", "x"], ["r", "c"]];
const MOVER: [&str; 4] = ["color", "colour", "side", "player"];

pub(super) fn are_in(text: &str) -> bool {
    text.trim_start_matches(['[', ' ', '\n']).starts_with('{')
}

/// `text` is a list of objects, or objects one after another. Their keys give the axes, and `way` only the origin.
pub(super) fn play(text: &str, way: Option<Pairs>, draft: &mut Draft) -> Result<()> {
    let objects: serde_json::Result<Vec<Object>> = if text.trim_start().starts_with('[') {
        serde_json::from_str(text)
    } else {
        serde_json::Deserializer::from_str(text).into_iter().collect()
    };
    let objects = objects.map_err(|_| Error::invalid("if one move is an object, all must be"))?;
    let Some(origin) = way.map(Pairs::origin) else {
        let cause = "these moves are objects, which do not say whether they count from 0 or from 1";
        return Err(Error::invalid(cause).with_hint(Hint::Pairs));
    };
    let mut sides = Sides { first: draft.to_move(), labels: Vec::new() };
    for (number, object) in (1..).zip(objects) {
        play_one(object, origin, &mut sides, draft)
            .map_err(|error| error.within(format_args!("move {number}")))?;
    }
    Ok(())
}

fn play_one(object: Object, origin: i64, sides: &mut Sides, draft: &mut Draft) -> Result<()> {
    let known = object.into_iter().filter(|(_, value)| !value.is_null());
    let mut object: Object = known.map(|(key, value)| (key.to_lowercase(), value)).collect();
    let Some(keys) = ROW_AND_COLUMN.iter().find(|keys| keys.iter().all(|&key| object.contains_key(key)))
    else {
        bail!("it has neither `row` and `col`, nor `x` and `y`");
    };
    let [row, col] = keys.map(|key| coordinate(key, &object.remove(key).unwrap_or_default()));
    let point = draft.size.move_at(row? - origin, col? - origin);
    let mover = MOVER.into_iter().find_map(|key| object.remove(key));
    let colour = mover.map_or(Ok(draft.to_move()), |label| sides.colour_of(&text_of(&label)))?;
    draft.moves.push(Move::play(colour, point));
    for (key, value) in &object {
        draft.entries.push(draft.plies(), Entry::Mark(key, &text_of(value)));
    }
    Ok(())
}

fn text_of(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

fn coordinate(key: &str, value: &Value) -> Result<i64> {
    let text = text_of(value);
    match super::spellings::whole_number(text.trim()).parse::<i16>() {
        Ok(number) => Ok(number.into()),
        Err(_) => bail!("its `{key}` is {}, and no whole number", quoted(text)),
    }
}

/// Programs call the sides 1 and 2, 0 and 1, or by their names. Of such labels, the first is that of the side to begin.
struct Sides {
    first: Colour,
    labels: Vec<String>,
}

impl Sides {
    fn colour_of(&mut self, label: &str) -> Result<Colour> {
        let label = label.trim().to_lowercase();
        match label.as_str() {
            "black" | "b" | "x" => return Ok(Colour::Black),
            "white" | "w" | "o" => return Ok(Colour::White),
            _ if !self.labels.contains(&label) => self.labels.push(label.clone()),
            _ => {}
        }
        if self.labels.len() > 2 {
            bail!("{} is a third side", quoted(label));
        }
        Ok(if self.labels[0] == label { self.first } else { self.first.other() })
    }
}
