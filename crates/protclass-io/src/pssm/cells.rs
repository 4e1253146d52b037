//! Small numbers as four right-aligned bytes, by table in both directions.

pub(super) type Cell = [u8; 4];

const TEXT: [Cell; 256] = {
    let mut text = [[b' '; 4]; 256];
    let mut index = 0;
    while index < 256 {
        let value = index as u8 as i8;
        let (mut rest, mut at) = (value.unsigned_abs(), 4);
        while rest > 0 || at == 4 {
            at -= 1;
            text[index][at] = b'0' + rest % 10;
            rest /= 10;
        }
        if value < 0 {
            text[index][at - 1] = b'-';
        }
        index += 1;
    }
    text
};

/// The low halves of the last three bytes tell the numbers from -99 to 127 apart.
const fn key(cell: Cell) -> usize {
    let halves = u32::from_le_bytes(cell) >> 8 & 0x000f_0f0f;
    ((halves | halves >> 12) & 0xfff) as usize
}

const VALUE: [i8; 1 << 12] = {
    let mut values = [0; 1 << 12];
    let mut value = i8::MAX;
    while value > -100 {
        values[key(text(value))] = value;
        value -= 1;
    }
    values
};

pub(super) const fn text(value: i8) -> Cell {
    TEXT[value as u8 as usize]
}

/// The value of a cell, which is right only if [`text`] gives the cell back.
pub(super) fn guess(cell: Cell) -> i8 {
    VALUE[key(cell)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tables_agree_with_formatting() {
        for value in i8::MIN..=i8::MAX {
            assert_eq!(text(value), format!("{value:4}").as_bytes());
            assert!(value <= -100 || guess(text(value)) == value);
        }
    }
}
