pkg_check_modules(CHECK REQUIRED IMPORTED_TARGET check)

add_library(test_support STATIC support/call.c support/client.c support/clock.c support/oracles.c support/suite.c)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC puzzled_core PkgConfig::CHECK)
target_link_options(test_support PUBLIC LINKER:--wrap=clock_gettime,--undefined=__wrap_clock_gettime)
# Check's own macros use a GNU extension that clang remarks on.
target_compile_options(test_support PUBLIC $<$<C_COMPILER_ID:Clang>:-Wno-gnu-zero-variadic-macro-arguments>)

file(GLOB suites CONFIGURE_DEPENDS unit/*.c http/*.c)
foreach(source IN LISTS suites)
  get_filename_component(name ${source} NAME_WE)
  add_executable(test_${name} ${source})
  target_link_libraries(test_${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND test_${name})
  set_tests_properties(${name} PROPERTIES FAIL_REGULAR_EXPRESSION "Checks: 0,")
endforeach()

# Run under ThreadSanitizer too. The allocation suite replaces malloc, which that does not allow.
set(threaded pool batch log protocol limits edges)
set_tests_properties(${threaded} PROPERTIES LABELS threaded)
list(TRANSFORM threaded PREPEND test_)
add_custom_target(threaded_tests DEPENDS ${threaded})
