#include "ecs/thread_pool.hpp"

#include <keel/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace keel::detail {

void refuse_in_par_each(std::string_view what) {
    throw Error(fmt::format("{} cannot be made inside par_each, whose rows run in no fixed order: "
                            "mark the row there and act on it afterwards, or use each",
                            what));
}

Workers::Workers() {
    set_count(std::min(tbb::info::default_concurrency(), MAX_THREADS));
}

Workers::~Workers() = default;

void Workers::set_count(int count) {
    if (count < 1 || count > MAX_THREADS)
        throw Error(fmt::format("a world runs on 1 to {} threads, not {}", MAX_THREADS, count));
    pool_ = std::make_unique<Pool>(count);
    count_ = count;
}

} // namespace keel::detail
