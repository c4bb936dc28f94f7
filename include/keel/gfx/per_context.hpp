#pragma once

#include <keel/platform/window.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <utility>

namespace keel::gfx {

/// All that one renderer keeps on the GPU. It is made on first use, and anew once the window's context has
/// been replaced, so a `T` must hold nothing that cannot be made again.
template <class T>
class PerContext {
public:
    PerContext(const Window& window, std::function<std::unique_ptr<T>()> make)
        : window_(&window), make_(std::move(make)) {}

    /// Good until the first call in another context.
    T& get() {
        if (!value_ || generation_ != window_->context_generation()) {
            value_.reset();
            value_ = make_();
            generation_ = window_->context_generation();
        }
        return *value_;
    }

private:
    const Window* window_;
    std::function<std::unique_ptr<T>()> make_;
    std::unique_ptr<T> value_;
    std::uint64_t generation_ = 0;
};

} // namespace keel::gfx
