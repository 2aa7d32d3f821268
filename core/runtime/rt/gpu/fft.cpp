#include "rt/fft.h"

#include <cufft.h>

#include "rt/device.h"

namespace rt {
namespace {

struct Shape {
    Kind kind;
    int length, stride, distance, batch;
    int columns = 0;  // of a plane whose columns have `length`; 0 for a line

    bool operator==(const Shape& other) const {
        return kind == other.kind && length == other.length && stride == other.stride && distance == other.distance &&
               batch == other.batch && columns == other.columns;
    }
};

struct Plan {
    Shape shape;
    cufftHandle handle;
    size_t work_bytes;
    uint64_t last_use;  // 0 for a free slot
};

Plan plans[32];
uint64_t uses = 0;

void check_fft(cufftResult status) {
    if (status != CUFFT_SUCCESS) fail_in("cuFFT", "mat2cuda:cufft", status, status == CUFFT_ALLOC_FAILED);
}

void discard(Plan& plan) {
    if (plan.last_use != 0) cufftDestroy(plan.handle);
    plan = Plan();
}

// Plans share the runtime's workspace, so keeping many costs little memory.
void build(Plan& plan, const Shape& shape) {
    if (plan.last_use != 0) synchronize();
    discard(plan);
    at_release([] {
        for (Plan& each : plans) discard(each);
    });
    check_fft(cufftCreate(&plan.handle));
    plan.last_use = 1;
    check_fft(cufftSetAutoAllocation(plan.handle, 0));
    const int rank = shape.columns > 0 ? 2 : 1;
    long long both[] = {shape.columns, shape.length}, *const lengths = both + 2 - rank;
    const cufftType type = shape.kind == Kind::ComplexDouble ? CUFFT_Z2Z : CUFFT_C2C;
    check_fft(cufftMakePlanMany64(plan.handle, rank, lengths, lengths, shape.stride, shape.distance, lengths,
                                  shape.stride, shape.distance, type, shape.batch, &plan.work_bytes));
    plan.shape = shape;
}

cufftHandle ready_plan(const Shape& shape) {
    Plan* chosen = plans;
    for (Plan& plan : plans) {
        if (plan.shape == shape) {
            chosen = &plan;
            break;
        }
        if (plan.last_use < chosen->last_use) chosen = &plan;
    }
    if (!(chosen->shape == shape)) build(*chosen, shape);
    chosen->last_use = ++uses;
    check_fft(cufftSetStream(chosen->handle, stream()));
    if (chosen->work_bytes > 0) check_fft(cufftSetWorkArea(chosen->handle, workspace(chosen->work_bytes)));
    return chosen->handle;
}

// Starts `at` elements into both arrays. Out of place, a complex transform leaves its input alone.
void execute(cufftHandle plan, Kind kind, void* y, const void* x, size_t at, bool inverse) {
    const int direction = inverse ? CUFFT_INVERSE : CUFFT_FORWARD;
    void* const in = const_cast<void*>(x);
    note_work();
    if (kind == Kind::ComplexDouble) {
        check_fft(cufftExecZ2Z(plan, static_cast<double2*>(in) + at, static_cast<double2*>(y) + at, direction));
    } else {
        check_fft(cufftExecC2C(plan, static_cast<float2*>(in) + at, static_cast<float2*>(y) + at, direction));
    }
}

}  // namespace

void transform(Kind kind, void* y, const void* x, int pre, int length, int post, bool inverse) {
    // A plan has one distance between transforms, so the smaller of `pre` and `post` is a loop.
    const bool over_pre = pre <= post;
    const cufftHandle plan = ready_plan({kind, length, pre, over_pre ? pre * length : 1, over_pre ? post : pre});
    for (size_t i = 0; i < size_t(over_pre ? pre : post); ++i) {
        execute(plan, kind, y, x, over_pre ? i : i * pre * length, inverse);
    }
}

void transform_planes(Kind kind, void* y, const void* x, int rows, int columns, int pages, bool inverse) {
    execute(ready_plan({kind, rows, 1, rows * columns, pages, columns}), kind, y, x, 0, inverse);
}

}  // namespace rt
