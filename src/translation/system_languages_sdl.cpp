#include "language_choice.hpp"

#include <keel/translation/translations.hpp>

#include <SDL_locale.h>

namespace keel {

std::vector<std::string> system_languages() {
    const std::unique_ptr<SDL_Locale, void (*)(void*)> locales(SDL_GetPreferredLocales(), SDL_free);
    std::vector<std::string> codes;
    for (const SDL_Locale* locale = locales.get(); locale && locale->language; ++locale) {
        std::string written = locale->language;
        if (locale->country) written.append("_").append(locale->country);
        if (std::string code = translation::normal_code(written); !code.empty())
            codes.push_back(std::move(code));
    }
    return codes;
}

} // namespace keel
