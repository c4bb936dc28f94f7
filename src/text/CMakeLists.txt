# The built-in font is the system's DejaVu Sans, compiled in so that a game needs no font file.
find_file(KEEL_FONT DejaVuSans.ttf REQUIRED DOC "The built-in font" NO_CMAKE_FIND_ROOT_PATH PATHS /usr
    PATH_SUFFIXES share/fonts/truetype/dejavu share/fonts/dejavu-sans-fonts share/fonts/TTF)
find_file(KEEL_FONT_LICENSE NAMES copyright LICENSE REQUIRED DOC "The built-in font's licence notice"
    NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH
    PATHS /usr/share/doc/fonts-dejavu-core /usr/share/licenses/dejavu-sans-fonts /usr/share/licenses/ttf-dejavu)
install(FILES ${KEEL_FONT_LICENSE} TYPE DOC RENAME LICENSE-DejaVu)

# Written while configuring, because the lint reads the sources without building them.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${KEEL_FONT})
set(font_file ${KEEL_FONT})
if(EMSCRIPTEN)
    # A page is downloaded before it is played. Emscripten itself runs on Python.
    find_program(KEEL_PYTHON python3 REQUIRED NO_CMAKE_FIND_ROOT_PATH)
    set(slimmer ${PROJECT_SOURCE_DIR}/cmake/slim_font.py)
    set(font_file ${CMAKE_CURRENT_BINARY_DIR}/slim_font.ttf)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${slimmer})
    execute_process(COMMAND ${KEEL_PYTHON} ${slimmer} ${KEEL_FONT} ${font_file} COMMAND_ERROR_IS_FATAL ANY)
endif()
set(font_literal ${CMAKE_CURRENT_BINARY_DIR}/builtin_font.inc)
file(SHA1 ${font_file} font_hash)
if(NOT EXISTS ${font_literal} OR NOT font_hash STREQUAL KEEL_EMBEDDED_FONT_HASH)
    file(READ ${font_file} font HEX)
    string(REGEX REPLACE ".." "\\\\x\\0" font "${font}")
    file(WRITE ${font_literal} "\"${font}\"\n")
    set(KEEL_EMBEDDED_FONT_HASH ${font_hash} CACHE INTERNAL "")
endif()

keel_module(text
    SOURCES atlas.cpp characters.cpp color_bitmaps.cpp dilation.cpp face.cpp fonts.cpp glyph_painter.cpp
            layout_cache.cpp line_breaker.cpp markup.cpp paragraph.cpp text_renderer.cpp typesetter.cpp
    USES keel::render2d keel::translation PRIVATE PkgConfig::keel_text PkgConfig::keel_utf8proc
    INTERNALS assets)
target_include_directories(keel_text PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
