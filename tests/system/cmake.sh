#!/bin/sh
# CMake asks objdump which libraries to install with a program.
# shellcheck source=tests/system/client.sh
. "${0%/*}/client.sh"

need cmake
cat >needs.cmake <<'END'
set(CMAKE_GET_RUNTIME_DEPENDENCIES_PLATFORM linux+elf)
set(CMAKE_GET_RUNTIME_DEPENDENCIES_COMMAND objdump)
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES prog RESOLVED_DEPENDENCIES_VAR found)
file(WRITE found "${found}\n")
END
dependencies() {
    cmake -Wno-dev -P needs.cmake && cat found
}
agrees objdump dependencies
has out "$PWD/libshapes.so.1"
has out libm.so
