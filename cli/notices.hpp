#pragma once

#include "shared_libraries.hpp"

#include <span>

namespace keel::cli {

/// Fills `folder` with the notices of what is compiled in, those of the Debian packages that `libraries` came
/// from, the licence texts that they cite, and an index. A library from no package gets a warning.
void write_notices(EventLoop& loop, std::span<const SharedLibrary> libraries,
                   const std::filesystem::path& folder);

} // namespace keel::cli
