// Tells a profiler what the runtime does. Nothing observes an ordinary build, where a span is one test of a pointer.
#pragma once

#include "rt/device.h"

namespace rt::trace {

enum class Kind : int32_t { Step, Array, Launch, Library, Upload, Download, DeviceCopy, Wait, End };

struct Activity {
    Kind kind;
    int32_t index;  // of a step or an array, in the compiler's lists
    double amount;  // bytes, or the operations of a library call
    void* stream;
    const void* kernel;
    uint32_t blocks, threads;
};

using Observer = void (*)(void* context, const Activity* activity);
inline Observer observer = nullptr;
inline void* observer_context = nullptr;

inline void report(Kind kind, int index = 0, double amount = 0) {
    if (!observer) return;
    const Activity activity = {kind, index, amount, stream(), nullptr, 0, 0};
    observer(observer_context, &activity);
}

// Work on the call's stream, or a wait for it, that lasts as long as this object.
class Span {
public:
    explicit Span(Kind kind, size_t bytes = 0) { report(kind, 0, double(bytes)); }
    Span(const void* kernel, dim3 grid, dim3 block) {
        if (!observer) return;
        const Activity launch = {Kind::Launch, 0, 0, stream(), kernel, grid.x * grid.y * grid.z, block.x * block.y * block.z};
        observer(observer_context, &launch);
    }
    ~Span() { report(Kind::End); }
    Span(const Span&) = delete;
};

}  // namespace rt::trace
