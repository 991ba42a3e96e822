//! Keeping a bug that one file sets off from costing the others, and with them the user's guards.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::diagnostic::{Code, Diagnostic};
use crate::path::FilePath;

/// Runs `work`, which handles the file or folder at `path`. A panic becomes an error on that path.
pub fn contain<T>(path: &FilePath, work: impl FnOnce() -> T) -> Result<T, Diagnostic> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|_| {
        let message = "an internal error in jumpseat kept it from loading";
        Diagnostic::new(Code::FileUnreadable, path, message)
            .help("report this as a bug in jumpseat, with the file")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_error_on_its_file() {
        let path = FilePath::shown_in_full("/a.md".into());
        let diagnostic = contain(&path, || panic!("a bug")).unwrap_err();
        assert_eq!(
            (diagnostic.code, diagnostic.path),
            (Code::FileUnreadable, path)
        );
    }
}
