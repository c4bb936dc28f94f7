keel_tests(fonts SANITIZED SOURCES measuring_test.cpp USES keel::text)
keel_tests(text SOURCES drawing_test.cpp USES keel::app keel::text)

# The built-in font's relatives serve as font files.
cmake_path(GET KEEL_FONT PARENT_PATH font_folder)
add_compile_definitions(KEEL_FONT_FOLDER="${font_folder}")
