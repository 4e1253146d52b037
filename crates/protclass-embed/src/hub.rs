//! Finding a model by name in the Hugging Face cache, and downloading it there.

use std::{
    env,
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use ureq::{
    Agent,
    tls::{RootCerts, TlsConfig},
};

use crate::{
    EmbedError,
    checkpoint::{CONFIG, Config, WEIGHTS},
};

/// Takes the bytes so far and, if the server gave it, the total.
pub(crate) type Progress<'a> = &'a (dyn Fn(u64, Option<u64>) + Sync);

const PATIENCE: Option<Duration> = Some(Duration::from_secs(120));

/// The folder that `source` stands for. It downloads only if given `progress`.
pub(crate) fn locate(source: &Path, progress: Option<Progress>) -> Result<PathBuf, EmbedError> {
    if source.is_dir() {
        return Ok(source.into());
    }
    let name = source.to_str().filter(|name| is_name(name) && !source.exists());
    let name = name.ok_or_else(|| EmbedError::UnknownSource { path: source.into() })?;
    let offline = env::var("HF_HUB_OFFLINE")
        .is_ok_and(|value| ["1", "ON", "YES", "TRUE"].contains(&value.to_uppercase().as_str()));
    Hub::from_env()?.folder(name, progress.filter(|_| !offline))
}

fn is_name(text: &str) -> bool {
    let is_part = |part: &str| {
        part.starts_with(|c: char| c.is_ascii_alphanumeric())
            && part.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
    };
    text.split_once('/').is_some_and(|(owner, model)| is_part(owner) && is_part(model))
}

pub(crate) struct Hub {
    pub(crate) cache: PathBuf,
    pub(crate) endpoint: String,
}

impl Hub {
    /// The same variables, in the same order, as the `huggingface_hub` Python package.
    fn from_env() -> Result<Self, EmbedError> {
        let path = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let cache = path("HF_HUB_CACHE")
            .or_else(|| Some(path("HF_HOME")?.join("hub")))
            .or_else(|| Some(path("XDG_CACHE_HOME")?.join("huggingface/hub")))
            .or_else(|| Some(env::home_dir()?.join(".cache/huggingface/hub")))
            .ok_or(EmbedError::NoCache)?;
        let endpoint = env::var("HF_ENDPOINT").unwrap_or_else(|_| "https://huggingface.co".into());
        Ok(Self { cache, endpoint })
    }

    pub(crate) fn folder(
        &self,
        name: &str,
        progress: Option<Progress>,
    ) -> Result<PathBuf, EmbedError> {
        let cached = hf_hub::Cache::new(self.cache.clone()).model(name.into());
        if let (Some(mut config), Some(_)) = (cached.get(CONFIG), cached.get(WEIGHTS)) {
            config.pop();
            return Ok(config);
        }
        let Some(progress) = progress else {
            return Err(EmbedError::NotCached { name: name.into(), cache: self.cache.clone() });
        };

        let agent = agent();
        let base = format!("{}/{name}/resolve", self.endpoint.trim_end_matches('/'));
        let commit = latest_commit(&agent, &format!("{base}/main/{CONFIG}"))?;
        let folder = cached.pointer_path(&commit);
        fs::create_dir_all(&folder).map_err(io_error(&folder))?;
        download(&agent, &format!("{base}/{commit}/{CONFIG}"), &folder, CONFIG, &|_, _| ())?;
        // Refuse another kind of model before fetching its gigabytes.
        Config::read(&folder.join(CONFIG))?;
        download(&agent, &format!("{base}/{commit}/{WEIGHTS}"), &folder, WEIGHTS, progress)?;
        cached.create_ref(&commit).map_err(io_error(&self.cache))?;
        Ok(folder)
    }
}

#[allow(deprecated, reason = "ring lacks post-quantum key exchange, but builds much faster")]
fn agent() -> Agent {
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
    let config = Agent::config_builder().tls_config(tls.build());
    config.timeout_connect(PATIENCE).timeout_per_read(PATIENCE).build().into()
}

fn latest_commit(agent: &Agent, url: &str) -> Result<String, EmbedError> {
    let response = agent.head(url).call().map_err(|error| request_error(url, error))?;
    let commit = response.headers().get("x-repo-commit").and_then(|value| value.to_str().ok());
    // It becomes a folder's name.
    match commit.filter(|id| !id.is_empty() && id.bytes().all(|byte| byte.is_ascii_hexdigit())) {
        Some(commit) => Ok(commit.into()),
        None => Err(network_error(url, "the server does not answer like a model hub")),
    }
}

/// The file appears whole or not at all.
fn download(
    agent: &Agent,
    url: &str,
    folder: &Path,
    name: &str,
    progress: Progress,
) -> Result<(), EmbedError> {
    let target = folder.join(name);
    if target.exists() {
        return Ok(());
    }
    let body = agent.get(url).call().map_err(|error| request_error(url, error))?.into_body();
    let staging = tempfile::tempdir_in(folder).map_err(io_error(folder))?;
    let partial = staging.path().join(name);
    let mut file = File::create(&partial).map_err(io_error(&target))?;
    let (total, mut reader) = (body.content_length(), body.into_reader());
    let (mut done, mut buffer) = (0, vec![0; 1 << 16]);
    loop {
        let count = reader.read(&mut buffer).map_err(|error| network_error(url, error))?;
        if count == 0 {
            break;
        }
        file.write_all(&buffer[..count]).map_err(io_error(&target))?;
        done += count as u64;
        progress(done, total);
    }
    drop(file);
    fs::rename(&partial, &target).map_err(io_error(&target))
}

fn request_error(url: &str, error: ureq::Error) -> EmbedError {
    match error {
        ureq::Error::StatusCode(status @ (401 | 403 | 404)) => {
            EmbedError::NotOnHub { url: url.into(), status }
        }
        other => network_error(url, other),
    }
}

fn network_error(url: &str, reason: impl ToString) -> EmbedError {
    EmbedError::Network { url: url.into(), reason: reason.to_string() }
}

pub(crate) fn io_error(path: &Path) -> impl Fn(io::Error) -> EmbedError {
    move |source| EmbedError::Io { path: path.into(), source }
}
