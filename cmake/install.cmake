include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/keel)
write_basic_package_version_file(keel-config-version.cmake COMPATIBILITY AnyNewerVersion)
configure_file(cmake/keel-config.cmake.in package/keel-config.cmake @ONLY)

install(TARGETS keel EXPORT keel-engine-targets)
install(EXPORT keel-ecs-targets NAMESPACE keel:: DESTINATION ${package_dir})
install(EXPORT keel-engine-targets NAMESPACE keel:: DESTINATION ${package_dir})
install(FILES cmake/ecs_dependencies.cmake cmake/engine_dependencies.cmake cmake/game.cmake
              cmake/game_windows.cmake cmake/game_icon.png
              ${PROJECT_BINARY_DIR}/package/keel-config.cmake ${PROJECT_BINARY_DIR}/keel-config-version.cmake
        DESTINATION ${package_dir})
install(DIRECTORY include/keel TYPE INCLUDE)
install(FILES LICENSE TYPE DOC RENAME copyright)

if(TARGET keel_cli)
    # `keel --target` builds the engine for another platform from this.
    install(DIRECTORY cmake cross include src DESTINATION ${CMAKE_INSTALL_DATADIR}/keel/source USE_SOURCE_PERMISSIONS)
    install(FILES CMakeLists.txt LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/keel/source)
endif()
