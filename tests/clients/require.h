#pragma once

#include <cstdio>
#include <cstdlib>

#define REQUIRE(condition) \
    ((condition) ? void() : (std::fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, __LINE__, #condition), std::exit(1)))
