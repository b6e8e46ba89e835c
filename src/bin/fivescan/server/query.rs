//! The parameters of a route. They are parsed as the command's flags are, so that each means just what its flag does.

use clap::error::{ContextKind, ErrorKind};

use super::{reply::Refusal, token};

pub fn parse<Query: clap::Args>(query: &str) -> Result<Query, Refusal> {
    let command = Query::augment_args(clap::Command::new("").no_binary_name(true).disable_help_flag(true));
    let mut flags = Vec::new();
    for (name, value) in form_urlencoded::parse(query.as_bytes()).filter(|(name, _)| name != token::PARAMETER)
    {
        let Some(flag) = command.get_arguments().find(|flag| flag.get_long() == Some(&name)) else {
            return Err(Refusal::bad(format!("this route has no parameter {name:?}")));
        };
        match (flag.get_action().takes_values(), &*value) {
            (false, "" | "true") => flags.push(format!("--{name}")),
            (false, "false") => {}
            _ => flags.push(format!("--{name}={value}")),
        }
    }
    let parsed = command.try_get_matches_from(flags).and_then(|matches| Query::from_arg_matches(&matches));
    parsed.map_err(|error| Refusal::bad(cause_of(&error)))
}

fn cause_of(error: &clap::Error) -> String {
    let flag = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
    let name = flag.split([' ', '=']).next().unwrap_or_default().trim_start_matches('-');
    match (std::error::Error::source(error), error.get(ContextKind::ValidValue)) {
        (Some(cause), _) => format!("{name}: {cause}"),
        (None, Some(values)) if error.kind() == ErrorKind::InvalidValue => {
            format!("{name}: it must be one of {values}")
        }
        _ => format!("{name}: {}", error.kind()),
    }
}
