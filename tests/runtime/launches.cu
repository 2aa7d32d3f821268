#include "check.h"

static __global__ void mark_positions(int* marks) {
    const int block = blockIdx.x + gridDim.x * (blockIdx.y + gridDim.y * blockIdx.z);
    const int thread = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
    atomicAdd(&marks[block * blockDim.x * blockDim.y * blockDim.z + thread], 1);
}

TEST(every_thread_of_a_grid_runs_once) {
    rt::Array<int> marks;
    marks.resize(50 * 30 * 2 * 24);
    rt::launch(mark_positions, dim3(50, 30, 2), dim3(4, 3, 2), marks.device_write());
    rt::launch_sync(mark_positions, dim3(50, 30, 2), dim3(4, 3, 2), marks.device_write());
    rt::launch(mark_positions, 0, 32, marks.device_write());
    CHECK(values_of(marks) == std::vector<int>(marks.size(), 2));
}

// The last block to finish adds up the others' sums, and posts the total.
static __global__ void __launch_bounds__(256) sum_numbers(int* partial, unsigned* finished, int* total) {
    __shared__ int sums[8];
    int sum = thread_number();
    for (int gap = 16; gap > 0; gap /= 2) sum += __shfl_xor_sync(~0u, sum, gap);
    if (threadIdx.x % 32 == 0) sums[threadIdx.x / 32] = sum;
    __syncthreads();
    if (threadIdx.x >= 8) return;
    sum = sums[threadIdx.x];
    for (int gap = 4; gap > 0; gap /= 2) sum += __shfl_down_sync(0xff, sum, gap, 8);
    if (threadIdx.x != 0) return;
    partial[blockIdx.x] = sum;
    __threadfence();
    if (atomicAdd(finished, 1u) != gridDim.x - 1) return;
    *finished = 0;
    *total = 0;
    for (unsigned i = 0; i < gridDim.x; ++i) *total += static_cast<volatile int*>(partial)[i];
}

TEST(barriers_shuffles_counters_and_the_mailbox_make_a_reduction) {
    for (const int blocks : {1, 40}) {
        int* const total = static_cast<int*>(rt::mailbox());
        int* const partial = static_cast<int*>(rt::workspace(blocks * sizeof(int)));
        rt::launch_sync(sum_numbers, blocks, 256, partial, rt::counters(), total);
        rt::synchronize();
        CHECK(*total == blocks * 256 * (blocks * 256 - 1) / 2);
    }
}

struct Best {
    double value;
    int thread;
};

static __global__ void find_best(int* winners) {
    Best best = {double(threadIdx.x * 37 % 101), int(threadIdx.x)};
    rt::ThreadBlock::reduce(
        best, [](Best a, Best b) { return a.value > b.value || (a.value == b.value && a.thread < b.thread) ? a : b; });
    winners[threadIdx.x] = best.thread;
}

TEST(a_block_reduces_a_struct_in_every_thread) {
    rt::Array<int> winners;
    winners.allocate(rt::block_threads);
    rt::launch_sync(find_best, 1, rt::block_threads, winners.device_write());
    CHECK(values_of(winners) == std::vector<int>(rt::block_threads, 30));
}

static __global__ void scan_warps(int* sums) {
    int sum = 1;
    for (int gap = 1; gap < 32; gap *= 2) {
        const int before = __shfl_up_sync(~0u, sum, gap);
        if (int(threadIdx.x % 32) >= gap) sum += before;
    }
    __syncwarp();
    sums[threadIdx.x] =
        sum + 100 * __popc(__ballot_sync(~0u, threadIdx.x < 40)) + 10000 * __syncthreads_count(sum > 30);
}

TEST(warps_scan_and_vote) {
    rt::Array<int> sums;
    sums.allocate(64);
    rt::launch_sync(scan_warps, 1, 64, sums.device_write());
    for (int i = 0; i < 64; ++i) CHECK(sums.get(i) == i % 32 + 1 + (i < 32 ? 3200 : 800) + 40000);
}

// Each step, every block adds its neighbour's value to its own, which it keeps in shared memory.
static __global__ void pass_around(volatile unsigned* values, unsigned* arrivals, int steps) {
    __shared__ unsigned own;
    if (threadIdx.x == 0) own = 1;
    for (int step = 0; step < steps; ++step) {
        volatile unsigned* const row = values + step % 2 * gridDim.x;
        __syncthreads();
        if (threadIdx.x == 0) {
            row[blockIdx.x] = own;
            __threadfence();
            atomicAdd(arrivals, 1u);
            while (*static_cast<volatile unsigned*>(arrivals) < (step + 1) * gridDim.x) rt::spin_pause();
        }
        __syncthreads();
        if (threadIdx.x == 33) own += row[(blockIdx.x + 1) % gridDim.x];
    }
    __syncthreads();
    if (threadIdx.x == 0) values[2 * gridDim.x + blockIdx.x] = own;
}

TEST(the_blocks_of_a_cooperative_launch_wait_for_each_other) {
    const int blocks = rt::resident_blocks(pass_around, 64);
    CHECK(blocks >= 2 && rt::multiprocessors() >= 1);
    for (const int steps : {3, 20}) {
        rt::Array<unsigned> values, arrivals = array_of<unsigned>({0});
        values.allocate(3 * blocks);
        rt::launch_grid(pass_around, blocks, 64, values.device_write(), arrivals.device_write(), steps);
        CHECK(values.get(2 * blocks) == 1u << steps && values.get(3 * blocks - 1) == 1u << steps);
    }
}

static const rt::Site sites[] = {{"f.m", 3, 5, "test:index", "index %g of %g"}, {"f.m", 4, 1, "test:later", "later"}};

static __global__ void fail_from(rt::Fault fault, int first, int site, int* saw_earlier) {
    if (thread_number() == 0) *saw_earlier = fault.earlier();
    if (thread_number() < first) return;
    fault.record(thread_number(), site, thread_number() * 1000.0, 0.5);
    fault.record(thread_number(), 1);
}

TEST(the_first_fault_wins_and_comes_before_any_effect) {
    int* const saw_earlier = static_cast<int*>(rt::mailbox());
    rt::launch(fail_from, 400, 256, rt::fault(sites), 1 << 30, 0, saw_earlier);
    rt::launch(fail_from, 400, 256, rt::fault(sites), 7777, 0, saw_earlier + 1);
    rt::launch(fail_from, 400, 256, rt::fault(sites), 0, 1, saw_earlier + 2);
    CHECK(error_of([] { rt::print(1, u"too late"); }) == "index 7777000 of 0.5" && printed().empty());
    CHECK(!saw_earlier[0] && !saw_earlier[1] && saw_earlier[2]);
    CHECK(error_of(rt::synchronize).empty());
    rt::launch(fail_from, 1, 32, rt::fault(sites), 2, 0, saw_earlier);
    CHECK(error_of([] { rt::raise(sites[1]); }) == "index 2000 of 0.5");
}

#ifdef RT_CPU
static __global__ void wait_apart() {
    if (threadIdx.x == 0) __syncwarp();
    else __syncthreads();
}

TEST(the_stand_in_refuses_what_a_gpu_would_not_run) {
    int on_host[32];
    CHECK(!error_of([&] { rt::launch(mark_positions, 1, 32, on_host); }).empty());
    CHECK(!error_of([] { rt::launch(wait_apart, 1, 32); }).empty());
    CHECK(!error_of([] { rt::launch_sync(wait_apart, 1, 32); }).empty());
    CHECK(!error_of([] { rt::launch(mark_positions, dim3(1, 65536), 32, nullptr); }).empty());
    rt::Array<double> fresh;
    fresh.allocate(4);
    fresh.device();
    CHECK(rt::isnan(fresh.get(3)));
}
#endif

static __global__ void step_on(int* to, const int* from, int factor) { *to = (*from * factor + 1) % 1009; }

// The same launches recur, as do some that differ from them in one argument or have a copy between them.
TEST(launches_that_recur_keep_their_order_and_arguments) {
    rt::Array<int> a = array_of(std::vector<int>{1}), b = array_of(std::vector<int>{0});
    int wanted = 1;
    for (int round = 0; round < 400; ++round) {
        for (int k = 0; k < 2 + round % 3 * 20; ++k) {
            const int factor = round % 7 == 0 && k == 1 ? round : 3;
            rt::launch(step_on, 1, 1, b.device_write(), a.device(), factor);
            wanted = (wanted * factor + 1) % 1009;
            a.swap(b);
        }
        if (round % 5 == 0) a = rt::Array<int>(a), b = a;
        if (round % 2 == 0) CHECK(a.get(0) == wanted);
    }
}
