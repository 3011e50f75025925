//! A heap of our own, which gives freed memory back at rest. The C library keeps the peak of each thread that has worked.
#![allow(unsafe_code, reason = "SQLite takes an allocator only through its C interface")]

use libsqlite3_sys::{SQLITE_CONFIG_MALLOC, SQLITE_OK, sqlite3_config, sqlite3_mem_methods};
use mimalloc::sys::{mi_free, mi_good_size, mi_malloc, mi_realloc, mi_usable_size};
use std::ffi::{c_int, c_void};
use std::sync::Once;

#[global_allocator]
static HEAP: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Call it before a database is opened. The SQLite is the one linked into this library, so the portal's is not touched.
pub fn share_with_sqlite() {
    // SAFETY: SQLite passes sizes that are not negative, and pointers that these functions gave it.
    unsafe extern "C" fn allocate(size: c_int) -> *mut c_void {
        unsafe { mi_malloc(size as usize) }
    }
    unsafe extern "C" fn resize(block: *mut c_void, size: c_int) -> *mut c_void {
        unsafe { mi_realloc(block, size as usize) }
    }
    unsafe extern "C" fn size_of(block: *mut c_void) -> c_int {
        unsafe { mi_usable_size(block) }.try_into().unwrap_or(c_int::MAX)
    }
    unsafe extern "C" fn round_up(size: c_int) -> c_int {
        unsafe { mi_good_size(size as usize) }.try_into().unwrap_or(size)
    }
    extern "C" fn init(_: *mut c_void) -> c_int {
        SQLITE_OK
    }
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let methods = sqlite3_mem_methods {
            xMalloc: Some(allocate),
            xFree: Some(mi_free),
            xRealloc: Some(resize),
            xSize: Some(size_of),
            xRoundup: Some(round_up),
            xInit: Some(init),
            xShutdown: None,
            pAppData: std::ptr::null_mut(),
        };
        // SAFETY: SQLite copies the table. Once it is in use it refuses, and keeps the allocator that it has.
        unsafe { sqlite3_config(SQLITE_CONFIG_MALLOC, &raw const methods) };
    });
}

pub fn release_free_memory() {
    mimalloc::collect(true);
}
