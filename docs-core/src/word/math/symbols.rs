//! The characters that LaTeX has names for.

use std::collections::HashMap;
use std::sync::LazyLock;

use unicode_normalization::UnicodeNormalization;

/// Each is a character and its name.
const SYMBOLS: &str = "αalpha βbeta γgamma δdelta ϵepsilon εvarepsilon ζzeta ηeta θtheta ϑvartheta ιiota κkappa \
    λlambda μmu µmu νnu ξxi πpi ϖvarpi ρrho ϱvarrho σsigma ςvarsigma τtau υupsilon ϕphi φvarphi χchi ψpsi ωomega \
    ΓGamma ΔDelta ∆Delta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΥUpsilon ΦPhi ΨPsi ΩOmega ±pm ∓mp ×times ÷div ⋅cdot ·cdot \
    ∙bullet •bullet ∗ast ⋆star ∘circ ∩cap ∪cup ∧wedge ∨vee ∖setminus ⊕oplus ⊖ominus ⊗otimes ⊙odot †dagger ≤leq ≥geq \
    ≠neq ≈approx ≡equiv ∼sim ≃simeq ≅cong ∝propto ≪ll ≫gg ≺prec ≻succ ⪯preceq ⪰succeq ⊂subset ⊃supset ⊆subseteq \
    ⊇supseteq ∈in ∉notin ∋ni ∣mid ∥parallel ⊥bot ⟂perp ⊤top ⊢vdash ⊨models ≔coloneqq →to ←leftarrow ↔leftrightarrow \
    ⇒Rightarrow ⇐Leftarrow ⇔Leftrightarrow ↦mapsto ↑uparrow ↓downarrow ⟶longrightarrow ⟵longleftarrow \
    ⟹Longrightarrow ⟺Longleftrightarrow ⇌rightleftharpoons ∞infty ∂partial ∇nabla ∀forall ∃exists ¬neg ∅emptyset \
    ℓell ℏhbar ℵaleph ℘wp ∠angle △triangle □square ∴therefore ∵because …ldots ⋯cdots ⋮vdots ⋱ddots ⟨langle ⟩rangle \
    〈langle 〉rangle ⌊lfloor ⌋rfloor ⌈lceil ⌉rceil ′prime \\backslash ∑sum ∏prod ∐coprod ∫int ∬iint ∭iiint ∮oint ∯oiint \
    ∰oiiint ⋃bigcup ⋂bigcap ⋁bigvee ⋀bigwedge ⨁bigoplus ⨂bigotimes ⨀bigodot ⨄biguplus ⨆bigsqcup";

/// Operators that take limits and an operand.
pub const SUMS: &str = "∑∏∐⋃⋂⋁⋀⨁⨂⨀⨄⨆";
pub const INTEGRALS: &str = "∫∬∭∮∯∰";

/// Those that have a command of their own.
pub const FUNCTIONS: [&str; 30] = [
    "arccos", "arcsin", "arctan", "arg", "cos", "cosh", "cot", "coth", "csc", "deg", "det", "dim", "exp", "gcd", "hom",
    "inf", "ker", "lg", "lim", "ln", "log", "max", "min", "Pr", "sec", "sin", "sinh", "sup", "tan", "tanh",
];

/// The combining character that Word wants, what else stands for it, and the command.
const ACCENTS: [(char, &str, &str); 13] = [
    ('\u{302}', "ˆ^", "hat"),
    ('\u{303}', "˜~", "tilde"),
    ('\u{305}', "¯‾\u{304}", "bar"),
    ('\u{20D7}', "→", "vec"),
    ('\u{20D6}', "←", "overleftarrow"),
    ('\u{20E1}', "↔", "overleftrightarrow"),
    ('\u{307}', "˙", "dot"),
    ('\u{308}', "¨", "ddot"),
    ('\u{30C}', "ˇ", "check"),
    ('\u{306}', "˘", "breve"),
    ('\u{301}', "´", "acute"),
    ('\u{300}', "`", "grave"),
    ('\u{30A}', "˚", "mathring"),
];

/// The name of a character, without the backslash.
pub fn name(character: char) -> Option<&'static str> {
    static NAMES: LazyLock<HashMap<char, &str>> = LazyLock::new(|| {
        SYMBOLS.split(' ').filter_map(|it| Some((it.chars().next()?, &it[it.ceil_char_boundary(1)..]))).collect()
    });
    NAMES.get(&character).copied()
}

/// An accent as Word writes it, and its command.
pub fn accent(written: &str) -> Option<(char, &'static str)> {
    let mark = written.chars().next()?;
    ACCENTS.iter().find(|(own, others, _)| *own == mark || others.contains(mark)).map(|it| (it.0, it.2))
}

/// The plain letter, and the command for the alphabet that this one is from.
pub fn alphabet(letter: char) -> (char, Option<&'static str>) {
    let command = match u32::from(letter) {
        0x1D434..=0x1D467 | 0x1D6E2..=0x1D71B | 0x210E => None,
        0x1D400..=0x1D433 | 0x1D7CE..=0x1D7D7 => Some("mathbf"),
        0x1D468..=0x1D49B | 0x1D6A8..=0x1D7CB => Some("boldsymbol"),
        0x1D49C..=0x1D503 => Some("mathcal"),
        0x1D504..=0x1D537 | 0x1D56C..=0x1D59F => Some("mathfrak"),
        0x1D538..=0x1D56B | 0x1D7D8..=0x1D7E1 => Some("mathbb"),
        0x1D5A0..=0x1D66F | 0x1D7E2..=0x1D7F5 => Some("mathsf"),
        0x1D670..=0x1D6A3 | 0x1D7F6..=0x1D7FF => Some("mathtt"),
        _ if "ℂℍℕℙℚℝℤ".contains(letter) => Some("mathbb"),
        _ if "ℬℰℱℋℐℒℳℛℯℊℴ".contains(letter) => Some("mathcal"),
        _ if "ℭℌℑℜℨ".contains(letter) => Some("mathfrak"),
        _ => return (letter, None),
    };
    // One step only: the whole decomposition would also make ϵ an ε.
    let variants = "ϵϑϰϕϱϖ".chars().zip(0..).find(|(_, index)| {
        (0x1D6DC..=0x1D7C9).contains(&u32::from(letter)) && (u32::from(letter) - 0x1D6DC) % 58 == *index
    });
    (variants.map(|it| it.0).or_else(|| letter.nfkc().next()).unwrap_or(letter), command)
}
