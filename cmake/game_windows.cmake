# Gives a game what Windows expects of one: no console window, an icon and version information.
function(keel_detail_make_windows_game target title icon)
    set_target_properties(${target} PROPERTIES WIN32_EXECUTABLE ON)
    target_link_options(${target} PRIVATE $<$<CXX_COMPILER_ID:MSVC>:/ENTRY:mainCRTStartup>)

    # The PNG's header has its width, its height, and then its bit depth and colour type.
    file(READ "${icon}" header OFFSET 16 LIMIT 10 HEX)
    string(REGEX MATCH "^(........)(........)(....)$" header "${header}")
    math(EXPR width "0x${CMAKE_MATCH_1}")
    math(EXPR height "0x${CMAKE_MATCH_2}")
    if(NOT width EQUAL height OR width GREATER 256 OR NOT CMAKE_MATCH_3 STREQUAL "0806")
        message(WARNING "keel_game: Windows may not show ${icon}. Make it square 8-bit RGBA, of at most 256 pixels")
    endif()
    # A byte each, where zero is the largest.
    set(sides 0)
    if(width LESS 256 AND height LESS 256)
        math(EXPR sides "${width} + 256 * ${height}")
    endif()
    file(SIZE "${icon}" size)

    set(numbers "")
    foreach(part MAJOR MINOR PATCH TWEAK)
        string(REGEX REPLACE "^0+" "" digits "${PROJECT_VERSION_${part}}")
        math(EXPR number "(${digits} + 0) % 65536")
        list(APPEND numbers ${number})
    endforeach()
    list(JOIN numbers "," numbers)
    string(REPLACE "\\" "\\\\" title "${title}")
    string(REPLACE "\"" "\"\"" title "${title}")

    # A copy, so that its path need not be written in the script.
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/keel-resources")
    configure_file("${icon}" "${folder}/icon.png" COPYONLY)
    file(GENERATE OUTPUT "${folder}/game.rc" CONTENT "#pragma code_page(65001)
// An icon (type 3) may be a PNG as it is. Its group (type 14) lists that one image.
1 3 \"icon.png\"
1 14 { 0, 1, 1, ${sides}, 0, 1, 32, ${size}L, 1 }

1 VERSIONINFO
FILEVERSION ${numbers}
PRODUCTVERSION ${numbers}
FILEOS 0x40004
FILETYPE 1
{
    BLOCK \"StringFileInfo\" {
        BLOCK \"040904B0\" {
            VALUE \"FileDescription\", \"${title}\"
            VALUE \"FileVersion\", \"${PROJECT_VERSION}\"
            VALUE \"OriginalFilename\", \"$<TARGET_FILE_NAME:${target}>\"
            VALUE \"ProductName\", \"${title}\"
            VALUE \"ProductVersion\", \"${PROJECT_VERSION}\"
        }
    }
    BLOCK \"VarFileInfo\" { VALUE \"Translation\", 0x409, 1200 }
}
")
    # A target of its own, since the resource compiler trips on a game's flags and include folders.
    add_library(keel_game_resources OBJECT "${folder}/game.rc")
    set_source_files_properties("${folder}/game.rc" PROPERTIES OBJECT_DEPENDS "${folder}/icon.png")
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:keel_game_resources>)
endfunction()
