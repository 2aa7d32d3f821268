// The device functions of bearings.m.
#pragma once

__device__ inline void to_polar(double x, double y, double* polar) {
    polar[0] = hypot(x, y);
    polar[1] = atan2(y, x);
}

__device__ inline int nearest_mark(const double* marks, int count, double range) {
    int best = 0;
    for (int k = 1; k < count; ++k) {
        if (fabs(marks[k] - range) < fabs(marks[best] - range)) best = k;
    }
    return best + 1;
}
