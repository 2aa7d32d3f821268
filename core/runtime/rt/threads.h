// A lasting team of host threads. One caller at a time: the runtime's lock sees to that.
#pragma once

#include <stdint.h>

namespace rt {

// How many threads `share` uses, the caller's included.
int team_size();

// Runs task(context, 0), ..., task(context, count - 1), each started after those before it. Tasks must not throw.
void share(int64_t count, void (*task)(const void* context, int64_t index), const void* context);

template <class Task>
void share(int64_t count, const Task& task) {
    share(count, [](const void* context, int64_t index) { (*static_cast<const Task*>(context))(index); }, &task);
}

}  // namespace rt
