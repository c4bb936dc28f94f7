# The toolchain for the web. `prepare` puts it in the folder of the libraries, beside a link to Emscripten.
file(REAL_PATH ${CMAKE_CURRENT_LIST_DIR}/emscripten emscripten)
include(${emscripten}/cmake/Modules/Platform/Emscripten.cmake)

# Firefox, Chromium and Safari 16.4 have each of these.
set(CMAKE_C_FLAGS_INIT "-ffp-contract=off -fwasm-exceptions -msimd128 -mnontrapping-fptoint -mbulk-memory")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT}")

include(${CMAKE_CURRENT_LIST_DIR}/search.cmake)
