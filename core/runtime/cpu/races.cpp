// Kernels are compiled with -fsanitize=thread, which calls a hook before each access. The hooks are ours, because
// ThreadSanitizer's know nothing of blocks and barriers, and would not see threads that are trips of one loop.
#include "races.h"

#ifdef M2C_FIND_RACES
#include <link.h>
#include <stdio.h>

#include <unordered_map>

namespace rt::cpu {

const char* launched = "";

namespace races {
namespace {

enum Kind { Read, Write, Atomic };

// Who touched a word, and after how many fences of the block, barriers, and meetings of the warp.
struct Touch {
    long long block = -1;
    unsigned thread, fences, barriers, meetings;
};

// Two touches of each kind: a thread that writes a word is often one of those that read it.
struct Word {
    Touch touches[3][2];
};

// Two stores to a word in no order, which is harmless if they store the same. A hook runs before its store, so that
// shows only at the word's next store or at the end.
struct Contest {
    Touch earlier, later;
    size_t bytes;
    char first_value[4];
};

struct Range {
    uintptr_t start, end;

    bool holds(uintptr_t address) const { return address >= start && address < end; }
};

struct Block {
    bool watched;
    long long number;
    unsigned fences, barriers, meetings[32];
    uintptr_t stack_tops[1024];
    Range shared;
};

__thread Block block;
std::unordered_map<uintptr_t, Word> words;
std::unordered_map<uintptr_t, Contest> contests;
char found[400];

unsigned thread_number() { return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z); }

// __shared__ variables are this library's thread-local ones.
int find_shared_memory(dl_phdr_info* library, size_t, void*) {
    for (int i = 0; i < library->dlpi_phnum; ++i) {
        const uintptr_t start = reinterpret_cast<uintptr_t>(library->dlpi_tls_data);
        const Range range = {start, start + library->dlpi_phdr[i].p_memsz};
        if (library->dlpi_phdr[i].p_type == PT_TLS && range.holds(reinterpret_cast<uintptr_t>(&block))) {
            block.shared = range;
        }
    }
    return 0;
}

bool in_order(const Touch& earlier, const Touch& now, bool shared) {
    if (earlier.block < 0) return true;
    if (earlier.block != now.block) return shared || earlier.fences < now.fences;
    if (earlier.thread == now.thread || earlier.barriers != now.barriers) return true;
    return earlier.thread / 32 == now.thread / 32 && earlier.meetings != now.meetings;
}

void report(const Touch& earlier, int did, const Touch& now, int does, bool shared) {
    static const char* const verbs[] = {"reads", "writes", "atomically updates"};
    snprintf(found, sizeof found,
             "Kernel %.*s has a data race: thread %u of block %lld %s an element of %s memory that thread %u of block "
             "%lld %s, with no barrier between them.",
             int(strcspn(launched, ",")), launched, now.thread, now.block, verbs[does], shared ? "shared" : "global",
             earlier.thread, earlier.block, verbs[did]);
}

void settle(uintptr_t address, const Contest& contest) {
    if (memcmp(reinterpret_cast<const void*>(address), contest.first_value, contest.bytes) != 0) {
        report(contest.earlier, Write, contest.later, Write, false);
    }
}

void touch(const volatile void* pointer, size_t bytes, Kind kind) {
    if (!block.watched || found[0]) return;
    const uintptr_t address = reinterpret_cast<uintptr_t>(pointer);
    const unsigned thread = thread_number();
    const Range stack = {reinterpret_cast<uintptr_t>(__builtin_frame_address(0)), block.stack_tops[thread]};
    const Range place = {reinterpret_cast<uintptr_t>(&position), reinterpret_cast<uintptr_t>(&position + 1)};
    if (stack.holds(address) || place.holds(address)) return;
    // The linker may give us the kernels' instrumented copy of a template.
    block.watched = false;
    const bool shared = block.shared.holds(address);
    const Touch now = {block.number, thread, block.fences, block.barriers, block.meetings[thread / 32]};
    for (size_t offset = 0; offset < bytes; offset += 4) {
        Word& word = words[address + offset];
        if (kind != Read) {
            if (const auto open = contests.extract(address + offset)) settle(open.key(), open.mapped());
        }
        for (int other = Read; other <= Atomic; ++other) {
            for (const Touch& earlier : word.touches[other]) {
                if ((other == kind && kind != Write) || in_order(earlier, now, shared)) continue;
                if (other != kind || shared) {
                    report(earlier, other, now, kind, shared);
                    continue;
                }
                Contest& contest = contests[address + offset] = {earlier, now, bytes < 4 ? bytes : 4, {}};
                memcpy(contest.first_value, reinterpret_cast<const void*>(address + offset), contest.bytes);
            }
        }
        word.touches[kind][!in_order(word.touches[kind][0], now, shared)] = now;
    }
    block.watched = true;
}

void run_watched(const void* context) {
    const Kernel& kernel = *static_cast<const Kernel*>(context);
    block.stack_tops[thread_number()] = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
    kernel.thread(kernel.context);
    // Keeps this frame, under which the thread's own variables are.
    asm volatile("");
}

template <class T, class Change>
T atomically(volatile T* address, int order, Change change) {
    touch(address, sizeof(T), Atomic);
    block.fences += order == __ATOMIC_RELEASE || order == __ATOMIC_ACQ_REL;
    const T old = *address;
    *address = change(old);
    return old;
}

}  // namespace

Kernel watch(const Kernel& kernel) {
    found[0] = 0;
    return {run_watched, &kernel};
}

void begin_block(long long number) {
    if (!block.shared.end) dl_iterate_phdr(find_shared_memory, nullptr);
    block.number = number;
    block.fences = 0;
    block.watched = true;
}

void pass_barrier() { ++block.barriers; }

void meet(WarpAction action, void* const* slots) {
    block.watched = false;
    action(slots);
    block.watched = true;
    ++block.meetings[thread_number() / 32];
}

const char* verdict() {
    block.watched = false;
    for (const auto& [address, contest] : contests) settle(address, contest);
    words = decltype(words)();
    contests.clear();
    return found[0] ? found : nullptr;
}

#define RT_PLAIN_HOOKS(prefix, bytes) \
    void prefix##read##bytes(void* address) { touch(address, bytes, Read); } \
    void prefix##write##bytes(void* address) { touch(address, bytes, Write); }

#define RT_UPDATE_HOOK(bits, name, result) \
    uint##bits##_t __tsan_atomic##bits##_##name(volatile uint##bits##_t* address, uint##bits##_t value, int order) { \
        return atomically(address, order, [=]([[maybe_unused]] uint##bits##_t old) { return result; }); \
    }

#define RT_SWAP_HOOK(bits, name) \
    bool __tsan_atomic##bits##_##name(volatile uint##bits##_t* address, uint##bits##_t* expected, \
                                      uint##bits##_t value, int order, int) { \
        const uint##bits##_t wanted = *expected; \
        return (*expected = __tsan_atomic##bits##_compare_exchange_val(address, wanted, value, order, 0)) == wanted; \
    }

#define RT_ATOMIC_HOOKS(bits) \
    RT_UPDATE_HOOK(bits, store, value) \
    RT_UPDATE_HOOK(bits, exchange, value) \
    RT_UPDATE_HOOK(bits, fetch_add, old + value) \
    uint##bits##_t __tsan_atomic##bits##_load(const volatile uint##bits##_t* address, int) { \
        return touch(address, bits / 8, Atomic), *address; \
    } \
    uint##bits##_t __tsan_atomic##bits##_compare_exchange_val(volatile uint##bits##_t* address, uint##bits##_t wanted, \
                                                              uint##bits##_t value, int order, int) { \
        return atomically(address, order, [=](uint##bits##_t old) { return old == wanted ? value : old; }); \
    } \
    RT_SWAP_HOOK(bits, compare_exchange_weak) \
    RT_SWAP_HOOK(bits, compare_exchange_strong)

extern "C" {

RT_PLAIN_HOOKS(__tsan_, 1)
RT_PLAIN_HOOKS(__tsan_, 2)
RT_PLAIN_HOOKS(__tsan_, 4)
RT_PLAIN_HOOKS(__tsan_, 8)
RT_PLAIN_HOOKS(__tsan_, 16)
RT_PLAIN_HOOKS(__tsan_unaligned_, 2)
RT_PLAIN_HOOKS(__tsan_unaligned_, 4)
RT_PLAIN_HOOKS(__tsan_unaligned_, 8)
RT_PLAIN_HOOKS(__tsan_unaligned_, 16)
RT_ATOMIC_HOOKS(8)
RT_ATOMIC_HOOKS(32)
RT_ATOMIC_HOOKS(64)

void __tsan_read_range(void* address, size_t bytes) { touch(address, bytes, Read); }
void __tsan_write_range(void* address, size_t bytes) { touch(address, bytes, Write); }
void* __tsan_memcpy(void* to, const void* from, size_t bytes) { return memcpy(to, from, bytes); }
void* __tsan_memmove(void* to, const void* from, size_t bytes) { return memmove(to, from, bytes); }
void* __tsan_memset(void* to, int value, size_t bytes) { return memset(to, value, bytes); }
void __tsan_atomic_thread_fence(int) { ++block.fences; }
void __tsan_init() {}
void __tsan_func_entry(void*) {}
void __tsan_func_exit() {}
void __tsan_vptr_update(void*, void*) {}
void __tsan_vptr_read(void*) {}

}  // extern "C"

}  // namespace races
}  // namespace rt::cpu
#endif
