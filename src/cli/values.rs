//! The kinds of value that the commands' flags share.

use std::hash::{BuildHasher, RandomState};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use crate::load::{Key, Settings};
use crate::problem::Size;

const NO_SANDBOX: &str = "no-sandbox";

pub(super) fn size() -> impl TypedValueParser<Value = Size> {
    PossibleValuesParser::new(Size::ALL.iter().map(|size| size.name())).try_map(|name| {
        Size::ALL.iter().copied().find(|size| size.name() == name).ok_or("unknown size")
    })
}

pub(super) fn count(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|&count| count > 0).ok_or("expected a whole number, 1 or more")
}

pub(super) fn jobs(text: &str) -> Result<usize, &'static str> {
    count(text).ok().filter(|&jobs| jobs <= 1024).ok_or("expected a whole number from 1 to 1024")
}

/// Short enough to type, and for any JSON reader to keep exactly.
pub(super) fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}

/// The flags for those settings of a `.twin` file that bear on a command, as [`keys`] lists them.
pub(super) struct SettingFlags<const KEYS: u32>(pub(super) Settings);

pub(super) const fn keys(keys: &[Key]) -> u32 {
    match keys {
        [] => 0,
        [key, rest @ ..] => 1 << *key as u32 | self::keys(rest),
    }
}

impl<const KEYS: u32> SettingFlags<KEYS> {
    fn keys() -> impl Iterator<Item = Key> {
        Key::ALL.into_iter().filter(|&key| KEYS & keys(&[key]) != 0)
    }
}

impl<const KEYS: u32> Args for SettingFlags<KEYS> {
    fn augment_args(command: Command) -> Command {
        let no_sandbox = Arg::new(NO_SANDBOX).long(NO_SANDBOX).action(ArgAction::SetTrue);
        let command = command.arg(no_sandbox.help("Run every program with all of your rights"));
        command.args(Self::keys().map(|key| {
            let [name, value, help] = key.help();
            (Arg::new(name).long(name).value_name(value).help(help))
                .help_heading("Settings (each is also a line of a .twin file)")
                .visible_aliases((key == Key::Generator).then_some("gen"))
                .action(if key.may_repeat() { ArgAction::Append } else { ArgAction::Set })
                .value_parser(move |value: &str| {
                    key.check(value)
                        .map(|()| value.to_owned())
                        .map_err(|fault| fault.message + &fault.help)
                })
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const KEYS: u32> FromArgMatches for SettingFlags<KEYS> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut settings = Settings::default();
        settings.is_sandbox_off = matches.get_flag(NO_SANDBOX);
        for key in Self::keys() {
            let values = matches.get_many::<String>(key.name()).into_iter().flatten();
            values.for_each(|value| settings.add_flag(key, value.clone()));
        }
        Ok(Self(settings))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}
