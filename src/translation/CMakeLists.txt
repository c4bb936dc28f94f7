if(LINUX)
    set(system linux)
else()
    set(system sdl)
endif()

# These stay out of the joined unit, so a game that never calls setup_translations does not link them.
set(loading catalog.cpp language_choice.cpp plural_parser.cpp po_reader.cpp setup.cpp system_languages_${system}.cpp)
set_source_files_properties(${loading} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

keel_module(translation
    SOURCES expansion.cpp markers.cpp messages.cpp phrases.cpp placeholders.cpp translations.cpp ${loading}
    USES keel::assets PRIVATE keel::platform SDL2::SDL2 PkgConfig::keel_utf8proc)
