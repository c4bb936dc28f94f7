// A reader may take a file, or refuse it with a keel::Error. Anything else is a finding: a sanitizer's
// report, another exception, an error that only quotes the standard library, a hang, or too much memory.
#pragma once

#include <filesystem>
#include <string_view>

namespace fuzz {

/// Each fuzzer defines this: it reads the file, and uses what it read as a game would.
void use_file(std::string_view contents);

/// A scratch folder. It starts with the small pictures, tilesets and templates that the seeds name.
const std::filesystem::path& folder();
/// Writes a file in the folder, and returns its path.
std::filesystem::path save(std::string_view name, std::string_view contents);

[[noreturn]] void report(std::string_view finding);

} // namespace fuzz
