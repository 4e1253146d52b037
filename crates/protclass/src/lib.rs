//! Classify protein sequences offline, with the evidence for each call.
