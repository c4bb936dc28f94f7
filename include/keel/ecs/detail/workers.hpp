#pragma once

#include <memory>
#include <string_view>

namespace keel::detail {

/// Whether this thread is running the body of a `par_each`.
inline constinit thread_local bool is_in_par_each = false;

/// Throws: `what` would race, and its order would depend on timing.
[[noreturn]] void refuse_in_par_each(std::string_view what);

/// For the calls that change something which all rows share.
inline void check_outside_par_each(std::string_view what) {
    if (is_in_par_each) [[unlikely]]
        refuse_in_par_each(what);
}

class ThreadPool;

/// A world's threads. They start on first use.
class Workers {
public:
    Workers();
    ~Workers();

    int count() const { return count_; }
    void set_count(int count);

    ThreadPool& pool() { return *pool_; }

private:
    int count_ = 1;
    std::unique_ptr<ThreadPool> pool_;
};

} // namespace keel::detail
