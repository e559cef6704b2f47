// The inside of a measured program, as in `probe.rs`: `PROGRAM CASE COUNT FILE` prints the nanoseconds.

#pragma once

#include <chrono>
#include <cstdlib>
#include <iostream>

template <typename T> void black_box(const T &value) { asm volatile("" : : "r"(&value) : "memory"); }

// Callgrind finds it by its name. The result is destroyed outside it.
template <typename Work> [[gnu::noipa]] auto first_call(Work &work) { return work(); }

template <typename Work> void repeat(const char *count, Work work) {
    first_call(work);
    auto start = std::chrono::steady_clock::now();
    for (long left = std::atol(count); left > 0; --left) {
        work();
    }
    std::cout << std::chrono::nanoseconds(std::chrono::steady_clock::now() - start).count() << '\n';
}
