//! Downloads from a stand-in for the hub, on the loopback interface.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    net::TcpListener,
    path::PathBuf,
    sync::{Arc, Mutex},
};

use tempfile::TempDir;

use super::toy_folder;
use crate::{EmbedError, Esm, checkpoint::WEIGHTS, hub::Hub};

const NAME: &str = "someone/toy";

#[derive(Clone, Copy, PartialEq)]
enum Behaviour {
    Serve,
    CutWeights,
    HangUp,
    NotFound,
    OtherModel,
}

struct Fixture {
    hub: Hub,
    behaviour: Arc<Mutex<Behaviour>>,
    _cache: TempDir,
}

impl Fixture {
    fn new() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let endpoint = format!("http://{}", listener.local_addr().unwrap());
        let behaviour = Arc::new(Mutex::new(Behaviour::Serve));
        let (shared, model) = (behaviour.clone(), toy_folder(32, 2));
        let files = ["config.json", WEIGHTS].map(|name| fs::read(model.path().join(name)).unwrap());
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let request: String = lines.take_while(|line| !line.is_empty()).collect();
                _ = stream.write_all(&answer(&request, *shared.lock().unwrap(), &files));
            }
        });
        let cache = tempfile::tempdir().unwrap();
        Self { hub: Hub { cache: cache.path().into(), endpoint }, behaviour, _cache: cache }
    }

    fn fetch(&self, behaviour: Behaviour) -> Result<PathBuf, EmbedError> {
        *self.behaviour.lock().unwrap() = behaviour;
        self.hub.folder(NAME, Some(&|_, _| ()))
    }
}

fn answer(request: &str, behaviour: Behaviour, [config, weights]: &[Vec<u8>; 2]) -> Vec<u8> {
    let wants_weights = request.contains(WEIGHTS);
    let (status, mut body): (_, &[u8]) = match behaviour {
        Behaviour::HangUp => return Vec::new(),
        Behaviour::NotFound => (404, b""),
        Behaviour::OtherModel => (200, br#"{"model_type": "bert"}"#),
        _ => (200, if wants_weights { weights } else { config }),
    };
    let head = format!(
        "HTTP/1.1 {status} -\r\nx-repo-commit: c0ffee\r\nconnection: close\r\ncontent-length: {}\r\n\r\n",
        body.len()
    );
    if request.starts_with("HEAD") {
        body = b"";
    } else if behaviour == Behaviour::CutWeights && wants_weights {
        body = &body[..1000];
    }
    [head.as_bytes(), body].concat()
}

#[test]
fn a_model_is_downloaded_once_with_progress() {
    let (fixture, last) = (Fixture::new(), Mutex::new((0, None)));
    assert!(matches!(fixture.hub.folder(NAME, None), Err(EmbedError::NotCached { .. })));
    let record = |done, total| *last.lock().unwrap() = (done, total);
    let folder = fixture.hub.folder(NAME, Some(&record)).unwrap();
    assert!(folder.ends_with("models--someone--toy/snapshots/c0ffee"));
    let size = fs::metadata(folder.join(WEIGHTS)).unwrap().len();
    assert_eq!(*last.lock().unwrap(), (size, Some(size)));
    let original = Esm::open(toy_folder(32, 2)).unwrap();
    Esm::open(&folder).unwrap().verify(original.fingerprint()).unwrap();

    assert_eq!(fixture.fetch(Behaviour::HangUp).unwrap(), folder);
    assert_eq!(fixture.hub.folder(NAME, None).unwrap(), folder);
}

#[test]
fn a_failed_download_says_why_and_can_be_retried() {
    let fixture = Fixture::new();
    let error = |behaviour| fixture.fetch(behaviour).unwrap_err();
    assert!(matches!(error(Behaviour::HangUp), EmbedError::Network { .. }));
    assert!(matches!(error(Behaviour::NotFound), EmbedError::NotOnHub { status: 404, .. }));
    assert!(matches!(error(Behaviour::CutWeights), EmbedError::Network { .. }));
    assert!(matches!(fixture.hub.folder(NAME, None), Err(EmbedError::NotCached { .. })));
    Esm::open(fixture.fetch(Behaviour::Serve).unwrap()).unwrap();
}

#[test]
fn another_kind_of_model_is_refused_before_its_weights() {
    let error = Fixture::new().fetch(Behaviour::OtherModel).unwrap_err();
    assert!(
        matches!(error, EmbedError::NotEsm2 { path, .. } if !path.with_file_name(WEIGHTS).exists())
    );
}
