#include "harness.hpp"

#include <keel/assets/assets.hpp>
#include <keel/translation/translations.hpp>

using namespace keel;

void fuzz::use_file(std::string_view contents) {
    World world;
    Translations& translations = setup_translations(world);
    // A phrase can come from a file or another player, so the bytes are also tried as one.
    if (has_phrases(translations.translate(contents))) report("a translation holds a marker");
    if (has_phrases(literal_text(contents))) report("literal text holds a marker");
    const std::string greeting = tr("Hello, {name}", {{"name", contents}});

    const Catalog catalog = parse_catalog(contents, "pl.po");
    translations.add(world.resource<Assets>().add("pl", catalog));
    translations.set_language(catalog.language.code);
    std::string shown;
    translations.translate(greeting + tr_in("door", "Open"), true, shown);
    for (const std::int64_t count : {0, 1, 5, 1001, -1'000'000})
        translations.translate(tr_plural("{n} coin", "{n} coins", count), false, shown);
}
