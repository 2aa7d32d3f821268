#include "check.h"

static __global__ void add_index(double* x, int n) {
    if (thread_number() < n) x[thread_number()] += thread_number();
}

static void add_index_to(rt::Array<double>& x) {
    rt::launch(add_index, blocks_for(x.size()), 256, x.device_write(), x.size());
}

static rt::Array<double> ramp_on_device(int n) {
    rt::Array<double> x;
    x.resize(n);
    add_index_to(x);
    return x;
}

TEST(a_copy_is_unaffected_by_writes_on_either_side) {
    const rt::Array<double> original = array_of<double>({5, 6, 7});
    rt::Array<double> on_device = original, on_host = original;
    add_index_to(on_device);
    on_host.set(1, 0);
    CHECK(values_of(original) == std::vector<double>{5, 6, 7});
    CHECK(values_of(on_device) == std::vector<double>{5, 7, 9});
    CHECK(values_of(on_host) == std::vector<double>{5, 0, 7});
}

TEST(an_array_crosses_the_bus_only_when_the_other_side_changed) {
    rt::Array<double> x = array_of<double>({1, 2});
    const m2c_usage before = rt::usage();
    x.device(), x.host(), x.device();
    add_index_to(x), add_index_to(x);
    CHECK(x.get(0) == 1 && x.get(1) == 4);
    x.device();
    CHECK(rt::usage().uploads == before.uploads + 1 && rt::usage().downloads == before.downloads + 1);
}

TEST(a_large_device_array_is_reached_by_element_and_then_moved) {
    const int n = 1 << 20;
    rt::Array<double> x = ramp_on_device(n);
    const rt::Array<double> copy = x;
    const uint64_t before = rt::usage().downloaded_bytes;
    x.set(3, -1);
    CHECK(x.get(3) == -1 && x.get(n - 1) == n - 1 && copy.get(3) == 3);
    CHECK(rt::usage().downloaded_bytes == before + 24);
    for (int i = 4; i < 1000; ++i) CHECK(x.get(i) == i);
    CHECK(x.is_on(rt::Host));
    x.set(0, 9);
    add_index_to(x);
    CHECK(x.get(0) == 9 && x.get(3) == 2);
}

TEST(staged_transfers_keep_every_element) {
    for (const int n : {65535, 65536, 300001, 5000003}) {
        rt::Array<double> x;
        x.allocate(n);
        for (int i = 0; i < n; ++i) x.host_write()[i] = i;
        for (int trip = 2; trip <= 3; ++trip) {
            add_index_to(x);
            const double* const result = x.host();
            int wrong = 0;
            for (int i = 0; i < n; ++i) wrong += result[i] != double(trip) * i;
            CHECK(wrong == 0);
        }
    }
}

TEST(resize_keeps_the_front_and_fills_with_zeros) {
    rt::Array<double> x = ramp_on_device(3);
    const rt::Array<double> copy = x;
    x.resize(2), x.resize(4);
    CHECK(values_of(x) == std::vector<double>{0, 1, 0, 0} && values_of(copy) == std::vector<double>{0, 1, 2});
    rt::Array<double> grown = ramp_on_device(40);
    grown.resize(5000);
    CHECK(grown.get(39) == 39 && grown.get(40) == 0 && grown.get(4999) == 0);
    rt::Array<int> appended;
    for (int i = 0; i < 10000; ++i) appended.resize(i + 1), appended.set(i, i);
    CHECK(appended.get(0) == 0 && appended.get(9999) == 9999);
}

TEST(empty_arrays_work_and_oversized_ones_are_refused) {
    rt::Array<double> x;
    CHECK(x.size() == 0 && x.host() && x.device());
    add_index_to(x);
    CHECK(values_of(x).empty());
    CHECK(error_of([&] { x.allocate(int64_t(1) << 31); }).find("2147483648 elements") != std::string::npos);
}

TEST(a_constant_is_uploaded_once_for_as_long_as_it_is_the_same) {
    double table[] = {1, 2, 3};
    rt::Array<double>::constant(table, 3).device();
    const uint64_t before = rt::usage().uploads;
    rt::Array<double> x = rt::Array<double>::constant(table, 3);
    add_index_to(x);
    CHECK(rt::usage().uploads == before && x.get(2) == 5 && rt::Array<double>::constant(table, 3).get(2) == 3);
    table[2] = 8;
    CHECK(rt::Array<double>::constant(table, 3).get(2) == 8);
}

TEST(warm_work_allocates_nothing) {
    ramp_on_device(400000).host();
    const uint64_t before = rt::usage().allocations;
    for (int i = 0; i < 5; ++i) ramp_on_device(400000).host();
    CHECK(rt::usage().allocations == before);
}
