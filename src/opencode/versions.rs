//! The oldest OpenCode versions on which everything works.

use crate::text::summary;

/// `scripts/test` installs the first, and `package.json` pins the second.
const OLDEST: [[u32; 3]; 2] = [[1, 17, 11], [2, 2, 5]];

/// `None` unless `version` is too old. A development build is `0.0.0-…`, and may be of any age.
pub fn too_old(version: &str) -> Option<String> {
    let mut numbers = version
        .split(['.', '-'])
        .map(|part| part.parse().unwrap_or(0));
    let numbers = [(); 3].map(|()| numbers.next().unwrap_or(0));
    let oldest = OLDEST[usize::from(numbers[0] >= 2)];
    let [major, minor, patch] = oldest;
    (numbers < oldest && numbers != [0; 3]).then(|| {
        format!(
            "OpenCode {} is too old for jumpseat, so some hooks may not run; it needs {major}.{minor}.{patch} or later",
            summary(version, 40)
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_are_compared_by_their_numbers() {
        for version in ["0.15.2", "1.2.27", "1.14.41", "2.1.2", "2.2.4-beta.1"] {
            assert!(too_old(version).is_some(), "{version}");
        }
        for version in [
            "1.19.5",
            "1.100.0",
            "2.2.5",
            "2.10.0",
            "0.0.0-dev-1",
            "local",
        ] {
            assert_eq!(too_old(version), None);
        }
    }
}
