#include "rt/queue.h"

#include <memory>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "rt/device.h"
#include "rt/trace.h"

namespace rt {
namespace {

// A longer run would keep the GPU waiting for its start.
constexpr int longest_run = 32;
// Making a graph takes as long as a few plain runs.
constexpr int sightings_for_graph = 3;
constexpr size_t most_runs_known = 256;

// A kernel or a library call. In a run it is followed by each argument's length, in words, and its bytes.
struct Step {
    const void* kernel;
    LibraryCall library;
    dim3 grid;
    Threads block;
    unsigned arguments;
};

using Word = size_t;
static_assert(std::has_unique_object_representations_v<Step> && sizeof(Step) % sizeof(Word) == 0);

struct Known {
    int sightings = 0;
    cudaGraphExec_t graph = nullptr;
};

struct Queue {
    std::string run, leaving;  // both keep their memory
    int steps = 0;
    std::unordered_map<std::string, Known> known;
};

// Never destroyed, because the driver may be gone by then.
Queue& queue() {
    static Queue* const only = new Queue;
    return *only;
}

template <auto destroy, class Handle>
auto owning(Handle handle) {
    return std::unique_ptr<std::remove_pointer_t<Handle>, decltype(destroy)>(handle, destroy);
}

void forget_runs() {
    for (const auto& entry : queue().known) {
        if (entry.second.graph) cudaGraphExecDestroy(entry.second.graph);
    }
    queue().known.clear();
}

template <class Visit>
void each_step(std::string& run, Visit visit) {
    std::vector<void*> arguments;
    for (Word *at = reinterpret_cast<Word*>(run.data()), *const end = at + run.size() / sizeof(Word); at < end;) {
        const Step& step = *reinterpret_cast<Step*>(at);
        at += sizeof step / sizeof(Word);
        for (arguments.clear(); arguments.size() < step.arguments; at += 1 + *at) arguments.push_back(at + 1);
        visit(step, arguments.data());
    }
}

void issue(const Step& step, void** arguments) {
    if (step.library) return step.library(stream(), arguments);
    const trace::Span span(step.kernel, step.grid, step.block.size);
    check(cudaLaunchKernel(step.kernel, step.grid, step.block.size, arguments, step.block.spare_bytes, stream()));
}

// Null if the library's work cannot be captured.
auto captured(LibraryCall library, void** arguments) {
    cudaStream_t aside;
    check(cudaStreamCreateWithFlags(&aside, cudaStreamNonBlocking));
    const auto owner = owning<cudaStreamDestroy>(aside);
    check(cudaStreamBeginCapture(aside, cudaStreamCaptureModeRelaxed));
    bool started = true;
    try {
        library(aside, arguments);
    } catch (const Error&) {
        started = false;
    }
    cudaGraph_t graph = nullptr;
    cudaStreamEndCapture(aside, &graph);
    auto result = owning<cudaGraphDestroy>(graph);
    if (!started) result.reset();
    return result;
}

// Null if the run cannot be a graph. Its steps are then issued one by one, which reports any real error.
cudaGraphExec_t graph_of(std::string& run, int steps) {
    cudaGraph_t empty;
    check(cudaGraphCreate(&empty, 0));
    auto graph = owning<cudaGraphDestroy>(empty);
    cudaGraphNode_t last = nullptr;
    bool whole = true;
    each_step(run, [&](const Step& step, void** arguments) {
        if (!whole) return;
        const cudaGraphNode_t before = last, *const after = before ? &before : nullptr;
        if (step.kernel) {
            const cudaKernelNodeParams launch = {const_cast<void*>(step.kernel), step.grid, step.block.size,
                                                 step.block.spare_bytes, arguments, nullptr};
            whole = cudaGraphAddKernelNode(&last, graph.get(), after, after != nullptr, &launch) == cudaSuccess;
        } else if ((whole = is_only_thread && is_only_thread())) {
            auto part = captured(step.library, arguments);
            whole = part != nullptr;
            if (whole && steps == 1) return graph.swap(part);
            whole = whole && !cudaGraphAddChildGraphNode(&last, graph.get(), after, after != nullptr, part.get());
        }
    });
    cudaGraphExec_t ready = nullptr;
    if (whole && cudaGraphInstantiateWithFlags(&ready, graph.get(), 0) == cudaSuccess) return ready;
    cudaGetLastError();
    return nullptr;
}

// Null until the run has been seen often enough.
cudaGraphExec_t known_graph(std::string& run, int steps) {
    if (queue().known.size() == most_runs_known) forget_runs();
    at_release(forget_runs);
    Known& known = queue().known[run];
    if (known.sightings < sightings_for_graph && ++known.sightings == sightings_for_graph) {
        known.graph = graph_of(run, steps);
    }
    return known.graph;
}

void append(const Step& step, std::initializer_list<Argument> arguments) {
    std::string& run = queue().run;
    run.append(reinterpret_cast<const char*>(&step), sizeof step);
    for (const Argument& argument : arguments) {
        const Word words = (argument.bytes + sizeof(Word) - 1) / sizeof(Word);
        run.append(reinterpret_cast<const char*>(&words), sizeof words);
        run.append(static_cast<const char*>(argument.data), argument.bytes);
        run.append(words * sizeof(Word) - argument.bytes, '\0');
    }
    if (++queue().steps == longest_run || trace::observer) flush_queue();
}

}  // namespace

void enqueue(const void* kernel, dim3 grid, Threads block, std::initializer_list<Argument> arguments) {
    append({kernel, nullptr, grid, block, unsigned(arguments.size())}, arguments);
}

void enqueue(LibraryCall call, std::initializer_list<Argument> arguments) {
    // Where it cannot join a graph, it must not keep the kernels around it out of one.
    if (!is_only_thread) flush_queue();
    append({nullptr, call, {}, 0, unsigned(arguments.size())}, arguments);
    if (!is_only_thread) flush_queue();
}

void flush_queue() {
    if (queue().steps == 0) return;
    std::string& run = queue().leaving;
    run.swap(queue().run);
    queue().run.clear();
    const int steps = std::exchange(queue().steps, 0);
    // A profile times each launch.
    const cudaGraphExec_t graph = trace::observer ? nullptr : known_graph(run, steps);
    if (graph) return check(cudaGraphLaunch(graph, stream()));
    each_step(run, issue);
}

}  // namespace rt
