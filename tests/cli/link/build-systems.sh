#!/bin/sh
# The fix in the words of each build system: once it is written there, the build works.
. "${0%/*}/findings.sh"
. "${0%/*}/../lib.sh"
need cmake ninja meson make jq libtoolize automake

# advises CAUSE LINE COMMAND...: the build fails, and the line is left in `advice`.
advises() {
    advises_cause=$1 advises_line=$2
    shift 2
    ! link-explain --build --format=json --report=report -- "$@" >log 2>&1 || fail "$* succeeds"
    jq -r .build_fix report | uniq >advice
    equal "$(jq -r .cause report | uniq) $(cat advice)" "$advises_cause $advises_line"
}

sources() {
    mkdir -p source/lib source/app
    write source/lib/box.c 'int corners(void);' 'int box(void) { return corners(); }'
    write source/lib/corners.c 'int count;' 'int corners(void) { return count; }'
    write source/app/main.c 'double cbrt(double);' 'int box(void);' \
        'int main(int count, char **words) { return box() + (int)cbrt(count - 1); }'
}

for generator in 'Unix Makefiles' Ninja; do
    afresh
    sources
    write source/CMakeLists.txt 'cmake_minimum_required(VERSION 3.16)' 'project(p C)' \
        'add_subdirectory(lib)' 'add_subdirectory(app)'
    write source/lib/CMakeLists.txt 'add_library(geometry STATIC box.c)' \
        'set_target_properties(geometry PROPERTIES OUTPUT_NAME shapes)'
    write source/app/CMakeLists.txt 'add_executable(viewer main.c)' \
        'target_link_libraries(viewer PRIVATE m)'
    cmake -S source -B 'build dir' -G "$generator" >log
    advises missing-library 'target_link_libraries(viewer PRIVATE geometry)' \
        cmake --build 'build dir' --target viewer
    has report 'not been built'
    cmake --build 'build dir' --target geometry >log
    advises missing-library 'target_link_libraries(viewer PRIVATE geometry)' cmake --build 'build dir'
    has report libshapes.a
    cat advice >>source/app/CMakeLists.txt
    # shellcheck disable=SC2016 # for CMake
    advises missing-object 'target_sources(geometry PRIVATE "${CMAKE_SOURCE_DIR}/lib/corners.c")' \
        cmake --build 'build dir'
    cat advice >>source/lib/CMakeLists.txt
    printf '%s\n' 'add_library(plugin SHARED main.c)' 'target_link_libraries(plugin geometry)' \
        >>source/app/CMakeLists.txt
    advises not-pic 'set_target_properties(geometry PROPERTIES POSITION_INDEPENDENT_CODE ON)' \
        cmake --build 'build dir'
    cat advice >>source/lib/CMakeLists.txt
    link-explain --build=all -- cmake --build 'build dir' >log 2>err
    is err </dev/null
    'build dir'/app/viewer
    # Its object stays behind.
    sed -i /corners/d source/lib/CMakeLists.txt
    # shellcheck disable=SC2016 # for CMake
    advises missing-object 'target_sources(geometry PRIVATE "${CMAKE_SOURCE_DIR}/lib/corners.c")' \
        cmake --build 'build dir' --target viewer
    has report corners.c.o
done

# An object library is a target to link with, and C++ is a language to enable.
afresh
sources
write source/CMakeLists.txt 'cmake_minimum_required(VERSION 3.16)' 'project(p C)' \
    'add_library(parts OBJECT lib/box.c lib/corners.c)' 'add_executable(viewer app/main.c)' \
    'target_link_libraries(viewer PRIVATE m)'
cmake -S source -B build >log
advises missing-object 'target_link_libraries(viewer PRIVATE parts)' cmake --build build
cat advice >>source/CMakeLists.txt
cmake --build build >log
compile box.cc 'extern "C" int box() { return *new int(); }'
pack libbox.a box.o
sed -i "s|PRIVATE parts|PRIVATE $PWD/libbox.a|; /parts OBJECT/d" source/CMakeLists.txt
advises missing-library 'target_link_libraries(viewer PRIVATE stdc++)' cmake --build build
mv box.cc source
rm -r source/lib build
sed -i "s|PRIVATE $PWD/libbox.a|PRIVATE|; s|app/main.c|& box.cc|" source/CMakeLists.txt
cmake -S source -B build >log
advises missing-object 'enable_language(CXX)' cmake --build build
cat advice >>source/CMakeLists.txt
cmake --build build >log

afresh
sources
write source/meson.build "project('p', 'c')" "subdir('lib')" "subdir('app')"
write source/lib/meson.build "shapes_lib = static_library('shapes', 'box.c', 'corners.c')"
write source/app/meson.build "executable('viewer', 'main.c', link_with: shapes_lib)"
meson setup build source >log
advises missing-library \
    "executable('viewer', ..., dependencies: meson.get_compiler('c').find_library('m'))" ninja -C build
sed "s/\.\.\./'main.c'/" advice >source/app/meson.build
advises missing-library "executable('viewer', ..., link_with: shapes_lib)" ninja -C build

afresh
sources
write source/configure.ac 'AC_INIT([p], [1])' 'AM_INIT_AUTOMAKE([foreign no-dependencies])' AC_PROG_CC \
    'LT_INIT([disable-static])' 'AC_CONFIG_FILES([Makefile lib/Makefile app/Makefile])' AC_OUTPUT
write source/Makefile.am 'SUBDIRS = lib app'
write source/lib/Makefile.am 'lib_LTLIBRARIES = libshapes.la' 'libshapes_la_SOURCES = box.c' \
    'libshapes_la_LDFLAGS = -Wl,--no-undefined'
write source/app/Makefile.am 'bin_PROGRAMS = box-viewer' 'box_viewer_SOURCES = main.c' 'LDADD = -lm'
autoreconf -i source >log 2>&1
mkdir build
advises missing-object 'libshapes_la_SOURCES += corners.c' sh -c 'cd build && ../source/configure && make'
cat advice >>source/lib/Makefile.am
# shellcheck disable=SC2016 # for make
advises missing-library 'box_viewer_LDADD = $(LDADD) $(top_builddir)/lib/libshapes.la' make -C build
cat advice >>source/app/Makefile.am
make -C build >log 2>&1
build/app/box-viewer

# cargo is known by its manifest and by the names of rustc's objects.
afresh
: >Cargo.toml
compile main.rcgu.c 'double cbrt(double); int main(int count, char **words) { return cbrt(count); }'
finds missing-library cbrt gcc main.rcgu.o
equal "$(value build_fix)" 'println!("cargo:rustc-link-lib=m");'
mv main.rcgu.o main.o
finds missing-library cbrt gcc main.o
equal "$(value build_fix)" ''
