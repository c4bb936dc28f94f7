// Windows and macOS ignore letter case in file names, and macOS takes accented letters apart, so one file
// goes by several spellings.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace keel::detail {

bool is_utf8(std::string_view text);

/// Changes only the letters of ASCII.
std::string to_lower_case(std::string_view text);

/// In Unicode's form C. Text that is not UTF-8 stays as it is.
std::string composed(const std::string& text);

/// Text that is not UTF-8 is taken for Windows-1252, which older exporters write.
std::string as_utf8(const std::string& text);

/// With each "%20" and the like of a URI turned into its byte.
std::string percent_decoded(std::string_view text);

/// The same for all spellings of a name, whatever their letter case and Unicode form.
std::string folded(const std::string& name);
std::filesystem::path folded_path(const std::filesystem::path& path);

} // namespace keel::detail
