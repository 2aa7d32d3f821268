// Stacks that take turns on one thread.
#pragma once

#include <stddef.h>

#if !defined(__x86_64__) || !defined(__ELF__) || defined(__SANITIZE_ADDRESS__)
#define RT_UCONTEXT
#include <ucontext.h>
#endif

namespace rt::cpu {

class Fibre {
public:
    Fibre() = default;
    Fibre(const Fibre&) = delete;
    ~Fibre();

    // Makes `entry`, which must not return, the next thing that this fibre runs. False when memory has run out.
    // `stagger` is the fibre's number: stacks that start at the same offset would fight over the same cache lines.
    bool prepare(void (*entry)(), int stagger);

    // Suspends this fibre, which is the one running, and resumes `next`. One that was never prepared is the thread.
    void switch_to(Fibre& next);

private:
    char* stack_ = nullptr;
#ifdef RT_UCONTEXT
    ucontext_t context_;
#else
    void* top_ = nullptr;
#endif
};

}  // namespace rt::cpu
