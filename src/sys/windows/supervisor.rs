//! Keeping a hook and all that it starts in a job. Windows ends the job when its handle closes, and
//! so also when jumpseat is interrupted or killed.

use std::io;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle, RawHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::ptr;

use windows_sys::Win32::Foundation::{HANDLE_FLAG_INHERIT, SetHandleInformation};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation,
    SetInformationJobObject,
};
use windows_sys::Win32::System::Threading::{CREATE_NO_WINDOW, CREATE_SUSPENDED};

// `Child` does not give the handle of its thread, which `ResumeThread` would need.
#[link(name = "ntdll", kind = "raw-dylib")]
unsafe extern "system" {
    fn NtResumeProcess(process: RawHandle) -> i32;
}

pub struct Supervisor;

pub struct Tree {
    pub child: Child,
    job: OwnedHandle,
}

impl Supervisor {
    pub fn new() -> io::Result<Self> {
        // A hook's background child would inherit these, and our caller would wait for it.
        for handle in [
            io::stdin().as_raw_handle(),
            io::stdout().as_raw_handle(),
            io::stderr().as_raw_handle(),
        ] {
            // SAFETY: it only clears a flag, and fails for a handle that is not there.
            unsafe { SetHandleInformation(handle, HANDLE_FLAG_INHERIT, 0) };
        }
        Ok(Self)
    }

    pub fn hold_interrupts<T>(&self, work: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
        work()
    }

    pub fn is_interrupted(&self) -> bool {
        false
    }
}

impl Tree {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        // SAFETY: both arguments may be null, and the result is null or a handle that is ours.
        let job =
            unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(ptr::null(), ptr::null())) };
        let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
        set_limits(&job, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE)?;
        // In a console of its own, it cannot change the code page of the user's.
        // It is suspended until it is in the job, so that nothing that it starts is outside.
        let child = command
            .creation_flags(CREATE_NO_WINDOW | CREATE_SUSPENDED)
            .spawn()?;
        let tree = Self { child, job };
        let process = tree.child.as_raw_handle();
        // SAFETY: both handles are open.
        let is_running = unsafe {
            AssignProcessToJobObject(tree.job.as_raw_handle(), process) != 0
                && NtResumeProcess(process) >= 0
        };
        if !is_running {
            let error = io::Error::last_os_error();
            tree.end();
            return Err(error);
        }
        Ok(tree)
    }

    pub fn release(self) {
        // If that fails, the hook's background children end with it.
        let _ = set_limits(&self.job, 0);
    }

    pub fn end(mut self) {
        // Dropping the job ends the rest.
        let _ = self.child.kill();
    }
}

fn set_limits(job: &OwnedHandle, flags: u32) -> io::Result<()> {
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags = flags;
    let (pointer, size) = (ptr::from_ref(&limits).cast(), size_of_val(&limits) as u32);
    // SAFETY: `pointer` leads to `size` bytes, of the type that the second argument names.
    match unsafe {
        SetInformationJobObject(
            job.as_raw_handle(),
            JobObjectExtendedLimitInformation,
            pointer,
            size,
        )
    } {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}
