use protclass::{
    ca::CaParams,
    features::gapped::{GappedDipeptides, Weighting},
    model::MapParams,
};

use super::fraction;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Gapped dipeptides and their map")]
pub(crate) struct MapOptions {
    /// The most residues between the two of a dipeptide
    #[arg(long, value_name = "N", default_value_t = GappedDipeptides::default().max_gap)]
    #[arg(value_parser = clap::value_parser!(u8).range(..=63))]
    max_gap: u8,

    /// How dipeptides are weighted
    #[arg(long, value_parser = ["tfpssm", "counts"], default_value = "tfpssm")]
    weighting: String,

    /// Keep the fewest axes that explain more than this share of the inertia
    #[arg(long, value_name = "SHARE", value_parser = fraction, default_value_t = CaParams::default().inertia)]
    inertia: f64,

    /// Keep at most this many axes
    #[arg(long, value_name = "N", default_value_t = CaParams::default().max_axes)]
    max_axes: usize,
}

impl MapOptions {
    pub(crate) fn params(&self) -> MapParams {
        let weighting =
            if self.weighting == "counts" { Weighting::Counts } else { Weighting::Tfpssm };
        MapParams::default()
            .with_terms(
                GappedDipeptides::default().with_max_gap(self.max_gap).with_weighting(weighting),
            )
            .with_ca(CaParams::default().with_inertia(self.inertia).with_max_axes(self.max_axes))
    }
}
