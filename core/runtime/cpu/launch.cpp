// Spreads a grid's blocks over the host's threads.
#include "rt/launch.h"

#include <pthread.h>
#include <sched.h>

#include "block.h"
#include "races.h"
#include "rt/text.h"
#include "rt/threads.h"
#include "rt/trace.h"

namespace rt {
namespace {

// A launch stays on the calling thread for this long, so that a small one wakes nobody.
constexpr double alone_seconds = 100e-6;

struct Grid {
    Launch kind;
    dim3 size, block_size;
    cpu::Kernel kernel;

    int64_t blocks() const { return int64_t(size.x) * size.y * size.z; }

    void run(int64_t block) const {
        cpu::position = {
            {0, 0, 0},
            {unsigned(block % size.x), unsigned(block / size.x % size.y), unsigned(block / size.x / size.y)},
            {block_size.x, block_size.y, block_size.z},
            {size.x, size.y, size.z}};
        cpu::races::begin_block(block);
        (kind == Launch::Independent ? cpu::run_threads : cpu::run_fibres)(kernel);
    }
};

// The two blocks of a cooperative launch each have a thread, which keeps their __shared__ memory apart. They take
// turns rather than spin, because on a busy machine a spinning thread starves the one that it waits for.
class Pair {
public:
    static constexpr int blocks = 2;

    void run(const Grid& grid) {
        if (!started_) {
            started_ = pthread_create(&partner_, nullptr, serve, nullptr) == 0;
            if (!started_) fail(M2C_DEVICE_ERROR, "mat2cuda:standIn", "The stand-in could not start a thread.");
            at_release([] { pair.stop(); });
        }
        grid_ = &grid;
        partner_done_ = false;
        grid.run(0);
        while (!partner_done_) pass(0);
        grid_ = nullptr;
    }

    // Lets the other block run until it waits too. False when no such launch is under way.
    bool take_turns() {
        if (!grid_) return false;
        const bool first = cpu::position.block.x + cpu::position.block.y + cpu::position.block.z == 0;
        if (!partner_done_) pass(first ? 0 : 1);
        return true;
    }

    static Pair pair;

private:
    static void* serve(void*) {
        for (pair.wait_for(1); pair.grid_; pair.pass(1)) {
            pair.grid_->run(1);
            pair.partner_done_ = true;
        }
        return nullptr;
    }

    void stop() {
        give(1);
        pthread_join(partner_, nullptr);
        started_ = false;
        turn_ = 0;
    }

    void give(int block) {
        pthread_mutex_lock(&mutex_);
        turn_ = block;
        pthread_mutex_unlock(&mutex_);
        pthread_cond_broadcast(&changed_);
    }

    void wait_for(int block) {
        pthread_mutex_lock(&mutex_);
        while (turn_ != block) pthread_cond_wait(&changed_, &mutex_);
        pthread_mutex_unlock(&mutex_);
    }

    void pass(int own) {
        give(1 - own);
        wait_for(own);
    }

    pthread_mutex_t mutex_ = PTHREAD_MUTEX_INITIALIZER;
    pthread_cond_t changed_ = PTHREAD_COND_INITIALIZER;
    pthread_t partner_ = {};
    const Grid* grid_ = nullptr;
    int turn_ = 0;
    bool started_ = false, partner_done_ = false;
};

Pair Pair::pair;

void run_spread(const Grid& grid) {
    const int64_t blocks = grid.blocks();
    const double deadline = blocks > 1 ? now() + alone_seconds : 0;
    int64_t done = 0;
    do grid.run(done++);
    while (done < blocks && (cpu::races::sought || now() < deadline));
    const int64_t batch = (blocks - done) / (64 * team_size()) + 1;
    share((blocks - done + batch - 1) / batch, [&](int64_t index) {
        const int64_t first = done + index * batch;
        for (int64_t block = first; block < first + batch && block < blocks; ++block) grid.run(block);
    });
}

const char* flaw_in(const Grid& grid) {
    const dim3 block = grid.block_size;
    const uint64_t threads = uint64_t(block.x) * block.y * block.z;
    if (threads == 0 || threads > 1024 || block.z > 64) return "its block size is out of range";
    if (grid.size.x > 2147483647u || grid.size.y > 65535 || grid.size.z > 65535) return "its grid is too large";
    if (grid.kind == Launch::Cooperative && grid.blocks() > Pair::blocks) return "its blocks are not all resident";
    return nullptr;
}

}  // namespace

void start(Launch kind, dim3 size, dim3 block, void (*thread)(const void*), const void* context) {
    const trace::Span span(nullptr, size, block);
    const cpu::Kernel kernel{thread, context};
    const Grid grid{kind, size, block, cpu::races::watch(kernel)};
    const char* flaw = flaw_in(grid);
    if (!flaw) {
        if (kind == Launch::Cooperative && grid.blocks() == Pair::blocks) {
            Pair::pair.run(grid);
        } else {
            run_spread(grid);
        }
        flaw = cpu::take_complaint();
    }
    if (const char* race = cpu::races::verdict()) fail(M2C_DEVICE_ERROR, "mat2cuda:race", "%s", race);
    if (flaw) fail(M2C_DEVICE_ERROR, "mat2cuda:standIn", "A kernel cannot run: %s.", flaw);
}

int resident_blocks(const void*, Threads) { return Pair::blocks; }

Threads with_spare_shared(const void*, int threads, size_t, size_t) { return threads; }

void spin_pause() {
    if (!Pair::pair.take_turns()) sched_yield();
    cpu::yield_fibre();
}

}  // namespace rt
