keel_tests(fonts SANITIZED SOURCES graphemes_test.cpp markup_test.cpp measuring_test.cpp USES keel::text)
keel_tests(text SOURCES drawing_test.cpp emoji_test.cpp rich_text_test.cpp ../support/allocation_counter.cpp
           USES keel::app keel::text)

# The built-in font's relatives serve as font files.
cmake_path(GET KEEL_FONT PARENT_PATH font_folder)
add_compile_definitions(KEEL_FONT_FOLDER="${font_folder}")

find_file(KEEL_EMOJI_FONT NotoColorEmoji.ttf DOC "A colour font for the tests" NO_CMAKE_FIND_ROOT_PATH PATHS /usr
    PATH_SUFFIXES share/fonts/truetype/noto share/fonts/noto)
add_compile_definitions(KEEL_EMOJI_FONT="${KEEL_EMOJI_FONT}")
