# The .deb. `./dev package` adds the packages that building a game needs to those that bin/keel links.
set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PACKAGE_CONTACT "The Keel for C++ contributors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "code-first game engine for C++")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "The engine's libraries and headers, its CMake package, and the keel command,
which makes, runs, tests and ships games.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_STRIP_FILES ON)
include(CPack)
