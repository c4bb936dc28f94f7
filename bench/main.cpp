#include "harness.hpp"

#include <keel/core/log.hpp>

#include <exception>

int main(int argc, char** argv) {
    try {
        bench::run_suites({argv + 1, argv + argc});
        return 0;
    } catch (const std::exception& error) {
        keel::log_error(error.what());
        return 1;
    }
}
