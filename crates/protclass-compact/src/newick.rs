use crate::{CompactError, CompactSet, CompactTree};

impl CompactTree {
    /// The tree in Newick format, given a name for each point.
    ///
    /// A set stands at half its diameter, so the path between two points is as long as the
    /// diameter of the smallest set with both. An infinite branch is written without a length.
    /// Names are quoted unless they are only ASCII letters, digits, `.` and `-`. The format has no
    /// way to write a line break or other control character, so those become spaces.
    ///
    /// ```
    /// let tree = protclass_compact::CompactTree::from_condensed(&[4.0, 1.0, 5.0])?;
    /// let newick = tree.to_newick(&["wolf", "Felis catus", "dog"])?;
    /// assert_eq!(newick, "((wolf:0.5,dog:0.5):2,'Felis catus':2.5);");
    /// # Ok::<(), protclass_compact::CompactError>(())
    /// ```
    pub fn to_newick(&self, names: &[impl AsRef<str>]) -> Result<String, CompactError> {
        let (expected, found) = (self.point_count(), names.len());
        if found != expected {
            return Err(CompactError::Length { expected, found });
        }
        let mut text = String::from("(");
        let mut open = vec![(self.root(), self.root().children())];
        while let Some((set, children)) = open.last_mut() {
            let Some(child) = children.next() else {
                text.push(')');
                push_length(&mut text, *set);
                open.pop();
                continue;
            };
            if child.places().start > set.places().start {
                text.push(',');
            }
            if child.is_leaf() {
                push_name(&mut text, names[child.members()[0]].as_ref());
                push_length(&mut text, child);
            } else {
                text.push('(');
                open.push((child, child.children()));
            }
        }
        text.push(';');
        Ok(text)
    }
}

fn push_length(text: &mut String, set: CompactSet<'_>) {
    let length = set.parent().map(|parent| (parent.diameter() - set.diameter()) / 2.0);
    if let Some(length) = length.filter(|length| length.is_finite()) {
        text.push_str(&format!(":{length}"));
    }
}

fn push_name(text: &mut String, name: &str) {
    // Outside quotes, an underscore would be read as a space.
    if !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || ".-".contains(c)) {
        text.push_str(name);
    } else {
        text.push_str(&format!("'{}'", name.replace('\'', "''").replace(char::is_control, " ")));
    }
}
