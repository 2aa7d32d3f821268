// Runs every test of the runtime. On the stand-in this is a library, and its loader supplies the dense algebra.
#include "check.h"

static int failures = 0;
static const Test* running = nullptr;

std::vector<Test>& outer_tests() {
    static std::vector<Test> tests;
    return tests;
}

std::string& printed() {
    static std::string text;
    return text;
}

void report_failure(const char* file, int line, const std::string& what) {
    if (++failures <= 100) printf("FAILED %s (%s:%d): %s\n", running->name, file, line, what.c_str());
}

static const rt::Signature signature = {[](m2c_call&) { running->body(); }, nullptr, 0, 0};
rt::Program test_program = {"test", &signature, 1, [] {}};

extern "C" M2C_EXPORT int run_tests(const m2c_numerics* numerics) {
    const m2c_program* const functions = rt::functions<test_program>();
    functions->set_numerics(numerics);
    for (const Test& test : Test::all()) {
        running = &test;
        printed().clear();
        m2c_call call = {};
        call.print = [](void*, int32_t, const char* text, size_t length) { printed().append(text, length); };
        if (functions->call(&call) != M2C_OK) report_failure(call.error.file, call.error.line, call.error.message);
        fflush(stdout);
    }
    for (const Test& test : outer_tests()) {
        running = &test;
        test.body();
    }
    functions->terminate();
    m2c_usage usage;
    functions->usage(&usage);
    CHECK(usage.device_bytes == 0);
    printf("%zu runtime tests, %d failed checks\n", Test::all().size() + outer_tests().size(), failures);
    fflush(stdout);
    return failures;
}

#ifndef RT_CPU
int main() { return run_tests(nullptr) != 0; }
#endif
