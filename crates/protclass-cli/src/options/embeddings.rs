use protclass::{Context, model::EmbeddingSource};

/// Adds an embedder with the weights that the user `named`, set up as a model `needs` it. Only
/// weights that the user named are ever downloaded.
#[cfg(feature = "embed")]
pub(super) fn add(
    context: Context,
    named: Option<&str>,
    needs: Option<&EmbeddingSource>,
) -> anyhow::Result<Context> {
    use std::sync::{
        OnceLock,
        atomic::{AtomicU64, Ordering},
    };

    use anyhow::Context as _;
    use protclass::{
        embed::{EmbedParams, Esm},
        model::EsmEmbedder,
    };

    let (stage, seen) = (OnceLock::new(), AtomicU64::new(0));
    let downloaded = |bytes: u64, total: Option<u64>| {
        let advance = stage.get_or_init(|| {
            context.stage("downloading weights", total.unwrap_or(u64::MAX) as usize)
        });
        advance(bytes.saturating_sub(seen.swap(bytes, Ordering::Relaxed)) as usize);
    };
    let embedder = match (named, needs) {
        (None, None) => return Ok(context),
        (Some(name), None) => EsmEmbedder::new(
            name,
            Esm::open_with_progress(name, &downloaded)?,
            EmbedParams::default(),
        )?,
        (Some(name), Some(source)) => {
            EsmEmbedder::from_source(source, Esm::open_with_progress(name, &downloaded)?)?
        }
        (None, Some(source)) => {
            let advice =
                || format!("the model needs embeddings from {source}; give them with --embeddings");
            EsmEmbedder::from_source(source, Esm::open_offline(&source.name).with_context(advice)?)?
        }
    };
    Ok(context.with_embedder(embedder.with_cache(super::cache())))
}

#[cfg(not(feature = "embed"))]
pub(super) fn add(
    context: Context,
    named: Option<&str>,
    needs: Option<&EmbeddingSource>,
) -> anyhow::Result<Context> {
    anyhow::ensure!(
        named.is_none() && needs.is_none(),
        "this protclass was built without the cargo feature `embed`"
    );
    Ok(context)
}
