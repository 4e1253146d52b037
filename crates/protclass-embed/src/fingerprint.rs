use std::fmt;

use serde::{Deserialize, Serialize};

use crate::checkpoint::Config;

/// The BLAKE3 hash of a model's weights file and of the settings that affect its results. It
/// prints as 64 hexadecimal digits.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # protclass_embed::write_toy_model(&folder, 1)?;
/// let esm = protclass_embed::Esm::open(&folder)?;
/// let recorded = esm.fingerprint();
/// assert_eq!(recorded.to_string().len(), 64);
/// esm.verify(recorded)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Fingerprint([u8; 32]);

impl Fingerprint {
    pub(crate) fn new(config: &Config, weights: &[u8]) -> Self {
        let settings = serde_json::to_vec(config).expect("numbers and flags always serialise");
        Self(blake3::Hasher::new().update(&settings).update(weights).finalize().into())
    }

    /// The hash itself.
    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.0
    }
}

impl From<[u8; 32]> for Fingerprint {
    fn from(bytes: [u8; 32]) -> Self {
        Self(bytes)
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&blake3::Hash::from(self.0).to_hex())
    }
}

impl fmt::Debug for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Fingerprint({self})")
    }
}
