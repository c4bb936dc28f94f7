# Builds the libraries that Keel links, for the target of TOOLCHAIN, from the folders in SOURCES.
cmake_minimum_required(VERSION 3.25)
project(keel_libraries NONE)
include(ExternalProject)

# library(NAME [SOURCE folder] [FOR_SPEED] [LGPL] [FOR_TESTS] [DEFINE macro] [AFTER library...] [WITH NAME=VALUE...])
# A page is downloaded before it is played, so on the web only what is FOR_SPEED is not optimised for size.
# On Windows an LGPL library is a DLL, since its licence lets players replace it.
function(library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "FOR_SPEED;LGPL;FOR_TESTS" "SOURCE;DEFINE" "AFTER;WITH")
    if(NOT arg_SOURCE)
        set(arg_SOURCE ${SOURCES}/${name})
    endif()
    set(flags "-O2 -DNDEBUG")
    if(arg_FOR_TESTS)
        set(flags "-O1 -DNDEBUG")
    elseif(KEEL_TARGET STREQUAL web AND NOT arg_FOR_SPEED)
        set(flags "-Os -DNDEBUG")
    endif()
    if(arg_DEFINE)
        string(APPEND flags " -D${arg_DEFINE}")
    endif()
    set(shared OFF)
    if(arg_LGPL AND KEEL_TARGET STREQUAL windows)
        set(shared ON)
    endif()
    list(TRANSFORM arg_WITH PREPEND -D)
    ExternalProject_Add(${name}
        SOURCE_DIR ${arg_SOURCE} PREFIX ${name} DEPENDS ${arg_AFTER} BUILD_ALWAYS ON
        CMAKE_ARGS -DCMAKE_TOOLCHAIN_FILE=${TOOLCHAIN} -DCMAKE_INSTALL_PREFIX=${CMAKE_INSTALL_PREFIX}
                   -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_BUILD_TYPE=Release -DBUILD_TESTING=OFF
                   -DCMAKE_C_FLAGS_RELEASE=${flags} -DCMAKE_CXX_FLAGS_RELEASE=${flags}
                   -DBUILD_SHARED_LIBS=${shared} ${arg_WITH}
        LOG_CONFIGURE ON LOG_BUILD ON LOG_INSTALL ON LOG_MERGED_STDOUTERR ON LOG_OUTPUT_ON_FAILURE ON)
endfunction()

# patch(FILE REGEX REPLACEMENT)
function(patch file regex replacement)
    file(READ ${SOURCES}/${file} before)
    string(REGEX REPLACE "${regex}" "${replacement}" after "${before}")
    if(NOT after STREQUAL before)
        file(WRITE ${SOURCES}/${file} "${after}")
    endif()
endfunction()

library(plain SOURCE ${CMAKE_CURRENT_SOURCE_DIR}/plain WITH SOURCES=${SOURCES})
library(box2d FOR_SPEED WITH BOX2D_BUILD_UNIT_TESTS=OFF BOX2D_BUILD_TESTBED=OFF)
if(KEEL_TARGET STREQUAL arm64)
    # The rest are Debian's binaries.
    return()
endif()
library(fmtlib WITH FMT_DOC=OFF FMT_TEST=OFF)
library(sleef FOR_SPEED SOURCE ${CMAKE_CURRENT_SOURCE_DIR}/sleef WITH SOURCES=${SOURCES})
library(pugixml)
# Keel reads only TrueType and OpenType fonts, and only their outlines.
patch(freetype/include/freetype/config/ftmodule.h
      "FT_USE_MODULE[^\n]* (t1|t1cid|pfr|t42|winfnt|pcf|bdf|ft_raster1|ft_sdf|ft_bitmap_sdf|ft_svg)_[a-z]+_class \\)" "")
# It finds glyphs by a font's own map of characters, never by their names.
patch(freetype/include/freetype/config/ftoption.h "#define FT_CONFIG_OPTION_ADOBE_GLYPH_LIST" "")
library(freetype AFTER plain
    WITH FT_REQUIRE_ZLIB=ON FT_DISABLE_BZIP2=ON FT_DISABLE_PNG=ON FT_DISABLE_HARFBUZZ=ON FT_DISABLE_BROTLI=ON)

if(KEEL_TARGET STREQUAL windows)
    library(onetbb WITH TBB_TEST=OFF TBB_STRICT=OFF TBBMALLOC_BUILD=OFF TBB_ENABLE_IPO=OFF
                        TBB_DISABLE_HWLOC_AUTOMATIC_SEARCH=ON)
    # A server of plain WebSockets, and no more.
    patch(libwebsockets/lib/CMakeLists.txt "OUTPUT_NAME websockets_static" "OUTPUT_NAME websockets")
    library(libwebsockets
        WITH LWS_WITH_SHARED=OFF LWS_WITH_SSL=OFF LWS_WITHOUT_CLIENT=ON LWS_WITHOUT_TESTAPPS=ON LWS_WITH_HTTP2=OFF
             LWS_WITH_MINIMAL_EXAMPLES=OFF LWS_WITH_LEJP=OFF LWS_WITH_LEJP_CONF=OFF LWS_WITH_LWSAC=OFF
             LWS_WITH_DIR=OFF LWS_WITH_SYS_SMD=OFF LWS_WITH_CACHE_NSCOOKIEJAR=OFF DISABLE_WERROR=ON)
    set(sdl_options SDL_AUDIO=OFF)
    set(openal_options ALSOFT_REQUIRE_WASAPI=ON ALSOFT_BACKEND_WINMM=OFF ALSOFT_BACKEND_DSOUND=OFF
                       ALSOFT_BACKEND_OTHERIO=OFF ALSOFT_EAX=OFF)
else()
    # Leaves out its software blitters.
    set(sdl_size DEFINE SDL_LEAN_AND_MEAN=1)
    set(sdl_options SDL_HAPTIC=OFF SDL_DISKAUDIO=OFF SDL_DUMMYAUDIO=OFF)
    # SDL's sound plays through Web Audio, and starts at the first gesture.
    set(openal_options LIBTYPE=STATIC ALSOFT_BACKEND_SDL2=ON ALSOFT_REQUIRE_SDL2=ON ALSOFT_DLOPEN=OFF HAVE_PTHREAD=OFF
                       ALSOFT_RTKIT=OFF ALSOFT_BACKEND_PIPEWIRE=OFF ALSOFT_BACKEND_OSS=OFF
                       ALSOFT_CPUEXT_SSE=OFF ALSOFT_CPUEXT_NEON=OFF)
    # As a static library it uses an expression from CMake 3.26, which Debian 12 lacks.
    patch(openal-soft/CMakeLists.txt "BUILD_LOCAL_INTERFACE" "BUILD_INTERFACE")
    patch(openal-soft/CMakeLists.txt "export\\(TARGETS[^)]*\\)" "")
    # It counts on another module to include this, and Emscripten's version of that does not.
    set(mpg123_options CMAKE_PROJECT_INCLUDE=${CMAKE_INSTALL_PREFIX}/emscripten/cmake/Modules/CheckTypeSize.cmake)
    # It then computes its tables, which do not compress, when it is first used. Keel asks it only for floats.
    set(mpg123_size DEFINE RUNTIME_TABLES)
    list(APPEND mpg123_options NO_8BIT=ON NO_32BIT=ON)
    set(sndfile_options CMAKE_PROJECT_INCLUDE=${CMAKE_CURRENT_SOURCE_DIR}/weak_encoders.cmake)
endif()
library(libsdl2 ${sdl_size}
                WITH SDL_SHARED=OFF SDL_STATIC=ON SDL_TEST=OFF SDL2_DISABLE_SDL2MAIN=ON SDL_RENDER=OFF
                     SDL_VULKAN=OFF SDL_POWER=OFF ${sdl_options})
# A change of gain then lasts a whole block, as in Debian 12's version. Over 64 samples, a low note that stops thumps.
patch(openal-soft/core/voice.cpp "std::min\\(samplesToMix, 64u\\)" "samplesToMix")
library(openal-soft LGPL AFTER libsdl2
    WITH ALSOFT_UTILS=OFF ALSOFT_EXAMPLES=OFF ALSOFT_BACKEND_WAVE=OFF ALSOFT_EMBED_HRTF_DATA=OFF
         ALSOFT_INSTALL_HRTF_DATA=OFF ALSOFT_UPDATE_BUILD_VERSION=OFF ${openal_options})

library(libogg WITH INSTALL_DOCS=OFF)
library(libvorbis AFTER libogg)
library(flac AFTER libogg
    WITH BUILD_CXXLIBS=OFF BUILD_PROGRAMS=OFF BUILD_EXAMPLES=OFF BUILD_DOCS=OFF INSTALL_MANPAGES=OFF
         WITH_FORTIFY_SOURCE=OFF WITH_STACK_PROTECTOR=OFF WITH_ASM=OFF)
library(libsndfile LGPL DEFINE FLAC__NO_DLL AFTER flac libvorbis plain
    WITH BUILD_PROGRAMS=OFF BUILD_EXAMPLES=OFF ENABLE_CPACK=OFF ENABLE_MPEG=OFF INSTALL_MANPAGES=OFF
         ENABLE_PACKAGE_CONFIG=OFF ${sndfile_options})
library(mpg123 LGPL SOURCE ${SOURCES}/mpg123/ports/cmake ${mpg123_size}
    WITH BUILD_LIBOUT123=OFF BUILD_PROGRAMS=OFF HAVE_FPU=1 ${mpg123_options})

# A game's machine has not fetched these.
if(WITH_TESTS)
    library(googletest FOR_TESTS)
    library(rapidcheck FOR_TESTS WITH RC_ENABLE_GTEST=OFF RC_INSTALL_ALL_EXTRAS=ON)
endif()
