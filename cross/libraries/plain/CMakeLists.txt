# The libraries that need no configuring, or come with no CMake project. As one project they are built in
# parallel, and the compiler is examined once.
cmake_minimum_required(VERSION 3.25)
project(keel_plain_libraries C CXX)
set(CMAKE_CXX_STANDARD 17)
add_compile_options(-w)

# plain(NAME [LGPL] IN folder COMPILE glob... HEADERS glob... [HEADERS_TO folder] [EXPORT flag...] [LINK flags])
# Installs a library that pkg-config knows as NAME. EXPORT gives the flags that it shares with its users.
function(plain name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "LGPL" "IN;HEADERS_TO;LINK" "COMPILE;HEADERS;EXPORT")
    foreach(kind COMPILE HEADERS)
        list(TRANSFORM arg_${kind} PREPEND ${SOURCES}/${arg_IN}/ REGEX "^[^/]")
        file(GLOB ${kind} ${arg_${kind}})
    endforeach()
    string(REGEX REPLACE "^lib|lib$" "" file ${name})
    if(arg_LGPL AND WIN32)
        add_library(${name} SHARED ${COMPILE})
    else()
        add_library(${name} STATIC ${COMPILE})
    endif()
    set_target_properties(${name} PROPERTIES OUTPUT_NAME ${file})
    target_include_directories(${name} PUBLIC ${SOURCES}/${arg_IN})
    target_compile_options(${name} PRIVATE ${arg_EXPORT})
    list(JOIN arg_EXPORT " " flags)
    file(CONFIGURE OUTPUT ${name}.pc CONTENT [[
prefix=${pcfiledir}/../..
Name: @name@
Description: built for Keel
Version: 99
Libs: -L${prefix}/lib -l@file@ @arg_LINK@
Cflags: -I${prefix}/include/@arg_HEADERS_TO@ @flags@
]] @ONLY)
    install(TARGETS ${name})
    install(FILES ${HEADERS} DESTINATION include/${arg_HEADERS_TO})
    install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION lib/pkgconfig)
endfunction()

# headers_only(PACKAGE TARGET folder): what find_package(PACKAGE) needs.
function(headers_only package target folder)
    string(TOUPPER ${package} upper)
    file(CONFIGURE OUTPUT ${package}Config.cmake CONTENT [[
get_filename_component(@upper@_INCLUDE_DIRS ${CMAKE_CURRENT_LIST_DIR}/../../../include ABSOLUTE)
if(NOT TARGET @target@)
    add_library(@target@ INTERFACE IMPORTED)
    target_include_directories(@target@ INTERFACE ${@upper@_INCLUDE_DIRS})
endif()
]] @ONLY)
    install(DIRECTORY ${SOURCES}/${folder} TYPE INCLUDE)
    install(FILES ${PROJECT_BINARY_DIR}/${package}Config.cmake DESTINATION lib/cmake/${package})
endfunction()

plain(bullet-float64 IN bullet/src COMPILE bt*All.cpp HEADERS_TO bullet EXPORT -DBT_USE_DOUBLE_PRECISION)
target_compile_options(bullet-float64 PRIVATE -O2)
install(DIRECTORY ${SOURCES}/bullet/src/ DESTINATION include/bullet FILES_MATCHING PATTERN *.h)

plain(tinyobjloader IN tinyobjloader COMPILE tiny_obj_loader.cc HEADERS tiny_obj_loader.h)

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    # Only those two compute what a simulation sees.
    return()
endif()

headers_only(glm glm::glm glm/glm)
headers_only(CLI11 CLI11::CLI11 cli11/include/CLI)
headers_only(RapidJSON rapidjson rapidjson/include/rapidjson)
if(EMSCRIPTEN)
    install(DIRECTORY ${SOURCES}/fast-float/include/fast_float TYPE INCLUDE)
endif()

plain(harfbuzz IN harfbuzz/src COMPILE harfbuzz.cc HEADERS hb*.h HEADERS_TO harfbuzz)
target_compile_definitions(harfbuzz PRIVATE HAVE_FREETYPE)
target_compile_options(harfbuzz PRIVATE -fno-exceptions -fno-rtti)
if(EMSCRIPTEN)
    # Keel only shapes with it.
    target_compile_definitions(harfbuzz PRIVATE HB_NO_BUFFER_MESSAGE HB_NO_BUFFER_SERIALIZE HB_NO_BUFFER_VERIFY
                                                HB_NO_DRAW HB_NO_OT_FONT_GLYPH_NAMES HB_NO_BITMAP HB_NO_COLOR)
    target_compile_options(harfbuzz PRIVATE -Oz)
endif()
target_include_directories(harfbuzz PRIVATE ${SOURCES}/freetype/include)

file(CONFIGURE OUTPUT fribidi-config.h CONTENT [[
#define FRIBIDI "fribidi"
#define FRIBIDI_NAME "GNU FriBidi"
#define FRIBIDI_BUGREPORT ""
#define FRIBIDI_VERSION "1.0"
#define FRIBIDI_INTERFACE_VERSION_STRING "4"
#define FRIBIDI_SIZEOF_INT 4
]])
plain(fribidi LGPL IN fribidi/lib COMPILE *.c
      HEADERS fribidi*.h ${PROJECT_BINARY_DIR}/fribidi-config.h HEADERS_TO fribidi)
target_compile_definitions(fribidi PRIVATE STDC_HEADERS HAVE_STDLIB_H HAVE_STRING_H HAVE_STRINGIZE FRIBIDI_ENTRY=extern)
target_include_directories(fribidi PRIVATE ${PROJECT_BINARY_DIR})

plain(imgui IN imgui COMPILE imgui*.cpp misc/cpp/*.cpp HEADERS *.h misc/cpp/*.h HEADERS_TO imgui)
plain(libunibreak IN libunibreak/src HEADERS *.h
      COMPILE linebreak*.c unibreak*.c eastasianwidthdef.c emojidef.c graphemebreak.c wordbreak.c)
plain(libutf8proc IN utf8proc COMPILE utf8proc.c HEADERS utf8proc.h EXPORT -DUTF8PROC_STATIC)
plain(libzstd IN libzstd/lib COMPILE common/*.c compress/*.c decompress/*.c HEADERS zstd*.h)
target_compile_definitions(libzstd PRIVATE ZSTD_DISABLE_ASM)
plain(zlib IN zlib COMPILE adler32.c *compr*.c crc32.c deflate.c inf*.c trees.c zutil.c HEADERS zconf.h zlib.h)

if(WIN32)
    plain(libuv IN libuv1 COMPILE src/*.c src/win/*.c
          LINK "-lpsapi -luser32 -ladvapi32 -liphlpapi -luserenv -lws2_32 -ldbghelp -lole32 -lshell32")
    target_compile_definitions(libuv PRIVATE WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0A00)
    target_include_directories(libuv PRIVATE ${SOURCES}/libuv1/include ${SOURCES}/libuv1/src)
    install(DIRECTORY ${SOURCES}/libuv1/include/ TYPE INCLUDE)

    plain(libenet IN enet COMPILE *.c LINK "-lws2_32 -lwinmm")
    target_include_directories(libenet PRIVATE ${SOURCES}/enet/include)
    install(DIRECTORY ${SOURCES}/enet/include/ TYPE INCLUDE)
endif()

plain(opus IN opus COMPILE celt/*.c silk/*.c silk/float/*.c src/*.c HEADERS include/*.h HEADERS_TO opus)
get_target_property(opus_sources opus SOURCES)
list(FILTER opus_sources EXCLUDE REGEX "_(demo|compare)\\.c$")
set_target_properties(opus PROPERTIES SOURCES "${opus_sources}")
target_compile_definitions(opus PRIVATE OPUS_BUILD VAR_ARRAYS HAVE_LRINT HAVE_LRINTF)
target_include_directories(opus PRIVATE ${SOURCES}/opus/include ${SOURCES}/opus/celt ${SOURCES}/opus/silk
                                        ${SOURCES}/opus/silk/float)

foreach(part image image_write)
    string(TOUPPER ${part} upper)
    file(CONFIGURE OUTPUT stb_${part}.c CONTENT "#define STB_${upper}_IMPLEMENTATION\n#include <stb_${part}.h>\n")
endforeach()
plain(stb IN libstb COMPILE ${PROJECT_BINARY_DIR}/stb_*.c HEADERS stb_image.h stb_image_write.h HEADERS_TO stb)
target_compile_options(stb PRIVATE -O2)

plain(tinygltf IN tinygltf COMPILE tiny_gltf.cpp HEADERS tiny_gltf.h)
target_include_directories(tinygltf PRIVATE ${SOURCES}/libstb ${SOURCES}/nlohmann-json3/include)

# The translator of a game's shaders, without the other languages and the optimiser that its makers' projects build.
if(EMSCRIPTEN)
    file(CONFIGURE OUTPUT glslang/build_info.h CONTENT [[
#define GLSLANG_VERSION_MAJOR 12
#define GLSLANG_VERSION_MINOR 0
#define GLSLANG_VERSION_PATCH 0
#define GLSLANG_VERSION_FLAVOR ""
]])
    plain(glslang IN glslang HEADERS SPIRV/*.h HEADERS_TO glslang/SPIRV
          COMPILE glslang/MachineIndependent/*.cpp glslang/MachineIndependent/preprocessor/*.cpp
                  glslang/GenericCodeGen/*.cpp glslang/OSDependent/Unix/*.cpp OGLCompilersDLL/*.cpp
                  SPIRV/GlslangToSpv.cpp SPIRV/InReadableOrder.cpp SPIRV/Logger.cpp SPIRV/SpvBuilder.cpp
                  SPIRV/SpvPostProcess.cpp)
    target_compile_options(glslang PRIVATE -Oz -fno-exceptions -fno-rtti)
    target_include_directories(glslang PRIVATE ${PROJECT_BINARY_DIR})
    install(DIRECTORY ${SOURCES}/glslang/glslang TYPE INCLUDE FILES_MATCHING PATTERN *.h)

    plain(spirv-cross-glsl IN spirv-cross HEADERS spirv*.hpp GLSL.std.450.h HEADERS_TO spirv_cross
          COMPILE spirv_cfg.cpp spirv_cross.cpp spirv_cross_parsed_ir.cpp spirv_glsl.cpp spirv_parser.cpp)
    # It throws only to refuse a shader, and catches nothing. The little that then leaks is not worth the code
    # that would free it.
    target_compile_options(spirv-cross-glsl PRIVATE -Oz -fignore-exceptions)
endif()
