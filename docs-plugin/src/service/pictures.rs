//! Pictures in a chat's folder: reading one that a document names, and saving one that was pasted.

use super::{ChatFolder, Failure};
use crate::wire::Reason;
use docs_core::text::name::stem_from_title;
use docs_core::{DOCUMENTS, DocumentPath, FileError, Files, WorkingCopyError, documents, limits};

const NUMBERED_NAMES: u32 = 10_000;
/// A picture that is in the folder already is held in memory while it is sent.
const SHOWN_MB: u32 = 32;

/// A bitmap's media subtype, judged by its bytes. It also serves as the file's extension.
fn bitmap_type(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => Some("png"),
        [0xff, 0xd8, 0xff, ..] => Some("jpeg"),
        [b'G', b'I', b'F', b'8', ..] => Some("gif"),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some("webp"),
        _ => None,
    }
}

fn too_large(megabytes: u32) -> Failure {
    Failure::new(413, Reason::PictureTooLarge, format!("A picture can be at most {megabytes} MB."))
}

/// The media subtype and the bytes. `path` is relative to `directory`, or with a leading slash to the chat's folder.
pub async fn read(folder: &ChatFolder, directory: &str, path: &str) -> Result<(&'static str, Vec<u8>), Failure> {
    let rel = path.strip_prefix('/').map_or_else(|| format!("{directory}/{path}"), str::to_owned);
    let missing = || Failure::new(404, Reason::NoPicture, "There is no such picture in this folder.");
    let bytes = match folder.files.read_picture(rel, SHOWN_MB << 20).await {
        Ok(bytes) => bytes,
        Err(FileError::TooLarge) => return Err(too_large(SHOWN_MB)),
        Err(_) => return Err(missing()),
    };
    let is_svg = path.to_ascii_lowercase().ends_with(".svg") && bytes.windows(4).any(|bytes| bytes == b"<svg");
    Ok((bitmap_type(&bytes).or(is_svg.then_some("svg+xml")).ok_or_else(missing)?, bytes))
}

/// Saves a picture under a free name like `name`, in `images` below `directory`, and gives its path from there.
pub async fn add(folder: &ChatFolder, directory: &str, name: &str, bytes: &[u8]) -> Result<String, Failure> {
    let extension =
        bitmap_type(bytes).ok_or_else(|| Failure::invalid("A picture has to be a PNG, JPEG, GIF or WebP."))?;
    if bytes.len() > limits::DOCUMENT_BYTES {
        return Err(too_large(1));
    }
    let stem = stem_from_title(name.rsplit_once('.').map_or(name, |(stem, _)| stem));
    folder.files.check_chat_folder().await.map_err(WorkingCopyError::from)?;
    if directory == DOCUMENTS {
        documents::make_folder(&mut folder.lock().await?).await?;
    }
    let files = folder.files.in_directory(directory);
    if !files.make_images().await.map_err(WorkingCopyError::from)? {
        let sentence =
            format!("{} is a link or a file. It has to be a real folder.", DocumentPath::join(directory, "images"));
        return Err(Failure::new(409, Reason::Invalid, sentence));
    }
    for number in 1..NUMBERED_NAMES {
        let name = if number == 1 { format!("{stem}.{extension}") } else { format!("{stem}-{number}.{extension}") };
        if let Some(path) = files.create_picture(&name, bytes).await.map_err(WorkingCopyError::from)? {
            return Ok(path);
        }
    }
    Err(Failure::invalid("There are too many pictures of that name."))
}
