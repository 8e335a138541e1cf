cmake_minimum_required(VERSION 3.21)

# The version is the OpenAPI document's.
set_property(DIRECTORY PROPERTY CMAKE_CONFIGURE_DEPENDS api/openapi.yaml)
file(STRINGS api/openapi.yaml version REGEX "^  version: ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(puzzled VERSION ${version} LANGUAGES C
        DESCRIPTION "Exact solver for Tower of Hanoi, bar cutting and Castle Defense")

option(PUZZLED_TESTS "Build the tests (needs Check)" OFF)
option(PUZZLED_FUZZ "Build the fuzz targets (needs clang)" OFF)
option(PUZZLED_BENCH "Build the benchmark's programs, and the toy puzzle" OFF)
option(PUZZLED_WERROR "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_definitions(_GNU_SOURCE PUZZLED_VERSION="${PROJECT_VERSION}")
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                    -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wformat -fstack-protector-strong
                    $<$<BOOL:${PUZZLED_WERROR}>:-Werror>)
add_link_options(LINKER:-z,relro,-z,now)

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(MHD REQUIRED IMPORTED_TARGET libmicrohttpd)
pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET libcjson)
find_library(UNISTRING unistring REQUIRED)

file(GLOB assets CONFIGURE_DEPENDS api/openapi.yaml src/web/*.html src/web/*.css src/web/*.js
     src/web/*.svg)
add_custom_command(
  OUTPUT embedded.c
  COMMAND ${CMAKE_COMMAND} "-DFILES=${assets}" -DOUTPUT=embedded.c
          -P ${PROJECT_SOURCE_DIR}/src/server/embed.cmake
  DEPENDS ${assets} src/server/embed.cmake
  VERBATIM)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
list(FILTER sources EXCLUDE REGEX "/src/main\\.c$")
add_library(puzzled_core STATIC ${sources} embedded.c)
target_include_directories(puzzled_core PUBLIC src)
target_link_libraries(puzzled_core PUBLIC PkgConfig::MHD PkgConfig::CJSON ${UNISTRING} Threads::Threads)

add_executable(puzzled src/main.c)
target_link_libraries(puzzled PRIVATE puzzled_core)
include(deploy/package/package.cmake)

if(PUZZLED_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(PUZZLED_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
if(PUZZLED_BENCH)
  add_subdirectory(tests/bench)
  add_subdirectory(tests/structure)
endif()
