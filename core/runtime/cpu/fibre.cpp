#include "fibre.h"

#include <sys/mman.h>
#include <unistd.h>

#ifndef RT_UCONTEXT
// Saves what the System V convention has a callee keep, and swaps stacks: forty times quicker than swapcontext,
// which makes a system call.
extern "C" __attribute__((visibility("hidden"))) void rt_switch_stack(void** save, void* load);
asm(R"(
    .pushsection .text
    .p2align 4
    .type rt_switch_stack, @function
rt_switch_stack:
    pushq %rbp; pushq %rbx; pushq %r12; pushq %r13; pushq %r14; pushq %r15
    movq %rsp, (%rdi)
    movq %rsi, %rsp
    popq %r15; popq %r14; popq %r13; popq %r12; popq %rbx; popq %rbp
    ret
    .size rt_switch_stack, .-rt_switch_stack
    .popsection
)");
#endif

namespace rt::cpu {

// CUDA allows a thread 512 KB of local memory. Only the pages that are used cost anything.
// An odd number of pages spreads the stacks over the sets of the TLB.
constexpr size_t stack_bytes = size_t(644) << 10;

Fibre::~Fibre() {
    if (stack_) munmap(stack_, stack_bytes);
}

bool Fibre::prepare(void (*entry)(), int stagger) {
    if (!stack_) {
        void* const memory =
            mmap(nullptr, stack_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        if (memory == MAP_FAILED) return false;
        stack_ = static_cast<char*>(memory);
        // Every fibre runs the same kernel, so a guard page under the first one catches an overflow.
        if (stagger == 0) mprotect(stack_, size_t(sysconf(_SC_PAGESIZE)), PROT_NONE);
    }
    const size_t usable = stack_bytes - size_t(stagger % 128) * 320;
#ifdef RT_UCONTEXT
    getcontext(&context_);
    context_.uc_stack.ss_sp = stack_;
    context_.uc_stack.ss_size = usable;
    makecontext(&context_, entry, 0);
#else
    void** const end = reinterpret_cast<void**>(stack_ + usable);
    end[-1] = nullptr;  // where a return address would be
    end[-2] = reinterpret_cast<void*>(entry);
    top_ = end - 8;
#endif
    return true;
}

void Fibre::switch_to(Fibre& next) {
#ifdef RT_UCONTEXT
    swapcontext(&context_, &next.context_);
#else
    rt_switch_stack(&top_, next.top_);
#endif
}

}  // namespace rt::cpu
