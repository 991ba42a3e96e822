//! Who owns a file.

use std::os::windows::ffi::OsStrExt;
use std::path::Path;
use std::ptr::null_mut;

use windows_sys::Win32::Foundation::LocalFree;
use windows_sys::Win32::Security::Authorization::{GetNamedSecurityInfoW, SE_FILE_OBJECT};
use windows_sys::Win32::Security::{
    EqualSid, GetTokenInformation, IsWellKnownSid, OWNER_SECURITY_INFORMATION, PSID, TOKEN_USER,
    TokenUser, WinBuiltinAdministratorsSid, WinLocalSystemSid,
};

/// What `GetCurrentProcessToken` gives, which is only a macro.
const OWN_TOKEN: isize = -4;

/// Whether Administrators, SYSTEM or this user owns it. False if that cannot be read.
pub fn is_owned_by_admin_or_user(path: &Path) -> bool {
    let name = Vec::from_iter(path.as_os_str().encode_wide().chain([0]));
    let (mut owner, mut descriptor) = (null_mut(), null_mut());
    // SAFETY: `name` ends in NUL. `owner` points into `descriptor`, which is freed after its last use.
    unsafe {
        let failure = GetNamedSecurityInfoW(
            name.as_ptr(),
            SE_FILE_OBJECT,
            OWNER_SECURITY_INFORMATION,
            &mut owner,
            null_mut(),
            null_mut(),
            null_mut(),
            &mut descriptor,
        );
        let is_trusted = failure == 0
            && !owner.is_null()
            && (IsWellKnownSid(owner, WinBuiltinAdministratorsSid) != 0
                || IsWellKnownSid(owner, WinLocalSystemSid) != 0
                || is_this_user(owner));
        LocalFree(descriptor);
        is_trusted
    }
}

/// # Safety
///
/// `sid` must be valid.
unsafe fn is_this_user(sid: PSID) -> bool {
    // Room for a `TOKEN_USER` and the longest SID after it, aligned as a pointer is.
    let mut buffer = [0usize; 16];
    let (size, mut used) = (size_of_val(&buffer) as u32, 0);
    let user = buffer.as_mut_ptr().cast::<TOKEN_USER>();
    // SAFETY: `size` is the buffer's, and `user` is read only once the call has filled it.
    unsafe {
        GetTokenInformation(OWN_TOKEN as _, TokenUser, user.cast(), size, &mut used) != 0
            && EqualSid(sid, (*user).User.Sid) != 0
    }
}
