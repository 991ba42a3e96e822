//! What the user has approved of a project's hooks and servers, and how the disk differs from it.
//!
//! Each entry uses only those below it.
//!
//! | File | Job |
//! |---|---|
//! | `decide` | Records the user's yes or no |
//! | `question` | Words a difference for the user, with a diff |
//! | `entries` | Words each hook, server, rule and setting |
//! | `review` | Works out what is active, and what waits for an answer |
//! | `save` | Stores the changes that needed no question |
//! | `baseline` | What a review starts from, and which changes need no question |
//! | `outputs` | The files that hooks write themselves |
//! | `active` | What one session goes by |
//! | `disk`, `sub_projects` | Read the parts that are on disk now |
//! | `store` | The stored approvals |
//! | `change` | One part's old and new version |
//! | `part` | The hooks, servers, rules or settings of one file, which are approved as a whole |

mod active;
mod baseline;
mod change;
mod decide;
mod disk;
mod entries;
mod outputs;
mod part;
mod question;
mod review;
mod save;
mod store;
pub mod sub_projects;

pub use active::Active;
pub use baseline::Trigger;
pub use change::{Change, listed};
pub use decide::{agents_version, answer, approve_all, forget};
pub use disk::Disk;
pub use entries::Entry;
pub use outputs::accept_writes;
pub use part::{Content, Files, Part, ServerVersion, differing_files, with_full_paths};
pub use question::Question;
pub use review::{Review, review, waiting_notice};
pub use store::folder as store_folder;
