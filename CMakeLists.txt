# The development build: one object per source, the unit tests, sanitizers and fuzzers. Users build with phpize.
#
#   cmake -G Ninja -B out/build/dev && cmake --build out/build/dev && out/build/dev/unit-tests
cmake_minimum_required(VERSION 3.22)
project(tandem CXX)

set(PHP_CONFIG php-config CACHE STRING "The php-config of the PHP to build the extension for")
option(TANDEM_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
option(TANDEM_FUZZ "Build the libFuzzer targets in tests/fuzz, with sanitizers; needs Clang" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

find_package(PkgConfig REQUIRED)
pkg_check_modules(JSON REQUIRED IMPORTED_TARGET nlohmann_json)
pkg_check_modules(SUPERVISOR_LIBRARIES REQUIRED IMPORTED_TARGET libuv pugixml)
pkg_check_modules(GTEST REQUIRED IMPORTED_TARGET gtest_main gmock)
execute_process(COMMAND ${PHP_CONFIG} --include-dir
    OUTPUT_VARIABLE php_headers OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)

include_directories(${PROJECT_SOURCE_DIR})
link_libraries(PkgConfig::JSON)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
if(TANDEM_SANITIZE OR TANDEM_FUZZ)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer -g1)
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=address,undefined)
endif()
if(TANDEM_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# The extension

file(GLOB_RECURSE extension_sources CONFIGURE_DEPENDS ext/*.cpp)
file(GLOB_RECURSE embedded_headers CONFIGURE_DEPENDS ext/*.php)
list(TRANSFORM embedded_headers REPLACE "^.*/(.*)$" "${PROJECT_BINARY_DIR}/generated/embedded/\\1.h")
add_custom_target(generated-sources
    COMMAND sh ${PROJECT_SOURCE_DIR}/scripts/generate-sources generated
    BYPRODUCTS ${embedded_headers}
    VERBATIM)

add_library(extension MODULE ${extension_sources})
add_dependencies(extension generated-sources)
target_compile_definitions(extension PRIVATE COMPILE_DL_TANDEM=1)
target_include_directories(extension PRIVATE ${PROJECT_BINARY_DIR}/generated)
target_include_directories(extension SYSTEM PRIVATE
    ${php_headers} ${php_headers}/main ${php_headers}/Zend ${php_headers}/TSRM ${php_headers}/ext)
set_target_properties(extension PROPERTIES PREFIX "" OUTPUT_NAME tandem LIBRARY_OUTPUT_DIRECTORY modules)

# The supervisor

file(GLOB_RECURSE supervisor_sources CONFIGURE_DEPENDS supervisor/*.cpp)
list(FILTER supervisor_sources EXCLUDE REGEX "/cli/main\\.cpp$")
add_library(supervisor-library STATIC ${supervisor_sources})
target_link_libraries(supervisor-library PUBLIC PkgConfig::SUPERVISOR_LIBRARIES)

add_executable(supervisor supervisor/cli/main.cpp)
target_link_libraries(supervisor PRIVATE supervisor-library)
set_target_properties(supervisor PROPERTIES OUTPUT_NAME tandem RUNTIME_OUTPUT_DIRECTORY modules)

# Tests

file(GLOB_RECURSE unit_test_sources CONFIGURE_DEPENDS tests/unit/*.cpp)
set(sources_without_php ext/parent/units.cpp ext/phpunit/selection.cpp)
add_executable(unit-tests ${unit_test_sources} ${sources_without_php})
target_compile_definitions(unit-tests PRIVATE TANDEM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(unit-tests PRIVATE supervisor-library PkgConfig::GTEST)

if(TANDEM_FUZZ)
    file(GLOB fuzzer_sources CONFIGURE_DEPENDS tests/fuzz/*.cpp)
    list(FILTER fuzzer_sources EXCLUDE REGEX "/ext_[^/]*$")
    add_custom_target(fuzzers)
    foreach(source IN LISTS fuzzer_sources)
        cmake_path(GET source STEM name)
        add_executable(fuzz-${name} ${source})
        target_link_libraries(fuzz-${name} PRIVATE supervisor-library)
        target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
        add_dependencies(fuzzers fuzz-${name})
    endforeach()

    # The decoder needs a running PHP with PHPUnit, so its fuzzer is the extension with one more entry point.
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libclang_rt.fuzzer_no_main-${CMAKE_SYSTEM_PROCESSOR}.a
        OUTPUT_VARIABLE fuzzer_driver OUTPUT_STRIP_TRAILING_WHITESPACE)
    list(FILTER extension_sources EXCLUDE REGEX "/module\\.cpp$")
    set_property(TARGET extension PROPERTY SOURCES ${extension_sources} tests/fuzz/ext_event_decoder.cpp)
    target_link_libraries(extension PRIVATE ${fuzzer_driver})
    target_link_options(extension PRIVATE -Wl,-Bsymbolic)  # Or the preloaded sanitizer takes the coverage counters.
    add_dependencies(fuzzers extension)
endif()
