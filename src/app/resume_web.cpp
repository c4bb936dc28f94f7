#include "app/resume.hpp"

/// A page is loaded afresh, and is spared the size of all that resuming takes.
void keel::resume::attach(App& /*app*/, std::function<void()> /*quit*/) {
} // NOLINT(performance-unnecessary-value-param)
