//! What a program is compiled for.

use cargo_metadata::cargo_platform::Cfg;

/// A target, and the `cfg`s that are set on top of the target's own.
#[derive(Clone, Debug)]
pub struct Platform {
    /// A name that `rustc --target` takes.
    pub target: String,
    pub cfgs: Vec<Cfg>,
}

impl Platform {
    /// The platform `target` with no `cfg` added.
    pub fn plain(target: &str) -> Self {
        Self { target: target.into(), cfgs: Vec::new() }
    }

    /// Each added `cfg` as rustc spells it: `name` or `name="value"`.
    pub fn options(&self) -> impl Iterator<Item = String> {
        self.cfgs.iter().map(|cfg| match cfg {
            Cfg::Name(name) => name.to_string(),
            Cfg::KeyPair(name, value) => format!("{name}={value:?}"),
        })
    }

    /// The arguments that set the added `cfg`s.
    pub fn cfg_arguments(&self) -> Vec<String> {
        self.options().flat_map(|option| ["--cfg".into(), option]).collect()
    }

    /// The variable that makes Cargo pass [`Self::cfg_arguments`] in place of the user's flags.
    pub fn rustflags(&self) -> (&'static str, String) {
        ("CARGO_ENCODED_RUSTFLAGS", self.cfg_arguments().join("\x1f"))
    }
}
