#pragma once

#include "shared_libraries.hpp"

#include <span>

namespace keel::cli {

/// Fills `folder` with the notices of what is compiled in, those of the Debian packages that `libraries` came
/// from, the licence texts that they cite, and an index. A library from no package gets a warning.
void write_notices(EventLoop& loop, std::span<const SharedLibrary> libraries,
                   const std::filesystem::path& folder);

/// The same for another target, whose `sdk` has the notices. `libraries` are the DLLs that ship.
void write_sdk_notices(const std::filesystem::path& sdk, std::span<const std::filesystem::path> libraries,
                       const std::filesystem::path& folder);

} // namespace keel::cli
