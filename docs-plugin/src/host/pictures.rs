//! Pictures in a chat's folder. They are no documents, so the core has no part in them.

use super::ChatFiles;
use super::outcomes::wrong_answer;
use docs_core::{FileError, FileResult, FileType, Files};
use docs_host_api::{HostCall, Served};

const IMAGES: &str = "images";

impl ChatFiles {
    /// Reads a file of at most `limit` bytes by its path in the chat's folder.
    pub async fn read_picture(&self, rel: String, limit: u32) -> FileResult<Vec<u8>> {
        let base = self.path.clone();
        let small = HostCall::ReadBytes { base: base.clone(), rel: rel.clone(), plain: false, unless_change: None };
        let read = match self.call(small).await {
            Err(FileError::TooLarge) => self.call(HostCall::ReadLarge { base, rel, limit }).await,
            read => read,
        };
        match read? {
            Served::File { bytes, .. } => Ok(bytes),
            _ => Err(wrong_answer()),
        }
    }

    /// Makes `images` in the directory. False if a link or a file has that name.
    pub async fn make_images(&self) -> FileResult<bool> {
        let base = self.base();
        match self.stat(&format!("{base}/{IMAGES}")).await? {
            Some(found) if found.shape != FileType::Folder => return Ok(false),
            Some(_) => {}
            None => {
                match self.call_in_directory(HostCall::MakeFolder { base: base.clone(), name: IMAGES.into() }).await {
                    Ok(_) | Err(FileError::Exists) => {}
                    Err(error) => return Err(error),
                }
            }
        }
        self.call_in_directory(HostCall::Folder { base, rel: IMAGES.into(), direct: true }).await.map(|_| true)
    }

    /// Writes a new file in `images`, and gives its path from the directory. `None` if the name is taken.
    pub async fn create_picture(&self, name: &str, bytes: &[u8]) -> FileResult<Option<String>> {
        let base = format!("{}/{IMAGES}", self.base());
        if self.stat(&format!("{base}/{name}")).await?.is_some() {
            return Ok(None);
        }
        match self.call(HostCall::Create { base, name: name.into(), bytes: bytes.into() }).await {
            Err(FileError::Exists | FileError::Conflict) => Ok(None),
            created => created.map(|_| Some(format!("{IMAGES}/{name}"))),
        }
    }
}
