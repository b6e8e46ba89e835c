//! The tables of rules, players and tournaments, and the games' references to them.

use foldhash::HashMap;
use quick_xml::{XmlVersion, events::BytesStart};

use crate::{
    error::{ErrorKind, Result, bail, quoted},
    formats::games::{
        fields::{self, Field},
        spellings::rule_of,
    },
    record::LONGEST_DETAIL,
    rules::Rule,
};

/// An element's attributes: each name in lower case, with its value.
pub(super) struct Attributes(Vec<(String, String)>);

impl Attributes {
    pub(super) fn of(element: &BytesStart) -> Self {
        let mut attributes = Vec::new();
        for attribute in element.html_attributes().with_checks(false).flatten() {
            // A value with an entity that the file declares stays as it is written.
            let value = attribute
                .normalized_value(XmlVersion::Implicit1_0)
                .unwrap_or_else(|_| attribute.value.clone());
            attributes.push((attribute.key.0.to_ascii_lowercase(), value.trim().into()));
        }
        Self(attributes)
    }

    /// The value of an attribute; empty if it is missing. An overlong one is cut to where it is still refused, so
    /// that not every game copies all of it.
    fn get(&self, name: &str) -> &str {
        let value = self.0.iter().find(|(key, _)| key == name).map_or("", |(_, value)| value);
        value.char_indices().nth(LONGEST_DETAIL + 1).map_or(value, |(end, _)| &value[..end])
    }
}

/// What games refer to, by id.
#[derive(Default)]
pub(super) struct Tables {
    /// Each with the name of its opening rule.
    rules: HashMap<String, (Result<Rule>, String)>,
    players: HashMap<String, Player>,
    /// The names of countries and cities, by `country 7` and the like.
    places: HashMap<String, String>,
    tournaments: HashMap<String, Tournament>,
    /// How many players have had each name.
    namesakes: HashMap<String, u32>,
}

struct Player {
    name: String,
    rating: String,
    country: String,
}

#[derive(Default)]
struct Tournament {
    country: String,
    city: String,
    name: String,
    date: String,
    rule_id: String,
}

impl Tables {
    pub(super) fn add_rule(&mut self, row: &Attributes) {
        let name = row.get("name");
        let is_gomoku = name.to_lowercase().starts_with("gomoku");
        // What is not gomoku is renju here, whatever its opening is called.
        let usual = if is_gomoku { Rule::Standard } else { Rule::Renju };
        let rule = match rule_of(name) {
            Err(error) if error.kind() == ErrorKind::Unsupported => Err(error),
            Ok(Some(rule)) if is_gomoku => Ok(rule),
            _ => Ok(usual),
        };
        self.rules.insert(row.get("id").into(), (rule, name.into()));
    }

    pub(super) fn add_place(&mut self, table: &str, row: &Attributes) {
        self.places.insert(format!("{table} {}", row.get("id")), row.get("name").into());
    }

    /// The name of a row's country or city, or else its number.
    fn place_of(&self, table: &str, row: &Attributes) -> String {
        self.places.get(&format!("{table} {}", row.get(table))).map_or(row.get(table), String::as_str).into()
    }

    pub(super) fn add_player(&mut self, row: &Attributes) {
        let id = row.get("id");
        let name = format!("{} {}", row.get("name"), row.get("surname")).trim().to_owned();
        let namesakes = self.namesakes.entry(name.clone()).or_default();
        *namesakes += 1;
        // Two people with one name must not become one player.
        let name = if *namesakes > 1 { format!("{name} #{id}") } else { name };
        let rating = [row.get("rating"), row.get("elo")].into_iter().max_by_key(|text| text.len());
        let player = Player {
            name,
            rating: rating.unwrap_or_default().into(),
            country: self.place_of("country", row),
        };
        self.players.insert(id.into(), player);
    }

    pub(super) fn add_tournament(&mut self, row: &Attributes) {
        let is_known = |date: &&str| !date.is_empty() && !date.starts_with("0000");
        let month = row.get("month").parse::<u8>().ok().filter(|month| (1..=12).contains(month));
        let year = Some(row.get("year")).filter(|year| year.len() == 4).unwrap_or("0000");
        let by_month = month.map_or(year.into(), |month| format!("{year}-{month:02}"));
        // A start of `1994-00-00` says less than the month beside it.
        let start = Some(row.get("start")).filter(|start| month.is_none() || !start.contains("-00-"));
        let date =
            start.into_iter().chain([by_month.as_str(), row.get("start")]).find(is_known).unwrap_or("");
        let tournament = Tournament {
            country: self.place_of("country", row),
            city: self.place_of("city", row),
            name: row.get("name").into(),
            date: date.into(),
            rule_id: row.get("rule").into(),
        };
        self.tournaments.insert(row.get("id").into(), tournament);
    }

    /// Packs all that a game's attributes say.
    pub(super) fn pack_game(&self, game: &Attributes, raw: &mut Vec<u8>) -> Result<()> {
        let unknown = Tournament::default();
        let tournament = self.tournaments.get(game.get("tournament")).unwrap_or(&unknown);
        let rule = self.rules.get(game.get("rule")).or(self.rules.get(&tournament.rule_id));
        fields::pack(raw, Field::Result, result_of_score(game.get("bresult"))?);
        self.pack_player(Field::BlackPlayer, ["black_country", "black_rating"], game.get("black"), raw);
        self.pack_player(Field::WhitePlayer, ["white_country", "white_rating"], game.get("white"), raw);
        fields::pack(raw, Field::Size, "15");
        fields::pack(raw, Field::Rule, rule.map_or(Ok(Rule::Renju), |(rule, _)| rule.clone())?.name());
        fields::pack_tag(raw, "rule_name", rule.map_or("", |(_, name)| name));
        fields::pack(raw, Field::Event, &tournament.name);
        fields::pack(raw, Field::Date, &tournament.date);
        fields::pack_tag(raw, "country", &tournament.country);
        fields::pack_tag(raw, "city", &tournament.city);
        for (name, value) in &game.0 {
            if !matches!(name.as_str(), "black" | "white" | "bresult" | "rule" | "tournament") {
                fields::pack_tag(raw, name, value);
            }
        }
        Ok(())
    }

    fn pack_player(&self, field: Field, [country_tag, rating_tag]: [&str; 2], id: &str, raw: &mut Vec<u8>) {
        if let Some(player) = self.players.get(id) {
            fields::pack(raw, field, &player.name);
            fields::pack_tag(raw, country_tag, &player.country);
            fields::pack_tag(raw, rating_tag, &player.rating);
        } else if !id.is_empty() {
            fields::pack(raw, field, &format!("#{id}"));
        }
    }
}

/// The result that Black's score stands for.
fn result_of_score(score: &str) -> Result<&'static str> {
    Ok(match score.replace(',', ".").parse::<f32>() {
        Ok(1.0) => "black",
        Ok(0.0) => "white",
        Ok(0.5) => "draw",
        _ if score.is_empty() => "",
        _ => bail!("bresult is {}, not 1, 0.5 or 0", quoted(score)),
    })
}
