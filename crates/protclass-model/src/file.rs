//! Model files: a magic number, the format version (u32), the body's length (u64), its BLAKE3 hash,
//! and the body in bincode. Numbers are little-endian.

use std::{
    fs::File,
    io::{Read, Write},
    path::Path,
};

use bincode::config::{Config, standard};
use protclass_io::OutputFile;
use serde::{Serialize, de::DeserializeOwned};

use crate::{Model, ModelError, error::Result};

/// The format of the model files that this release writes. It reads this one and all earlier ones.
pub const FORMAT_VERSION: u32 = 1;

/// The largest model file. A model of 100,000 proteins takes under a tenth of it.
pub const MAX_MODEL_BYTES: u64 = 4_000_000_000;

const MAGIC: [u8; 8] = *b"\x89PRTCLS\n";

fn config() -> impl Config {
    standard().with_limit::<{ MAX_MODEL_BYTES as usize }>()
}

pub(crate) fn encode(value: &impl Serialize) -> Result<Vec<u8>> {
    bincode::serde::encode_to_vec(value, config()).map_err(damaged)
}

pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    match bincode::serde::borrow_decode_from_slice(bytes, config()).map_err(damaged)? {
        (value, read) if read == bytes.len() => Ok(value),
        _ => Err(damaged("there are bytes after its end")),
    }
}

fn damaged(cause: impl ToString) -> ModelError {
    ModelError::Damaged(cause.to_string())
}

impl Model {
    /// Reads a model file, and checks its hash and the shapes of its parts.
    ///
    /// ```
    /// use protclass_model::{Model, ModelParams};
    ///
    /// let folder = tempfile::tempdir()?;
    /// let path = folder.path().join("example.model");
    /// ModelParams::default().fit(&protclass_model::example::training_set())?.save(&path)?;
    /// assert_eq!(Model::load(&path)?.classes(), ["acidic", "basic", "greasy"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        at(path.as_ref(), |path| Self::read(&mut File::open(path)?))
    }

    /// Whether `path` is a file that starts like a model file, of any format.
    pub fn is_model_file(path: impl AsRef<Path>) -> bool {
        path.as_ref().is_file()
            && File::open(path).is_ok_and(|mut file| matches!(field(&mut file), Ok(MAGIC)))
    }

    /// Writes a model file, whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let mut file = OutputFile::create(path, None::<&Path>)?;
        file.write_all(&self.to_bytes()?)?;
        Ok(file.commit()?)
    }

    /// Reads the bytes of a model file.
    pub fn from_bytes(mut bytes: &[u8]) -> Result<Self> {
        Header::read(&mut bytes)?.open(bytes)
    }

    /// The bytes of a model file.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let body = encode(&self.0)?;
        let length = within_limit(body.len() as u64)?;
        let hash = blake3::hash(&body);
        Ok([
            &MAGIC[..],
            &FORMAT_VERSION.to_le_bytes(),
            &length.to_le_bytes(),
            hash.as_bytes(),
            &body,
        ]
        .concat())
    }

    fn read(input: &mut dyn Read) -> Result<Self> {
        let header = Header::read(input)?;
        // The header's word is taken only for as much as an ordinary model needs.
        let mut body = Vec::with_capacity(header.length.min(1 << 26) as usize + 1);
        input.take(header.length + 1).read_to_end(&mut body)?;
        header.open(&body)
    }
}

struct Header {
    length: u64,
    hash: [u8; 32],
}

impl Header {
    fn read(input: &mut dyn Read) -> Result<Self> {
        match field(input) {
            Ok(MAGIC) => {}
            Err(ModelError::Stream(cause)) => return Err(cause.into()),
            _ => return Err(ModelError::NotAModel),
        }
        match u32::from_le_bytes(field(input)?) {
            FORMAT_VERSION => {}
            0 => return Err(damaged("there is no format 0")),
            later => return Err(ModelError::LaterFormat(later)),
        }
        Ok(Self { length: within_limit(u64::from_le_bytes(field(input)?))?, hash: field(input)? })
    }

    fn open(self, body: &[u8]) -> Result<Model> {
        if (body.len() as u64) < self.length {
            return Err(damaged(format!(
                "it is cut off after {} of {} bytes",
                body.len(),
                self.length
            )));
        }
        if body.len() as u64 > self.length || blake3::hash(body) != self.hash {
            return Err(damaged("its checksum is wrong"));
        }
        Model::checked(decode(body)?)
    }
}

fn field<const N: usize>(input: &mut dyn Read) -> Result<[u8; N]> {
    let mut bytes = [0; N];
    input.read_exact(&mut bytes).map_err(|cause| match cause.kind() {
        std::io::ErrorKind::UnexpectedEof => damaged("it is cut off in its header"),
        _ => cause.into(),
    })?;
    Ok(bytes)
}

fn within_limit(length: u64) -> Result<u64> {
    if length <= MAX_MODEL_BYTES { Ok(length) } else { Err(ModelError::TooLarge(length)) }
}

/// Names the file in the errors of `work`.
pub(crate) fn at<T>(path: &Path, work: impl FnOnce(&Path) -> Result<T>) -> Result<T> {
    work(path).map_err(|cause| ModelError::File { path: path.into(), cause: cause.into() })
}
