pkg_check_modules(CHECK REQUIRED IMPORTED_TARGET check)

add_library(test_support STATIC support/call.c support/client.c support/clock.c support/oracles.c support/suite.c)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC puzzled_core PkgConfig::CHECK)
target_link_options(test_support PUBLIC LINKER:--wrap=clock_gettime,--undefined=__wrap_clock_gettime)
# Check's own macros use a GNU extension that clang remarks on.
target_compile_options(test_support PUBLIC $<$<C_COMPILER_ID:Clang>:-Wno-gnu-zero-variadic-macro-arguments>)

# Each file in a folder named after one of src is a suite: core/batch.c becomes test_core_batch.
file(GLOB_RECURSE suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
     core/*.c input/*.c puzzles/*.c runtime/*.c server/*.c)
foreach(source IN LISTS suites)
  string(REGEX REPLACE "^puzzles/|\\.c$" "" name ${source})
  string(REPLACE "/" "_" name ${name})
  add_executable(test_${name} ${source})
  target_link_libraries(test_${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND test_${name})
  set_tests_properties(${name} PROPERTIES FAIL_REGULAR_EXPRESSION "Checks: 0,")
endforeach()

# Run under ThreadSanitizer too. The allocation suite replaces malloc, which that does not allow.
set(threaded runtime_pool runtime_log core_batch server_protocol server_limits server_mhd_quirks)
set_tests_properties(${threaded} PROPERTIES LABELS threaded)
list(TRANSFORM threaded PREPEND test_)
add_custom_target(threaded_tests DEPENDS ${threaded})
