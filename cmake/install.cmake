include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/keel)
write_basic_package_version_file(keel-config-version.cmake COMPATIBILITY AnyNewerVersion)
file(CONFIGURE OUTPUT built_with.cmake CONTENT [[set(keel_box2d_wanted @box2d_VERSION@ HINTS "@box2d_DIR@")
]] @ONLY)

install(TARGETS keel EXPORT keel-engine-targets)
install(EXPORT keel-ecs-targets NAMESPACE keel:: DESTINATION ${package_dir})
install(EXPORT keel-engine-targets NAMESPACE keel:: DESTINATION ${package_dir})
install(FILES cmake/keel-config.cmake cmake/ecs_dependencies.cmake cmake/engine_dependencies.cmake
              cmake/game.cmake ${PROJECT_BINARY_DIR}/keel-config-version.cmake
              ${PROJECT_BINARY_DIR}/built_with.cmake
        DESTINATION ${package_dir})
install(DIRECTORY include/keel TYPE INCLUDE)
install(FILES LICENSE TYPE DOC RENAME copyright)
