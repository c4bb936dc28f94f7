# SLEEF's functions of one double, in plain C. Its own project builds a copy for every kind of vector, and does
# not know WebAssembly.
cmake_minimum_required(VERSION 3.25)
project(keel_sleef C)
set(libm ${SOURCES}/sleef/src/libm)

# Its headers are printed by a program, which has to run on this machine.
function(print_header variable)
    execute_process(COMMAND ${PROJECT_BINARY_DIR}/mkrename cinz_ 1 1 ${ARGN} purec
                    OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
    set(${variable} "${text}" PARENT_SCOPE)
endfunction()
execute_process(COMMAND gcc -w -o ${PROJECT_BINARY_DIR}/mkrename ${libm}/mkrename.c COMMAND_ERROR_IS_FATAL ANY)
print_header(names)
file(CONFIGURE OUTPUT renamepurec_scalar.h CONTENT "${names}")
print_header(declarations double float int32_t int32_t __STDC__)
file(READ ${libm}/sleeflibm_header.h.org.in head)
file(READ ${libm}/sleeflibm_footer.h.org foot)
file(CONFIGURE OUTPUT sleef.h CONTENT "#define SLEEF_STATIC_LIBS\n${head}${declarations}${foot}" @ONLY)

# The one source gives the trigonometric functions when DETERMINISTIC is defined, and the rest when it is not.
file(CONFIGURE OUTPUT deterministic.c CONTENT "#define DETERMINISTIC\n#include <sleefsimddp.c>\n")
add_library(sleef STATIC ${libm}/sleefsimddp.c ${PROJECT_BINARY_DIR}/deterministic.c ${libm}/rempitab.c)
target_compile_definitions(sleef PRIVATE ENABLE_PUREC_SCALAR DORENAME SLEEF_STATIC_LIBS)
target_compile_options(sleef PRIVATE -w -fno-math-errno -fno-strict-aliasing)
target_include_directories(sleef PRIVATE ${PROJECT_BINARY_DIR} ${libm} ${libm}/../arch ${libm}/../common)
install(TARGETS sleef)
install(FILES ${PROJECT_BINARY_DIR}/sleef.h TYPE INCLUDE)
