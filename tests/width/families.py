"""The library's families, each as a MATLAB expression and as what a CuPy user would write."""

from dataclasses import dataclass

Shape = tuple[int, ...]


@dataclass
class Member:
    """The inputs are named a, b and c. Both sides get the same Fortran-ordered arrays."""

    name: str
    matlab: str
    cupy: str
    shapes: list[Shape]
    dtype: str = "float64"


LONG, SQUARE, SMALL = (16_000_000, 1), (4096, 4096), (100, 100)
MATRICES: list[Shape] = [SQUARE, (3, 4_000_000), (4_000_000, 3), (61, 250_000), (250_000, 61), SMALL]


def each(name: str, matlab: str, cupy: str, shapes: list[Shape], *more: Shape, dtype: str = "float64") -> list[Member]:
    """A member for each shape of `a`. `more` are the shapes of b and c; an empty one is that of `a`."""
    suffix = "" if dtype == "float64" else f" {dtype}"
    return [
        Member(f"{name} {'x'.join(map(str, shape))}{suffix}", matlab, cupy, [shape, *(s or shape for s in more)], dtype)
        for shape in shapes
    ]


FAMILIES = {
    "element-wise": [
        *each("axpy", "2 * a + b", "2 * a + b", [LONG, SMALL], (), dtype="float32"),
        *each("max", "max(a, b)", "cp.maximum(a, b)", [(8192, 8192)], (), dtype="uint8"),
        *each("expand", "a - a(:, 1)", "a - a[:, :1]", [SQUARE, (3, 4_000_000)]),
    ],
    "reductions": [
        *each("sum all", "sum(a, 'all')", "a.sum().item()", [SQUARE, SMALL]),
        *each("sum 1", "sum(a, 1)", "a.sum(0)", MATRICES),
        *each("sum 2", "sum(a, 2)", "a.sum(1)", MATRICES),
        *each("sum 2", "sum(a, 2)", "a.sum(1)", [(256, 256, 256)], dtype="float32"),
        *each("argmax 1", "second(@() max(a, [], 1))", "a.argmax(0)", [SQUARE, LONG]),
        *each("argmax 2", "second(@() max(a, [], 2))", "a.argmax(1)", [SQUARE, (61, 250_000)]),
        *each("std", "std(a)", "a.std(0, ddof=1)", [SQUARE, (250_000, 61)]),
    ],
    "scans": [
        *each("cumsum 1", "cumsum(a, 1)", "a.cumsum(0)", [LONG, SQUARE, (61, 250_000), SMALL]),
        *each("cumsum 2", "cumsum(a, 2)", "a.cumsum(1)", [SQUARE, (61, 250_000)]),
    ],
    "sorts": [
        *each("sort", "sort(a)", "cp.sort(a, 0)", [LONG, SQUARE, (61, 250_000), SMALL]),
        *each("order", "second(@() sort(a))", "cp.argsort(a, 0)", [LONG], dtype="float32"),
        *each("median", "median(a)", "cp.median(a, 0)", [LONG, (61, 250_000)]),
        *each("unique", "unique(round(1000 * a))", "cp.unique(cp.round(1000 * a))", [LONG]),
    ],
    "transposes": [
        *each("transpose", "a.'", "cp.asfortranarray(a.T)", [SQUARE, (3, 4_000_000), (250_000, 61)]),
        *each("symmetric", "a + a.'", "a + a.T", [SQUARE], dtype="float32"),
        *each("permute", "permute(a, [3 1 2])", "cp.asfortranarray(a.transpose(2, 0, 1))", [(256, 256, 256)]),
    ],
    "indexing": [
        *each("gather", "a(ceil(numel(a) * b))", "a[(cp.ceil(a.size * b) - 1).astype(int), 0]", [LONG], ()),
        *each("mask", "a(a > 0.5)", "a[a > 0.5]", [LONG, SMALL]),
        *each("find", "find(a > 0.99)", "cp.flatnonzero(a > 0.99)", [LONG]),
        *each(
            "interp1",
            "interp1(linspace(0, 1, 1e5), b, a)",
            "cp.interp(a, cp.linspace(0, 1, 100_000), b[:, 0])",
            [LONG],
            (100_000, 1),
        ),
        *each("circshift", "circshift(a, [3 5])", "cp.roll(a, (3, 5), (0, 1))", [SQUARE]),
        *each("join", "[a; b]", "cp.concatenate([a, b])", [SQUARE], ()),
        *each("count", "accumarray(ceil(256 * a), 1)", "cp.bincount((256 * a).astype(int).ravel())", [LONG]),
        *each("histcounts", "histcounts(a, 0:0.01:1)", "cp.histogram(a, cp.linspace(0, 1, 101))[0]", [LONG]),
    ],
    "convolution": [
        *each("conv2 3x3", "conv2(a, b, 'same')", "nd.convolve(a, b, mode='constant')", [SQUARE, SMALL], (3, 3)),
        *each(
            "conv2 15x15",
            "conv2(a, b, 'same')",
            "nd.convolve(a, b, mode='constant')",
            [SQUARE],
            (15, 15),
            dtype="float32",
        ),
        *each(
            "conv 255", "conv(a, b, 'same')", "nd.convolve(a, b, mode='constant')", [LONG], (255, 1), dtype="float32"
        ),
        *each("filter 31", "filter(b, 1, a)", "nd.convolve(a, b, mode='constant')", [LONG, SQUARE], (31, 1)),
        *each("movmean 21", "movmean(a, 21)", "nd.uniform_filter1d(a, 21, 0)", [LONG]),
        *each("median 7x7", "medfilt2(a, [7 7])", "nd.median_filter(a, 7, mode='constant')", [(1080, 1920)]),
        *each("movmedian 5", "movmedian(a, 5)", "nd.median_filter(a, (5, 1))", [LONG]),
        *each("erode 15x15", "imerode(a, ones(15))", "nd.minimum_filter(a, 15)", [SQUARE], dtype="uint8"),
        *each("convn 5x5x5", "convn(a, b, 'same')", "nd.convolve(a, b, mode='constant')", [(256, 256, 256)], (5, 5, 5)),
        *each("distance", "bwdist(a > 0.999)", "nd.distance_transform_edt(a <= 0.999)", [SQUARE]),
        *each(
            "feedback",
            "filter([1 2 1], [1 -1.8 0.85], a)",
            "sg.lfilter(cp.array([1.0, 2, 1]), cp.array([1, -1.8, 0.85]), a, 0)",
            [LONG],
        ),
        *each("xcorr", "xcorr(a, b)", "sg.correlate(a[:, 0], b[:, 0], method='fft')", [(1_000_000, 1)], ()),
        *each("median 3x3", "medfilt2(a)", "nd.median_filter(a, 3, mode='constant')", [SQUARE], dtype="uint8"),
    ],
    "FFT": [
        *each("fft", "fft(a)", "cp.fft.fft(a, axis=0)", [(2**24, 1), (1000, 16000), SMALL]),
        *each("fft 2", "fft(a, [], 2)", "cp.fft.fft(a, axis=1)", [SQUARE], dtype="float32"),
        *each("fft loop", "by_columns(@fft, complex(a))", "cp.fft.fft(a, axis=0)", [(1000, 16000)]),
        *each("fft2", "fft2(a)", "cp.fft.fft2(a)", [SQUARE, (1080, 1920)]),
    ],
    "products and solves": [
        *each("A*x", "a * b", "a @ b", [SQUARE], (4096, 1)),
        *each("A'*x", "a' * b", "a.T @ b", [(250_000, 61)], (250_000, 1)),
        *each("pages", "pagemtimes(a, b)", "a.T @ b.T", [(4, 4, 500_000), (16, 16, 40_000), (64, 64, 2000)], ()),
        *each(
            "solves",
            "pagemldivide(a, b)",
            "cp.linalg.solve(a.T, b.transpose(2, 0, 1))",
            [(4, 4, 500_000)],
            (4, 1, 500_000),
        ),
        *each(
            "solves",
            "pagemldivide(a, b)",
            "cp.linalg.solve(a.T, b.transpose(2, 0, 1))",
            [(24, 24, 10_000)],
            (24, 1, 10_000),
        ),
        *each("least squares", "a \\ b", "cp.linalg.lstsq(a, b, None)[0]", [(1_000_000, 8)], (1_000_000, 1)),
        *each("singular values", "svd(a)", "cp.linalg.svd(a, False, False)", [(250_000, 61)]),
        *each("solve", "a \\ b", "cp.linalg.solve(a, b)", [(2048, 2048)], (2048, 1)),
    ],
}
