#include "rt/threads.h"

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

#include <atomic>

#include "rt/device.h"
#include "rt/text.h"

namespace rt {
namespace {

// Copies stop scaling at about a dozen threads; the stand-in's kernels go on.
#ifdef RT_CPU
constexpr int most_threads = 64;
#else
constexpr int most_threads = 12;
#endif

// Jobs come in bursts, and waking a thread takes about as long as this.
constexpr double spin_seconds = 150e-6;

struct Job {
    void (*task)(const void*, int64_t);
    const void* context;
    int64_t count;
    std::atomic<int64_t> next;

    void drain() {
        for (int64_t index; (index = next++) < count;) task(context, index);
    }
};

pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
pthread_cond_t posted = PTHREAD_COND_INITIALIZER;
pthread_t helpers[most_threads];
int helper_count = 0;
pid_t owner = 0;  // the process that has the helpers: they do not survive a fork
std::atomic<Job*> job{nullptr};
std::atomic<unsigned> generation{0};
std::atomic<int> working{0};
std::atomic<bool> stopping{false};

void wait_past(unsigned seen) {
    for (const double end = now() + spin_seconds; now() < end; sched_yield()) {
        if (generation != seen) return;
    }
    pthread_mutex_lock(&mutex);
    while (generation == seen) pthread_cond_wait(&posted, &mutex);
    pthread_mutex_unlock(&mutex);
}

void post() {
    pthread_mutex_lock(&mutex);
    ++generation;
    pthread_mutex_unlock(&mutex);
    pthread_cond_broadcast(&posted);
}

void* help(void*) {
    for (;;) {
        const unsigned seen = generation;
        if (stopping) return nullptr;
        ++working;
        if (Job* current = job) current->drain();
        --working;
        wait_past(seen);
    }
}

void stop_helpers() {
    if (owner == getpid()) {
        stopping = true;
        post();
        for (int i = 0; i < helper_count; ++i) pthread_join(helpers[i], nullptr);
        stopping = false;
    }
    helper_count = 0;
}

void start_helpers() {
    owner = getpid();
    while (helper_count < team_size() - 1 && pthread_create(&helpers[helper_count], nullptr, help, nullptr) == 0) {
        ++helper_count;
    }
    at_release(stop_helpers);
}

int processors() {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
    return int(sysconf(_SC_NPROCESSORS_ONLN));
}

}  // namespace

int team_size() {
    static const int available = processors();
    return available < 1 ? 1 : available > most_threads ? most_threads : available;
}

void share(int64_t count, void (*task)(const void*, int64_t), const void* context) {
    Job current{task, context, count, {0}};
    if (count < 2 || team_size() == 1) return current.drain();
    if (helper_count == 0) start_helpers();
    job = &current;
    post();
    current.drain();
    job = nullptr;
    while (working > 0) sched_yield();
}

}  // namespace rt
