add_executable(keel_cli
    browser.cpp check.cpp console.cpp content.cpp dist.cpp environment.cpp event_loop.cpp exec.cpp framing.cpp
    game.cpp game_flags.cpp handover.cpp http_server.cpp installation.cpp launcher.cpp main.cpp new.cpp notices.cpp
    output_pipe.cpp process.cpp project.cpp run.cpp saved_game.cpp scratch_folder.cpp serve.cpp shared_libraries.cpp
    source_watcher.cpp target.cpp text.cpp view.cpp web_host.cpp web_site.cpp windows_files.cpp wine.cpp)
set_target_properties(keel_cli PROPERTIES OUTPUT_NAME keel RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
find_package(CLI11 REQUIRED)
find_package(RapidJSON REQUIRED)
target_link_libraries(keel_cli PRIVATE keel::keel fmt::fmt CLI11::CLI11 PkgConfig::keel_uv)
keel_use_internals(keel_cli core threads json assets scene app saves render2d net)
target_include_directories(keel_cli SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIRS})
# None of its own code is hot, and CLI11 is slow to optimise.
target_compile_options(keel_cli PRIVATE $<$<CONFIG:Release>:-O1>)

set(data_dir ${CMAKE_INSTALL_DATADIR}/keel)
file(RELATIVE_PATH package_from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/cmake/keel)
file(RELATIVE_PATH data_from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/keel)
target_compile_definitions(keel_cli PRIVATE
    KEEL_VERSION="${PROJECT_VERSION}" KEEL_LIBRARY_ARCHITECTURE="${CMAKE_LIBRARY_ARCHITECTURE}"
    KEEL_PACKAGE_FROM_BIN="${package_from_bin}" KEEL_DATA_FROM_BIN="${data_from_bin}")

install(TARGETS keel_cli)
install(DIRECTORY templates web DESTINATION ${data_dir})
# So that `keel exec` finds the page from the build tree too.
cmake_path(ABSOLUTE_PATH data_from_bin BASE_DIRECTORY ${PROJECT_BINARY_DIR}/bin NORMALIZE OUTPUT_VARIABLE built_data)
file(MAKE_DIRECTORY ${built_data})
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/web ${built_data}/web SYMBOLIC)

# What is compiled into a game leaves no shared library by which `keel build` could find its notice.
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${data_dir}/notices RENAME keel.txt)
install(FILES ${KEEL_FONT_LICENSE} DESTINATION ${data_dir}/notices RENAME dejavu.txt)
foreach(package libglm-dev libfmt-dev libcli11-dev rapidjson-dev libimgui-dev)
    install(FILES /usr/share/doc/${package}/copyright DESTINATION ${data_dir}/notices RENAME ${package}.txt OPTIONAL)
endforeach()
