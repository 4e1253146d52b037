//! Finds each protein's row in a label table.

use std::collections::HashMap;

use protclass_seq::Protein;

use super::table::{Entry, LabelTable};
use crate::error::excerpt;
use crate::ids::aliases_of;
use crate::{IoError, check_unique_ids, id_aliases};

type Index<'a> = HashMap<&'a str, Vec<&'a Entry>>;

impl LabelTable {
    /// Each protein's cell: by its id, or else by another name that fits no other protein.
    pub(super) fn values(&self, proteins: &[Protein]) -> Result<Vec<Option<&str>>, IoError> {
        check_unique_ids(proteins)?;
        let (mut by_id, mut by_alias) = (Index::new(), Index::new());
        for entry in &self.entries {
            by_id.entry(&entry.id).or_default().push(entry);
            for alias in aliases_of(&entry.id) {
                by_alias.entry(alias).or_default().push(entry);
            }
        }
        let mut owners = HashMap::new();
        let mut values = Vec::with_capacity(proteins.len());
        for protein in proteins {
            let entries = by_id.get(&*protein.id).cloned().unwrap_or_else(|| {
                let shorter = id_aliases(protein).into_iter().filter_map(|name| by_id.get(name));
                shorter.chain(by_alias.get(&*protein.id)).flatten().copied().collect()
            });
            for entry in &entries {
                let owner = *owners.entry(entry.line).or_insert(&protein.id);
                let problem = if *owner != protein.id {
                    let [id, one, other] = [&entry.id, owner, &protein.id].map(|id| excerpt(id));
                    format!("'{id}' fits both {one} and {other}; give the whole ids")
                } else if entry.value != entries[0].value {
                    format!(
                        "{} has another label on line {}; for two labels write A,B in one cell",
                        excerpt(&protein.id),
                        entries[0].line
                    )
                } else {
                    continue;
                };
                return Err(IoError::format(&self.file, entry.line, problem));
            }
            values.push(entries.first().map(|entry| entry.value.as_str()));
        }
        Ok(values)
    }
}
