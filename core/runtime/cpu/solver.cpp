#include "rt/solver.h"

#include <vector>

#include "numerics_table.h"

namespace rt::dense {

using cpu::numerics;
using cpu::require_success;

void lu(Kind kind, int m, int n, void* a, double* host_rows) {
    std::vector<int32_t> rows(m);
    require_success(numerics().lu(int(kind), m, n, a, rows.data()), "lu");
    for (int i = 0; i < m; ++i) host_rows[i] = rows[i] + 1;
}

int chol(Kind kind, int n, void* a) { return numerics().chol(int(kind), n, a); }

void trisolve(Kind kind, int n, int columns, bool upper, bool unit, const void* t, void* b) {
    require_success(numerics().trisolve(int(kind), n, columns, upper, unit, t, b), "The triangular solve");
}

void qr(Kind kind, int m, int n, bool economy, void* a, void* q, void* r) {
    std::vector<Complex<double>> unwanted(q ? 0 : size_t(m) * (economy && n < m ? n : m));
    require_success(numerics().qr(int(kind), m, n, economy, a, q ? q : unwanted.data(), r), "qr");
}

void svd(Kind kind, int m, int n, bool economy, void* a, void* u, void* s, void* v) {
    std::vector<Complex<double>> left(u ? 0 : size_t(m) * n), right(left);
    require_success(numerics().svd(int(kind), m, n, economy, a, u ? u : left.data(), s, v ? v : right.data()), "svd");
}

void eigh(Kind kind, int n, const void* a, void* v, void* d) {
    require_success(numerics().eigh(int(kind), n, a, v, d), "eig");
}

void eig(Kind kind, int n, void* a, void* v, void* d) { require_success(numerics().eig(int(kind), n, a, v, d), "eig"); }

}  // namespace rt::dense
