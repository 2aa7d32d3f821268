//! Names and comments that stay harmless in C++.

use std::collections::HashSet;
use std::sync::LazyLock;

/// C++'s keywords, the macros and namespaces that generated code can see, and functions of the C library that a
/// MATLAB function could have the same name and parameters as.
const RESERVED: &str = "\
    alignas alignof and and_eq asm auto bitand bitor bool break case catch char char16_t char32_t char8_t class compl \
    concept const const_cast consteval constexpr constinit continue decltype default delete do double dynamic_cast else \
    enum explicit export extern false float for friend goto if inline int long mutable namespace new noexcept not not_eq \
    nullptr operator or or_eq private protected public register reinterpret_cast requires return short signed sizeof \
    static static_assert static_cast struct switch template this thread_local throw true try typedef typeid typename \
    typeof union unsigned using virtual void volatile wchar_t while xor xor_eq \
    main matlab rt std linux unix errno assert stdin stdout stderr NULL EOF WEOF NAN SNAN INFINITY MAXFLOAT NZERO BUFSIZ \
    size_t int32_t int64_t real_T boolean_T rtInf rtInfF rtMinusInf rtMinusInfF rtNaN rtNaNF threadIdx blockIdx \
    blockDim gridDim dim3 M_E M_PI M_PI_2 M_PI_4 M_1_PI M_2_PI M_2_SQRTPI M_SQRT2 M_SQRT1_2 M_LN2 M_LN10 M_LOG2E \
    M_LOG10E HUGE_VAL MAX_INPUT MAX_CANON BIG_ENDIAN LITTLE_ENDIAN BYTE_ORDER CLOCKS_PER_SEC EXIT_SUCCESS EXIT_FAILURE \
    TIME_UTC PIPE_BUF SEEK_SET SEEK_CUR SEEK_END SEEK_DATA FP_NAN FP_INFINITE FP_ZERO FP_NORMAL FP_SUBNORMAL";

/// The headers' limits are these, followed by `_MAX` or a like ending.
const LIMITED: &str = "\
    BOOL CHAR SCHAR UCHAR WCHAR SHRT USHRT INT UINT LONG ULONG LLONG ULLONG INT8 INT16 INT32 INT64 UINT8 UINT16 UINT32 \
    UINT64 INTMAX UINTMAX INTPTR UINTPTR PTRDIFF SIZE SSIZE WORD FLT DBL LDBL RAND TMP LINE NAME PATH FILENAME FOPEN IOV";

const C_FUNCTIONS: &str = "\
    abs acos acosh asin asinh atan atan2 atanh cbrt ceil clock copysign cos cosh cospi drem drand48 erf erfc erfcinv \
    erfcx erfinv exit exp exp10 exp2 expm1 fabs fdim finite floor fma fmax fmin fmod gamma hypot isfinite isinf isnan \
    j0 j1 lgamma log log10 log1p log2 logb max min nearbyint nextafter normcdf normcdfinv pow rand random rcbrt \
    remainder rhypot rint round rsqrt scalb significand sin sinh sinpi sqrt tan tanh tgamma trunc y0 y1 \
    abort alloca cyl_bessel_i0 cyl_bessel_i1 nextdown nextup norm3d norm4d offsetof rnorm3d rnorm4d roundeven sincos \
    sincospi uint ulong ushort int2 int3 int4 float2 float3 float4 double2 double3 double4 FILE";

/// A MATLAB name as the name of a parameter or a field.
pub fn variable(name: &str) -> String {
    static TAKEN: LazyLock<HashSet<&str>> = LazyLock::new(|| RESERVED.split_whitespace().collect());
    let is_limit = |(kind, ending)| {
        ["MAX", "MIN", "WIDTH", "BIT", "EPSILON"].contains(&ending) && LIMITED.split_whitespace().any(|own| own == kind)
    };
    if TAKEN.contains(name) || name.split_once('_').is_some_and(is_limit) {
        format!("{name}_")
    } else {
        name.to_owned()
    }
}

/// A MATLAB name as the name of a global function.
pub fn function(name: &str) -> String {
    // As in `sinf`.
    let taken = C_FUNCTIONS.split_whitespace().any(|own| own == name || Some(own) == name.strip_suffix('f'));
    if taken { format!("{name}_") } else { variable(name) }
}

/// `text` as lines of comment. None ends in a backslash, which would take in the line after it.
pub fn comment(text: &str) -> String {
    let line = |line: &str| {
        let plain: String = line.chars().map(|c| if c.is_control() { ' ' } else { c }).collect();
        format!("//{}{plain}", if plain.starts_with(' ') { "" } else { " " }).trim_end_matches([' ', '\\']).to_owned()
            + "\n"
    };
    text.lines().map(line).collect()
}

/// Indents each line by one level.
pub fn indented(lines: impl IntoIterator<Item = String>) -> Vec<String> {
    lines.into_iter().map(|line| format!("    {line}")).collect()
}

/// The lines of a body in braces, after `head`.
pub fn block(head: &str, body: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut lines = vec![format!("{head} {{")];
    lines.extend(indented(body));
    lines.push("}".to_owned());
    lines
}

pub fn joined(items: impl IntoIterator<Item = impl ToString>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comment_cannot_swallow_the_next_line() {
        assert_eq!(comment("see C:\\ \n  a\rb"), "// see C:\n//  a b\n");
    }

    #[test]
    fn only_a_function_avoids_the_names_of_the_c_library() {
        assert_eq!([variable("y1"), function("y1"), variable("new")], ["y1", "y1_", "new_"]);
        assert_eq!([function("sincos"), function("expf"), variable("INT_MAX")], ["sincos_", "expf_", "INT_MAX_"]);
    }
}
