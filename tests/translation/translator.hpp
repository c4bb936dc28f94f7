#pragma once

#include "support/errors.hpp"
#include "support/files.hpp"

#include <keel/assets/assets.hpp>
#include <keel/translation/translations.hpp>

namespace translator {

/// A sound header of eleven lines. Plural-Forms is on line 10.
inline std::string header(const std::string& language,
                          const std::string& plural_forms = "nplurals=2; plural=n != 1;",
                          const std::string& charset = "UTF-8") {
    return R"(msgid ""
msgstr "Project-Id-Version: tests\n"
"PO-Revision-Date: 2026-01-01 12:00+0100\n"
"Last-Translator: Nobody\nLanguage-Team: none\n"
"Language: )" +
           language + R"(\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=)" +
           charset + R"(\n"
"Content-Transfer-Encoding: 8bit\n"
"X-Generator: tests\n"
"Plural-Forms: )" +
           plural_forms + "\\n\"\n\n";
}

inline std::string entry(const std::string& source, const std::string& translation) {
    return "msgid \"" + source + "\"\nmsgstr \"" + translation + "\"\n";
}

/// "one" and "many", whose forms are "form 0", "form 1" and so on.
inline std::string plural_entry(int forms) {
    std::string text = "msgid \"one\"\nmsgid_plural \"many\"\n";
    for (int form = 0; form < forms; ++form)
        text += "msgstr[" + std::to_string(form) + "] \"form " + std::to_string(form) + "\"\n";
    return text;
}

inline std::string polish() {
    return support::read_file(KEEL_SOURCE_DIR "/tests/translation/pl.po");
}

/// A world with translations.
struct Translator {
    Translator() = default;
    /// Shows the language of this file.
    explicit Translator(const std::string& po) { translations.set_language(add(po).language.code); }

    keel::Catalog add(const std::string& po) {
        keel::Catalog catalog = keel::parse_catalog(po, "test.po");
        translations.add(world.resource<keel::Assets>().add("catalog " + std::to_string(++count), catalog));
        return catalog;
    }

    std::string operator()(std::string_view text) const { return translations.translate(text); }

    keel::World world;
    keel::Translations& translations = keel::setup_translations(world);
    int count = 0;
};

} // namespace translator
