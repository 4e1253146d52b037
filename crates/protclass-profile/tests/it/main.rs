//! Each source of profiles, on made-up protein families.

mod build;
mod families;
mod folder;
mod psiblast;
mod search;

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(
    result: Result<T, protclass_profile::ProfileError>,
    words: &str,
) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(words), "'{words}' is not in: {message}");
}
