// SDL puts LANG before LANGUAGE, and ignores LC_ALL and LC_MESSAGES. A game would then be in another language
// than the rest of the desktop, so this reads the variables in gettext's order.
#include "language_choice.hpp"

#include <keel/translation/translations.hpp>

#include <algorithm>
#include <cstdlib>

namespace keel {
namespace {

std::string_view variable(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

} // namespace

std::vector<std::string> system_languages() {
    std::string_view locale = variable("LC_ALL");
    if (locale.empty()) locale = variable("LC_MESSAGES");
    if (locale.empty()) locale = variable("LANG");
    // These ask for untranslated programs.
    if (locale == "C" || locale == "POSIX") return {};

    std::vector<std::string> codes;
    const auto add = [&](std::string_view written) {
        if (std::string code = translation::normal_code(written); !code.empty())
            codes.push_back(std::move(code));
    };
    for (std::string_view list = variable("LANGUAGE"); !list.empty();) {
        const std::string_view first = list.substr(0, list.find(':'));
        add(first);
        list.remove_prefix(std::min(first.size() + 1, list.size()));
    }
    add(locale);
    return codes;
}

} // namespace keel
