//! The part of MATLAB's TeX markup that plain Unicode can show: Greek letters, common symbols and numeric powers.

const SYMBOLS: &str = "alpha α beta β gamma γ delta δ epsilon ε zeta ζ eta η theta θ iota ι kappa κ lambda λ mu μ nu ν \
    xi ξ pi π rho ρ sigma σ tau τ upsilon υ phi φ chi χ psi ψ omega ω Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ \
    Phi Φ Psi Ψ Omega Ω times × cdot · pm ± leq ≤ geq ≥ neq ≠ approx ≈ infty ∞ partial ∂ circ ° rightarrow → leftarrow ←";
const RAISED: [(char, char); 11] = [
    ('0', '⁰'),
    ('1', '¹'),
    ('2', '²'),
    ('3', '³'),
    ('4', '⁴'),
    ('5', '⁵'),
    ('6', '⁶'),
    ('7', '⁷'),
    ('8', '⁸'),
    ('9', '⁹'),
    ('-', '⁻'),
];

/// Anything else stays as it was typed.
pub fn typeset(text: &str) -> String {
    let (mut shown, mut rest) = (String::new(), text);
    while let Some(first) = rest.chars().next() {
        let (piece, after) = symbol(rest).or_else(|| power(rest)).unwrap_or((first.into(), &rest[first.len_utf8()..]));
        shown += &piece;
        rest = after;
    }
    shown
}

fn symbol(text: &str) -> Option<(String, &str)> {
    let text = text.strip_prefix("^\\").filter(|text| text.starts_with("circ")).or(text.strip_prefix('\\'))?;
    if let Some(after) = text.strip_prefix(['_', '^']) {
        return Some((text[..1].to_owned(), after));
    }
    let after = text.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let words: Vec<_> = SYMBOLS.split_whitespace().collect();
    let pair = words.chunks(2).find(|pair| pair[0] == &text[..text.len() - after.len()])?;
    Some((pair[1].to_owned(), after))
}

fn power(text: &str) -> Option<(String, &str)> {
    let text = text.strip_prefix('^')?;
    let (exponent, after) = match text.strip_prefix('{') {
        Some(group) => group.split_once('}')?,
        None => text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len())),
    };
    let raised = exponent.chars().map(|plain| Some(RAISED.iter().find(|(known, _)| *known == plain)?.1));
    Some((raised.collect::<Option<String>>().filter(|raised| !raised.is_empty())?, after))
}

#[cfg(test)]
mod tests {
    use super::typeset;

    #[test]
    fn only_known_markup_changes() {
        assert_eq!(typeset(r"\alpha = 3\times10^{-4} m^2 at 20^\circ C, a\_b"), "α = 3×10⁻⁴ m² at 20° C, a_b");
        let plain = r"C:\pictures\my_file é^n e^{ix} ^ \";
        assert_eq!(typeset(plain), plain);
    }
}
