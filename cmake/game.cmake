# keel_game(TARGET [TITLE text] [ICON file.png] [DATA path...])
# Tells the `keel` command which executable is the game, and which files and folders ship beside it.
# The title and the icon are those of the web page and of the Windows program.
function(keel_game target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "TITLE;ICON" "DATA")
    if(arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "keel_game: expected TITLE, ICON or DATA before '${arg_UNPARSED_ARGUMENTS}'")
    endif()
    get_property(earlier GLOBAL PROPERTY KEEL_GAME)
    if(earlier)
        message(FATAL_ERROR "keel_game: a project has one game, and this one already has '${earlier}'")
    endif()
    set_property(GLOBAL PROPERTY KEEL_GAME ${target})
    set_target_properties(${target} PROPERTIES KEEL_IS_SHIPPED ON)

    # Only games of one version play together.
    set(version_source ${CMAKE_CURRENT_BINARY_DIR}/keel_game_version.cpp)
    file(CONFIGURE OUTPUT ${version_source} @ONLY CONTENT [=[
namespace keel::detail { inline const char* game_version = ""; }
[[maybe_unused]] static const char* const version = keel::detail::game_version = "@PROJECT_VERSION@";
]=])
    target_sources(${target} PRIVATE ${version_source})

    # It is one line of text, even where it looks like a generator expression.
    string(REGEX REPLACE "[\r\n]" " " title "${arg_TITLE}")
    string(REPLACE "$" "$<1:$>" title "${title}")
    if(title STREQUAL "")
        set(title "$<TARGET_FILE_BASE_NAME:${target}>")
    endif()

    set(icon "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/game_icon.png")
    if(DEFINED arg_ICON)
        get_filename_component(icon "${arg_ICON}" ABSOLUTE)
    endif()
    set(signature "")
    if(EXISTS "${icon}" AND NOT IS_DIRECTORY "${icon}")
        file(READ "${icon}" signature LIMIT 26 HEX)
    endif()
    if(NOT signature MATCHES "^89504e470d0a1a0a0000000d49484452....................$")
        message(FATAL_ERROR "keel_game: the ICON must be a PNG file, and ${icon} is not one")
    endif()

    string(TOLOWER "${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" platform)
    string(REPLACE "amd64" "x86_64" platform "${platform}")
    if(EMSCRIPTEN)
        set(platform web)
    elseif(WIN32)
        include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/game_windows.cmake")
        keel_detail_make_windows_game(${target} "${title}" "${icon}")
    endif()

    set(record "target=${target}\nprogram=$<TARGET_FILE:${target}>\ntitle=${title}\nicon=${icon}\n")
    string(APPEND record "version=${PROJECT_VERSION}\nplatform=${platform}\n")
    string(APPEND record "strip=${CMAKE_STRIP}\nobjdump=${CMAKE_OBJDUMP}\n")
    foreach(path IN LISTS arg_DATA)
        get_filename_component(path "${path}" ABSOLUTE)
        string(APPEND record "data=${path}\n")
    endforeach()
    file(GENERATE OUTPUT ${CMAKE_BINARY_DIR}/keel-game-$<CONFIG>.txt CONTENT "${record}")
endfunction()
