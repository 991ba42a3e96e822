//! The header keys of each kind. Loaders read a header by these, and `check` knows no others.

use crate::sources::Kind;

macro_rules! keys {
    ($($variant:ident $name:literal $role:ident [$($kind:ident),+];)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Key { $($variant),* }

        impl Key {
            const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }

            fn role(self) -> Role {
                match self { $(Self::$variant => Role::$role),* }
            }

            fn kinds(self) -> &'static [Kind] {
                match self { $(Self::$variant => &[$(Kind::$kind),+]),* }
            }
        }
    };
}

#[derive(PartialEq)]
enum Role {
    Describes,
    /// A file allows more without it, so a misspelling of it is never ignored.
    Restricts,
}

keys! {
    Name "name" Describes [Instruction, Prompt, Skill, Agent];
    Description "description" Describes [Instruction, Prompt, Skill, Agent];
    ArgumentHint "argument-hint" Describes [Prompt, Skill, Agent];
    ApplyTo "applyTo" Restricts [Instruction];
    Paths "paths" Restricts [Instruction];
    ExcludeAgent "excludeAgent" Restricts [Instruction];
    Arguments "arguments" Describes [Prompt, Skill];
    Agent "agent" Restricts [Prompt, Skill];
    Model "model" Describes [Prompt, Agent];
    Mode "mode" Describes [Prompt];
    PromptTools "tools" Describes [Prompt];
    Tools "tools" Restricts [Agent];
    DisallowedTools "disallowedTools" Restricts [Agent];
    PermissionMode "permissionMode" Restricts [Agent];
    Agents "agents" Restricts [Agent];
    UserInvocable "user-invocable" Restricts [Skill, Agent];
    DisableModelInvocation "disable-model-invocation" Restricts [Prompt, Skill, Agent];
    Infer "infer" Restricts [Agent];
    Handoffs "handoffs" Describes [Agent];
    Hooks "hooks" Restricts [Agent];
    McpServers "mcp-servers" Describes [Agent];
    ClaudesServers "mcpServers" Describes [Agent];
    Target "target" Restricts [Agent];
    Skills "skills" Describes [Agent];
    License "license" Describes [Skill];
    Compatibility "compatibility" Describes [Skill];
    Metadata "metadata" Describes [Skill, Agent];
    AllowedTools "allowed-tools" Describes [Skill];
}

impl Key {
    pub fn of(kind: Kind) -> impl Iterator<Item = Self> {
        let all = Self::ALL.iter().copied();
        all.filter(move |key| key.kinds().contains(&kind))
    }

    /// Whether any kind has this key. Such a key is no typo, however close it is to another:
    /// `mode` in an agent is not a misspelt `model`.
    pub fn is_known(name: &str) -> bool {
        Self::ALL.iter().any(|key| key.name() == name)
    }

    pub fn restricts(self) -> bool {
        self.role() == Role::Restricts
    }
}
