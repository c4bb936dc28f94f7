// The players' changes, on disk.
#pragma once

#include <keel/actions/bindings.hpp>

#include <filesystem>

namespace keel::actions {

/// By player. Throws for a file that cannot be used.
/// An action with a control that has no such name is left out, and told of in `misfits`.
std::vector<Bindings> read_bindings(const std::filesystem::path& path, std::vector<std::string>& misfits);
std::string bindings_to_json(const std::vector<Bindings>& changes);

} // namespace keel::actions
