//! All that a workspace's files hold. Each kind is loaded once, when it is first asked for.

use std::collections::{BTreeSet, HashSet};
use std::path::PathBuf;
use std::sync::OnceLock;

use crate::agents::Agent;
use crate::catalog::Catalog;
use crate::diagnostic::Diagnostic;
use crate::hooks::{self, Hook};
use crate::instructions::{self, Instruction};
use crate::mcp::{self, Servers};
use crate::permissions::{self, Permissions};
use crate::prompts::Prompt;
use crate::skills::{self, Skill};
use crate::sources::plugins::Published;
use crate::sources::{Files, marked_folders, nested_folders};
use crate::workspace::settings::GuardFiles;
use crate::workspace::{Consent, Subtree, Workspace};

pub struct Project {
    pub workspace: Workspace,
    instructions: OnceLock<Catalog<Instruction>>,
    prompts: OnceLock<Catalog<Prompt>>,
    skills: OnceLock<Catalog<Skill>>,
    agents: OnceLock<Catalog<Agent>>,
    hooks: OnceLock<Catalog<Hook>>,
    servers: OnceLock<Servers>,
    permissions: OnceLock<Permissions>,
    tree: OnceLock<Tree>,
}

/// What takes a walk of the whole repository. Reports use it, and nothing on a turn's path may.
pub struct Tree {
    pub files: Files,
    pub sub_projects: Vec<PathBuf>,
    /// Those of the sub-projects.
    pub instructions: Catalog<Instruction>,
    pub plugins: Published,
}

/// Every kind. A view of the whole project takes this apart without `..`, so that a new kind does
/// not compile until each view has it.
#[derive(Clone, Copy)]
pub struct Kinds<'a> {
    pub instructions: &'a Catalog<Instruction>,
    pub prompts: &'a Catalog<Prompt>,
    pub skills: &'a Catalog<Skill>,
    pub agents: &'a Catalog<Agent>,
    pub hooks: &'a Catalog<Hook>,
    pub servers: &'a Servers,
}

impl Project {
    pub fn new(workspace: Workspace) -> Self {
        Self {
            workspace,
            instructions: OnceLock::new(),
            prompts: OnceLock::new(),
            skills: OnceLock::new(),
            agents: OnceLock::new(),
            hooks: OnceLock::new(),
            servers: OnceLock::new(),
            permissions: OnceLock::new(),
            tree: OnceLock::new(),
        }
    }

    /// From here on, the files are read as those of a project that is, or is not, trusted.
    pub fn set_trust(&mut self, is_trusted: bool) {
        let consent = if is_trusted {
            Consent::Trusted
        } else {
            Consent::Withheld
        };
        if self.workspace.known_consent() != Some(consent) {
            *self = Self::new(self.workspace.with_consent(consent));
        }
    }

    /// From here on, the files are read under these settings.
    pub fn set_guard_settings(&mut self, approved: GuardFiles) {
        if let Some(workspace) = self.workspace.with_guard_settings(approved) {
            *self = Self::new(workspace);
        }
    }

    pub fn instructions(&self) -> &Catalog<Instruction> {
        self.instructions
            .get_or_init(|| instructions::load(&self.workspace))
    }

    pub fn prompts(&self) -> &Catalog<Prompt> {
        self.prompts.get_or_init(|| Catalog::load(&self.workspace))
    }

    pub fn skills(&self) -> &Catalog<Skill> {
        self.skills.get_or_init(|| skills::load(&self.workspace))
    }

    pub fn agents(&self) -> &Catalog<Agent> {
        self.agents.get_or_init(|| Catalog::load(&self.workspace))
    }

    /// Those of the hook files, then those in agents' headers.
    pub fn hooks(&self) -> &Catalog<Hook> {
        self.hooks.get_or_init(|| {
            let mut catalog = Catalog::load(&self.workspace);
            for (_, agent) in self.agents().active() {
                hooks::add_agents_hooks(&mut catalog, &self.workspace, &agent.file);
            }
            hooks::shadow_duplicates(&self.workspace, &mut catalog);
            catalog
        })
    }

    pub fn servers(&self) -> &Servers {
        self.servers.get_or_init(|| {
            mcp::load(
                &self.workspace,
                self.agents().active().map(|(_, agent)| &agent.file),
            )
        })
    }

    pub fn permissions(&self) -> &Permissions {
        self.permissions
            .get_or_init(|| permissions::load(&self.workspace))
    }

    pub fn tree(&self) -> &Tree {
        self.tree.get_or_init(|| {
            let files = Files::of(&self.workspace);
            let sub_projects = nested_folders(&self.workspace, &files.paths);
            let instructions = instructions::load_nested(&self.workspace, &sub_projects);
            Tree {
                plugins: Published::among(&self.workspace, &files.paths),
                files,
                sub_projects,
                instructions,
            }
        })
    }

    /// Each sub-project that does not load from here, and each plugin that the repository publishes.
    pub fn subtrees(&self) -> Vec<Self> {
        let (workspace, tree) = (&self.workspace, self.tree());
        let mut subtrees = BTreeSet::new();
        for folder in marked_folders(workspace, &tree.files.paths) {
            subtrees.insert(Subtree::SubProject(folder));
        }
        subtrees.extend(tree.sub_projects.iter().cloned().map(Subtree::SubProject));
        subtrees.extend(tree.plugins.folders.iter().cloned().map(Subtree::Plugin));
        let narrowed = subtrees.into_iter().map(|own| workspace.narrowed_to(own));
        narrowed.map(Self::new).collect()
    }

    pub fn kinds(&self) -> Kinds<'_> {
        Kinds {
            instructions: self.instructions(),
            prompts: self.prompts(),
            skills: self.skills(),
            agents: self.agents(),
            hooks: self.hooks(),
            servers: self.servers(),
        }
    }

    /// What loading every kind and the settings gave.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let Kinds {
            instructions,
            prompts,
            skills,
            agents,
            hooks,
            servers,
        } = self.kinds();
        let lists = [
            &instructions.diagnostics,
            &prompts.diagnostics,
            &skills.diagnostics,
            &agents.diagnostics,
            &hooks.diagnostics,
            &servers.diagnostics,
            &self.permissions().diagnostics,
            &self.workspace.settings().diagnostics,
        ];
        // A fault in the editor's settings is met once for each kind.
        let mut seen = HashSet::new();
        let mut all = Vec::new();
        for diagnostic in lists.into_iter().flatten() {
            if seen.insert((&diagnostic.path, diagnostic.span, &diagnostic.message)) {
                all.push(diagnostic.clone());
            }
        }
        all
    }
}
