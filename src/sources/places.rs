//! Whether a file would be loaded, be it there yet or not.

use std::path::{Path, PathBuf};

use super::layout::{LAYOUTS, Layout};
use super::root::roots;
use super::{Family, Kind};
use crate::path::{follow_links, is_within, lowercase};
use crate::workspace::Workspace;

/// The files and folders that one kind is loaded from.
pub struct Places {
    kind: Kind,
    places: Vec<Place>,
}

struct Place {
    /// With its links followed.
    path: PathBuf,
    layout: &'static Layout,
}

impl Places {
    pub fn of(workspace: &Workspace, kind: Kind) -> Self {
        let mut places = Vec::new();
        for root in roots(workspace, kind, &mut Vec::new()) {
            for layout in layouts(kind, root.family) {
                let path = follow_links(&root.folder.join(root.relative(layout.path)));
                places.push(Place { path, layout });
            }
        }
        Self { kind, places }
    }

    /// In any letter case. Any `.github` and `.claude` counts, since a session may start in any folder.
    pub fn hold(&self, file: &Path) -> bool {
        for github in file.ancestors() {
            if lowercase(github).ends_with(".github")
                && layouts(self.kind, Family::ProjectFolder)
                    .any(|layout| takes(layout, &github.join(layout.path), file))
            {
                return true;
            }
        }
        for folder in file.ancestors().skip(1) {
            if layouts(self.kind, Family::BesideGithub)
                .any(|layout| takes(layout, &folder.join(layout.path), file))
            {
                return true;
            }
        }
        let mut places = self.places.iter();
        places.any(|place| takes(place.layout, &place.path, file))
    }
}

fn layouts(kind: Kind, family: Family) -> impl Iterator<Item = &'static Layout> {
    LAYOUTS
        .iter()
        .filter(move |layout| layout.kind == kind && layout.families.contains(&family))
}

fn takes(layout: &Layout, place: &Path, file: &Path) -> bool {
    let name = file.to_string_lossy().to_lowercase();
    let mut endings = layout.endings().iter();
    is_within(file, place)
        && (!layout.is_folder() || endings.any(|ending| name.ends_with(ending.suffix)))
}
