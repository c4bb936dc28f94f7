#include "threads/threads.hpp"

#include <keel/core/error.hpp>
#include <keel/ecs/detail/workers.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace keel::detail {

void refuse_in_par_each(std::string_view what) {
    throw Error(fmt::format("{} cannot be made inside par_each, whose rows run in no fixed order: "
                            "mark the row there and act on it afterwards, or use each",
                            what));
}

Workers::Workers() {
    set_count(std::min(hardware_threads(), ThreadPool::MAX_THREADS));
}

Workers::~Workers() = default;

void Workers::set_count(int count) {
    if (count < 1 || count > ThreadPool::MAX_THREADS)
        throw Error(fmt::format("a world runs on 1 to {} threads, not {}", ThreadPool::MAX_THREADS, count));
    pool_ = std::make_unique<ThreadPool>(count);
    count_ = count;
}

} // namespace keel::detail
