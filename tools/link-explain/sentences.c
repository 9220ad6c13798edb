#include "link-explain/sentences.h"

#include "base/limits.h"
#include "common/report.h"

// clang-format off
#define RIVALS \
    N_("{user} needs {symbol}. Both {file} and {other_file} seem to supply it, and nothing shows " \
       "which of them belongs with the inputs."), \
    N_("Add the one that is meant. They differ, so the other could give a wrong program even " \
       "if it links.")
#define DUPLICATES \
    N_("{user} needs {symbol}. {file} defines it, but also defines {other_symbol}, which the " \
       "link already has from {other_file}. With both, that code would be in the program twice."), \
    N_("Find the file that has {symbol} and goes with {other_file}, or link {file} in its place.")

const struct sentences link_sentences[] = {
    [OL_ORDER_ARCHIVE] = {
        N_("{user} needs {symbol}, and {file} defines it, but that archive comes earlier on the "
           "line. The linker had already searched it, and it does not go back."),
        N_("Put {detail} after {other_file}. If the two need each other, enclose both in "
           "--start-group and --end-group.")},
    [OL_ORDER_CYCLE] = {
        N_("{user} needs {symbol}, and {file} defines it, but the linker had already left that "
           "archive. The archives need each other, so no order of them works."),
        N_("Enclose {detail} and {other_file} in --start-group and --end-group, or name {detail} "
           "a second time.")},
    [OL_ORDER_AS_NEEDED] = {
        N_("{user} needs {symbol}, and {file} defines it, but that library comes earlier on the "
           "line. Nothing needed it yet at that point, so --as-needed dropped it."),
        N_("Put {detail} after {other_file}.")},

    [OL_LIBRARY_LEFT_OFF] = {
        N_("{user} needs {symbol}. The library {file} defines it, but is not on the line."),
        N_("Add {detail} after the files that use it.")},
    [OL_LIBRARY_CXX_RUNTIME] = {
        N_("{user} is C++ and needs {symbol} from the C++ library, {file}, which is not on the "
           "line."),
        N_("Link with the C++ driver (g++ or clang++), or add {detail} at the end.")},
    [OL_LIBRARY_INDIRECT] = {
        N_("{user} needs {symbol} from {file}. That library is only a dependency of "
           "{other_file}, and a link may use only the libraries on its own line."),
        N_("Add {detail} after the files that use it.")},
    [OL_LIBRARY_DEPENDENCY] = {
        N_("{user} needs {symbol} from its own dependency, {file}, which the linker did not "
           "find. It does not look for dependencies in the directories of -L."),
        N_("Add {detail}, or put {file} on the line.")},
    [OL_LIBRARY_NOT_FOUND] = {
        N_("No directory on the search path has a library for {detail}."),
        N_("Build it or install its development package, or add its directory with -L.")},
    [OL_LIBRARY_OFF_PATH] = {
        N_("No directory on the search path has a library for {detail}. There is {file}, but its "
           "directory is not searched."),
        N_("Add -L{other_file}.")},
    [OL_LIBRARY_ONLY_SHARED] = {
        N_("{detail} has to be a static library here, because of -static or -Bstatic, but there "
           "is only the shared {file}."),
        N_("Build or install the static library, or link this one dynamically, after -Bdynamic.")},
    [OL_LIBRARY_ONLY_VERSIONED] = {
        N_("No directory on the search path has a library for {detail}. There is {file}, but -l "
           "looks only for a name that ends in .so or .a."),
        N_("Install the development package, make a symbolic link that ends in .so, or name "
           "{file} on the line.")},
    [OL_LIBRARY_MISNAMED] = {
        N_("No directory on the search path has a library for {detail}. {file} is probably meant, "
           "but -lNAME finds only libNAME.so and libNAME.a."),
        N_("Correct the name after -l, or name {file} on the line.")},
    [OL_LIBRARY_OFF_PATH_TWICE] = {
        N_("No directory on the search path has a library for {detail}. There are {file} and "
           "{other_file}, which differ."),
        N_("Add the directory of the one that is meant with -L.")},
    [OL_LIBRARY_RIVALS] = {RIVALS},
    [OL_LIBRARY_DUPLICATES] = {DUPLICATES},
    [OL_LIBRARY_DEPENDENCY_LOST] = {
        N_("{user} needs {symbol}, probably from its own dependency {detail}, which the linker "
           "did not find. Nor is that library near the inputs."),
        N_("Install {detail}, or give its directory with -rpath-link.")},
    [OL_LIBRARY_NOT_BUILT] = {
        N_("{user} needs {symbol}. Line {number} of {file} looks like its definition. That source "
           "belongs to the library {other_file}, which is not on the line, and so has not been "
           "built yet."),
        N_("Link with {other_file}.")},
    [OL_LIBRARY_OF_TOOLCHAIN] = {
        N_("{user} needs {symbol}. That name belongs to {other_file}, a library of the "
           "compiler's, which is not in this link and was not found on its search path."),
        N_("Add {other_file} at the end, from the compiler that built {user}. Toolchains for "
           "small targets may have none: then avoid what needs {symbol}, or supply it yourself.")},
    [OL_LIBRARY_FOR_OPTION] = {
        N_("{user} was compiled with {detail} or the like, and so needs {symbol} from "
           "{other_file}, which is not in this link."),
        N_("Link through the compiler that built {user}, and give {detail} there too. Or "
           "recompile {user} without it.")},
    [OL_LIBRARY_OF_OTHER_COMPILER] = {
        N_("{user} was compiled with {detail}, and so needs {symbol} from {other_file}. The line "
           "has that option, but here it does not add that library."),
        N_("Link through the compiler that built {user}, with its default libraries: GCC and "
           "Clang each have their own runtime.")},
    [OL_LIBRARY_OR_OPTION] = {
        N_("{user} needs {symbol}. The compiler adds that name itself under {detail}, which may "
           "be on by default. It belongs to {other_file}, which is not in this link."),
        N_("Recompile {user} with {option}. To keep the feature, link with {other_file}, or "
           "define that name in your own runtime.")},
    [OL_LIBRARY_FREESTANDING] = {
        N_("{user} needs {symbol} from the C library, which is not in this link. Compilers call "
           "it for copies, initialisers and loops, even under -ffreestanding."),
        N_("Link with the C library (-lc). A program without one has to supply memcpy, memmove, "
           "memset and memcmp itself.")},

    [OL_OBJECT_LEFT_OFF] = {
        N_("{user} needs {symbol}. {file} defines it, but is not on the line."),
        N_("Add {file} to the line.")},
    [OL_OBJECT_NEWER_THAN_MEMBER] = {
        N_("{user} needs {symbol}. {file} defines it, but the member of that name in "
           "{other_file} does not, so the archive is probably out of date."),
        N_("Rebuild {other_file} from the current {file}.")},
    [OL_OBJECT_SOURCE_LEFT_OFF] = {
        N_("{user} needs {symbol}. Line {number} of {file} looks like its definition, and "
           "nothing on the line was compiled from that file."),
        N_("Compile {file} and add it to the line.")},
    [OL_OBJECT_NOT_FOUND] = {
        N_("{file} is named in the link, but does not exist."),
        N_("Build it first, or correct its path.")},
    [OL_OBJECT_NOT_INSTALLED] = {
        N_("The compiler adds the start-up file {file}, but has none for this target."),
        N_("Install the C library's development files for the target, such as gcc-multilib for "
           "-m32, or check --sysroot.")},
    [OL_OBJECT_START_FILES] = {
        N_("{user} needs {symbol}. The compiler's start-up files define it, and they are not in "
           "this link."),
        N_("Link through the compiler without -nostartfiles or -nostdlib, or define {symbol} in "
           "your own start-up code.")},
    [OL_OBJECT_RIVALS] = {RIVALS},
    [OL_OBJECT_DUPLICATES] = {DUPLICATES},
    [OL_OBJECT_SCRIPT_LEFT_OFF] = {
        N_("{user} needs {symbol}. The linker script {file} defines it, but is not on the line."),
        N_("If that is the script for this program, add -T {file}.")},

    [OL_SHADOWED_BY_DIRECTORY] = {
        N_("{user} needs {symbol}. {detail} finds {other_file}, which lacks it. {file} has it, "
           "but its directory is searched later."),
        N_("Put the -L of the right directory first, name {file} on the line, or remove the other "
           "copy.")},
    [OL_SHADOWED_BY_KIND] = {
        N_("{user} needs {symbol}. {detail} finds {other_file}, which lacks it. {file} beside it "
           "has it, but the linker takes a shared library before a static one, except under "
           "-static or -Bstatic."),
        N_("Rebuild or remove {other_file}, or name {file} on the line.")},

    [OL_UNDEFINED_FUNCTION] = {
        N_("{user} calls {symbol}. No definition was found on the line, {searched} or on the "
           "search path."),
        N_("If it is a library's, add that library; its manual or pkg-config names it. If it is "
           "yours, check that its source is in the build, that no #if leaves it out, and that it "
           "is not plain inline, of which C makes no copy.")},
    [OL_UNDEFINED_VARIABLE] = {
        N_("{user} uses {symbol}. No definition was found on the line, {searched} or on the "
           "search path. An extern declaration makes no room for a variable."),
        N_("If it is a library's or a linker script's, add that. If it is yours, define it "
           "without extern in one source file.")},
    [OL_UNDEFINED_NAME] = {
        N_("{user} needs {symbol}. No definition was found on the line, {searched} or on the "
           "search path."),
        N_("If it is a library's or a linker script's, add that. If it is yours, define it in one "
           "source file: neither an extern declaration nor a plain inline function in C is a "
           "definition.")},
    [OL_UNDEFINED_AMONG_FILES] = {
        N_("{user} needs {symbol}, and none of these files defines it."),
        N_("Add the file that does. To count the libraries that a compiler adds, such as the C "
           "library, give the whole link command after --.")},
    [OL_UNDEFINED_SEARCH_STOPPED] = {
        N_("{user} needs {symbol}, and nothing on the line defines it. {stop}"),
        N_("Look for it in the rest of the project, with ol-nm -A or under a similar name, and add "
           "the file that has it. If none has, it needs a definition.")},
    [OL_UNDEFINED_MAIN] = {
        N_("The start-up code in {user} calls {symbol}, and nothing on the line defines it."),
        N_("Add the file that has main. To make a library instead, use -shared; to compile only, "
           "use -c.")},
    [OL_UNDEFINED_INLINE] = {
        N_("{user} needs a copy of {symbol}, but line {number} of {file} defines it as inline. C "
           "makes no copy of a plain inline function, and C++ makes one only in a file that "
           "sees the body and uses it."),
        N_("In C, make it static inline, or declare it extern inline in one source file. In C++, "
           "move the body into the header, or take inline away.")},
    [OL_UNDEFINED_CXX_FUNCTION] = {
        N_("{user} needs {symbol}, which is declared. No definition was found on the line, "
           "{searched} or on the search path."),
        N_("If it is a library's, add that library, in the release whose headers were used. If it "
           "is yours, check that it has a body and that its source is in the build. An inline "
           "body belongs in the header, and even a pure virtual destructor needs one.")},
    [OL_UNDEFINED_STATIC_MEMBER] = {
        N_("{user} needs {symbol}, which nothing defines. It is probably a static data member: a "
           "declaration in the class, even a const or constexpr one before C++17, makes no room "
           "for it."),
        N_("Define the static member outside the class in one source file, or make it inline "
           "(C++17). A namespace's variable needs one definition without extern.")},
    [OL_UNDEFINED_TEMPLATE] = {
        N_("{user} needs {symbol}, and nothing defines that instance of the template. A compiler "
           "can make an instance only where it sees the template's body."),
        N_("Move the template's definition into the header, or instantiate it explicitly in the "
           "source file that has it.")},
    [OL_UNDEFINED_INSTANCE] = {
        N_("{user} needs {symbol}. {file} has the template's body, but made only other instances "
           "of it, such as {other_symbol}."),
        N_("Move the template's definition into the header, or instantiate it explicitly for "
           "these arguments in the source of {file}.")},
    [OL_UNDEFINED_REAL] = {
        N_("{user} needs {symbol}, a name that exists only while the linker wraps the function."),
        N_("Add {detail}.")},
    [OL_UNDEFINED_WRAPPER] = {
        N_("{detail} sends the references of {user} to {symbol}, which nothing defines."),
        N_("Add the file that defines the wrapper, or take {detail} away.")},
    [OL_UNDEFINED_IN_SCRIPT] = {
        N_("The version script lists {symbol}, which nothing in the link defines."),
        N_("Take it out of the script or add its definition, or allow such names with {detail}.")},
    [OL_UNDEFINED_COMPILED_OUT] = {
        N_("{user} needs {symbol}. Line {number} of {file} looks like its definition, and that "
           "file seems to be in the link, but its object lacks the name."),
        N_("Check that no #if or macro leaves the definition out or renames it, and that the "
           "object is not older than its source.")},
    [OL_UNDEFINED_BY_SCRIPT] = {
        N_("{user} needs {symbol}. By its name it marks a place in memory, which is for the "
           "linker script to define, and {file} does not."),
        N_("Define it in {file}, as the script that goes with {user} does. Or use the name that "
           "{file} has for that place.")},
    [OL_UNDEFINED_BY_SCRIPT_LIKE] = {
        N_("{user} needs {symbol}. By its name it marks a place in memory, which is for the "
           "linker script to define, and {file} does not."),
        N_("Define it in {file}, as the script that goes with {user} does. The usual form is: "
           "{option}")},
    [OL_UNDEFINED_WITHOUT_SCRIPT] = {
        N_("{user} needs {symbol}. By its name it marks a place in memory, which is for a linker "
           "script to define, and the line names none."),
        N_("Pass the script that goes with {user}, with -T.")},
    [OL_UNDEFINED_HEADER] = {
        N_("{user} needs {symbol}, the address of the ELF header. The linker defines it only if "
           "that header is loaded, and in this link it is not."),
        N_("Take away any -N, -n or -Ttext. In a script, start the first section after "
           "SIZEOF_HEADERS.")},
    [OL_UNDEFINED_SECTION_BOUND] = {
        N_("{user} needs {symbol}. The linker defines that for an output section called {detail}, "
           "and this link has none."),
        N_("Put something in that section, and keep it there with KEEP or the retain attribute. "
           "If it may be empty, declare the name weak.")},
    [OL_UNDEFINED_EMBEDDED_FILE] = {
        N_("{user} needs {symbol}, a name that objcopy or ld -b binary gives to an embedded file. "
           "They make it from the file's path as they are given it."),
        N_("Add the embedded object to the line, and check its names with ol-nm: every directory "
           "is part of them.")},
    [OL_UNDEFINED_SYSTEM_CALL] = {
        N_("{user} needs {symbol}, one of the system calls that an embedded C library leaves to "
           "the board."),
        N_("Add the board's file of system calls. For stubs that do nothing, link through the "
           "compiler with --specs=nosys.specs.")},
    [OL_UNDEFINED_META_OBJECT] = {
        N_("{user} needs {symbol}, which Qt's moc generates for a class with Q_OBJECT. Its output "
           "for that class is not in the link."),
        N_("List the class's header in the build and have moc run on it, as CMake does with "
           "AUTOMOC.")},
    [OL_UNDEFINED_RUST] = {
        N_("{user} needs {symbol}, a name that the Rust compiler makes. The crate that has it is "
           "not on the line, or was compiled apart from {user}, which gives its names other "
           "hashes."),
        N_("Rebuild all the crates together with one rustc, as after cargo clean. To link Rust "
           "into another language's program, build it as a staticlib or cdylib.")},
    [OL_UNDEFINED_RESERVED] = {
        N_("{user} needs {symbol}. No definition was found on the line, {searched} or on the "
           "search path. Such names are reserved for compilers, their libraries and linker "
           "scripts."),
        N_("Check that {user} was built by the same toolchain, for the same C library and script, "
           "as this link uses.")},
    [OL_UNDEFINED_FOR_LIBRARY] = {
        N_("The library {user} needs {symbol}. No definition was found on the line, {searched} or "
           "on the search path."),
        N_("Add the library that it depends on, which its manual or pkg-config --static names, in "
           "the release that it was built against. If it leaves {symbol} to the program, define "
           "it there.")},
    [OL_UNDEFINED_WIDE_MAIN] = {
        N_("{file} has {other_symbol}, but this start-up code calls main or {symbol}."),
        N_("Link with -municode.")},

    [OL_MISSPELLED] = {
        N_("{user} needs {symbol}, which nothing defines. {file} defines {other_symbol}, which "
           "is probably what was meant."),
        N_("Spell the name the same way in the declaration, the uses and the definition.")},
    [OL_MISSPELLED_FORTRAN] = {
        N_("{user} needs {symbol}, which nothing defines. {file} defines {other_symbol}, which "
           "differs by the last underscore, as a Fortran name does from a C name."),
        N_("Spell the name the same way on both sides. In Fortran, declare it with bind(C).")},
    [OL_MISSPELLED_OVERRIDE] = {
        N_("The weak default of {symbol} in {user} is used. {file} defines {other_symbol}, which "
           "nothing calls, and which was probably meant to override it."),
        N_("Rename {other_symbol} to {symbol}.")},

    [OL_EXTERN_C_CALLER] = {
        N_("{user} is C++ and needs {symbol} under the mangled name {raw}, but {file} defines it "
           "under its C name, {other_raw}."),
        N_("Declare it extern \"C\" in the header, or include the header inside an extern \"C\" "
           "block, and recompile {user}.")},
    [OL_EXTERN_C_DEFINITION] = {
        N_("{user} needs {symbol} under its C name, but {file} is C++ and defines {other_symbol} "
           "under the mangled name {other_raw}."),
        N_("Declare it extern \"C\" before its definition, and recompile {file}. If the source "
           "is C, compile it as C.")},
    [OL_EXTERN_C_OVERRIDE] = {
        N_("The weak default of {symbol} in {user} is used. {file} defines {other_symbol}, but "
           "under the mangled name {other_raw}, so it overrides nothing and no other file calls "
           "it."),
        N_("Declare the override extern \"C\", and recompile {file}.")},

    [OL_SIGNATURE_PARAMETERS] = {
        N_("{user} needs {symbol}, but {file} defines {other_symbol}. To C++ these are different "
           "functions, even if only a type or a const differs."),
        N_("Make the declaration and the definition agree, and recompile both files. If both "
           "overloads are meant, define the missing one.")},
    [OL_SIGNATURE_SCOPE] = {
        N_("{user} needs {symbol}, but {file} defines {other_symbol}, in another namespace or "
           "class."),
        N_("Give the definition the same namespace or class as the declaration, and recompile "
           "both files.")},
    [OL_SIGNATURE_DLLIMPORT] = {
        N_("{user} declares {other_symbol} with dllimport and so needs {symbol} from a DLL, but "
           "{file} has an ordinary definition."),
        N_("Recompile {user} without dllimport; most libraries have a macro like NAME_STATIC for "
           "that. Or link with the DLL's import library.")},
    [OL_SIGNATURE_RELEASE] = {
        N_("{user} needs {symbol}, but {file} has {other_symbol} instead."),
        N_("Rebuild {user} against the headers of this {file}, or install the release that it was "
           "built against. If both are yours, make the declaration and the definition agree.")},

    [OL_ABI_CALLER_IS_NEW] = {
        N_("{user} needs {symbol} with libstdc++'s C++11 ABI for strings and lists, but {file} "
           "was built with the old ABI and defines {other_symbol}."),
        N_("Rebuild {file} with -D_GLIBCXX_USE_CXX11_ABI=1, or compile {user} with "
           "-D_GLIBCXX_USE_CXX11_ABI=0.")},
    [OL_ABI_CALLER_IS_OLD] = {
        N_("{user} needs {symbol} with libstdc++'s old ABI for strings and lists, but {file} was "
           "built with the C++11 ABI and defines {other_symbol}."),
        N_("Compile {user} without -D_GLIBCXX_USE_CXX11_ABI=0, or rebuild {file} with it.")},
    [OL_ABI_OTHER_LIBRARY] = {
        N_("{user} needs {symbol}, but {file} defines {other_symbol}. One was compiled for "
           "libc++ and the other for libstdc++."),
        N_("Compile both with the same -stdlib.")},

    [OL_VTABLE_KEY_FUNCTION] = {
        N_("{user} needs the {symbol}. A compiler puts it beside the key function of {detail}, "
           "its first virtual function that is neither inline nor pure, and nothing on the line "
           "defines that function."),
        N_("Give every virtual function of {detail} a body, the destructor too, or make it pure "
           "with = 0. If they all have one, add the file that holds them.")},
    [OL_VTABLE_NO_RTTI] = {
        N_("{user} needs the {symbol}. {file} has the vtable of {detail} without it, so that "
           "file was compiled with -fno-rtti."),
        N_("Compile {user} with -fno-rtti too, or rebuild {file} without it.")},

    [OL_LOCAL_STATIC] = {
        N_("{user} needs {symbol}. {file} defines it, but as a local symbol: static keeps a name "
           "inside its own file."),
        N_("Take static away from the definition. If it is meant to be private, use it only in "
           "that file.")},
    [OL_LOCAL_CXX] = {
        N_("{user} needs {symbol}. {file} defines it, but as a local symbol: static, an "
           "anonymous namespace, or const on a variable keeps a name inside its own file."),
        N_("Take static or the anonymous namespace away. For a const variable, declare it extern "
           "before its definition.")},
    [OL_LOCAL_LABEL] = {
        N_("{user} needs {symbol}. {file} defines it, but as a local symbol: like a static name "
           "in C, a label stays inside its own file."),
        N_("Declare it with .globl (or .global) in the assembly source.")},
    [OL_LOCAL_IN_SOURCE] = {
        N_("{user} needs {symbol}. Line {number} of {file} looks like its definition, but static, "
           "or const on a C++ variable, keeps a name inside its own file."),
        N_("Take static away. For a const variable, declare it extern before its definition.")},

    [OL_HIDDEN_IN_LIBRARY] = {
        N_("{user} needs {symbol}. {file} contains it but does not export it: it has hidden "
           "visibility, or a version script makes it local."),
        N_("If it is public, give it visibility(\"default\"), which -fvisibility=hidden makes "
           "necessary, or list it under global in the version script. Check too that it is not "
           "static.")},
    [OL_HIDDEN_FROM_LIBRARY] = {
        N_("The shared library {user} needs {symbol}. {file} defines it, but with hidden "
           "visibility or as local in a version script, so it is not exported."),
        N_("Give the definition visibility(\"default\"), or compile {file} without "
           "-fvisibility=hidden.")},
    [OL_HIDDEN_REFERENCE] = {
        N_("{user} declares {symbol} with hidden visibility, so only the output itself may "
           "define it. The definition is in the shared library {file}."),
        N_("Declare it with default visibility, outside any #pragma GCC visibility push(hidden).")},
    [OL_HIDDEN_PROBABLY] = {
        N_("{user} needs {symbol}. Its definition is in {other_file}, which seems to be part of "
           "{file}, but that library does not export it."),
        N_("Export it with visibility(\"default\"), under global in the version script, or with "
           "dllexport. If the definition is new, rebuild {file}.")},
    [OL_HIDDEN_RUNTIME] = {
        N_("The shared library {user} needs {symbol}. {file} defines it, but hidden, since each "
           "library is to have its own copy."),
        N_("Link {user} again, with {detail}.")},

    [OL_VERSION_RETIRED] = {
        N_("{user} needs {symbol}. {file} keeps it only under the old version {detail}, for "
           "programs that are already linked. A new link can use only a default version, written "
           "with @@."),
        N_("Use what replaced it, or recompile against the library's current headers. To keep "
           "the old one, ask for {other_raw} with .symver.")},
    [OL_VERSION_ABSENT] = {
        N_("{user} needs {symbol} at version {detail}, but {file} has only {other_raw}."),
        N_("Link with the release of the library that {user} was built against, or rebuild "
           "{user} against this one.")},
    [OL_VERSION_UNDECLARED] = {
        N_("An object gives a symbol a version that no version script declares. The linker says: "
           "{detail}"),
        N_("Declare that version in a script, and pass the script with --version-script.")},
    [OL_VERSION_HEADERS] = {
        N_("{user} needs {symbol}, a name that comes from the headers of {detail}. The C library "
           "of this link, {file}, does not have it."),
        N_("Rebuild {user} against this C library, or get a build of it for this system. Or link "
           "where there is {detail}.")},
    [OL_VERSION_RUNTIME] = {
        N_("{user} needs {symbol}. That name belongs to {other_file}, but the copy in this link, "
           "{file}, lacks it. {user} was probably compiled by another compiler, a newer one, or "
           "for another processor."),
        N_("Compile and link with the same compiler and target flags.")},

    [OL_INDEX_ABSENT] = {
        N_("{file} has no symbol index, and this linker finds members only through the index."),
        N_("Run ranlib on {file}, and create it with ar rcs from now on.")},
    [OL_INDEX_STALE] = {
        N_("{user} needs {symbol}. {file} defines it, but the archive's symbol index does not "
           "say so, and this linker finds members only through the index."),
        N_("Run ranlib on {other_file}. For LTO objects, use gcc-ar and gcc-ranlib, or llvm-ar.")},
    [OL_INDEX_STRIPPED] = {
        N_("{file} has code but no symbols, as after a plain strip, so the linker can find "
           "nothing in it and ranlib cannot help."),
        N_("Rebuild {other_file}. To make it smaller, use strip --strip-debug or strip "
           "--strip-unneeded.")},
    [OL_INDEX_NESTED] = {
        N_("{other_file} has another archive as a member, and a linker does not look inside that "
           "for {file}."),
        N_("Put the inner archive on the line, or unpack it with ar x and add its objects to "
           "{other_file}.")},

    [OL_LTO_GCC] = {
        N_("{file} holds only GCC's LTO bytecode and no machine code, and this link does not "
           "load GCC's plugin to compile it."),
        N_("Link with gcc -flto and GNU ld, gold or mold, or rebuild {other_file} with "
           "-ffat-lto-objects or without -flto.")},
    [OL_LTO_LLVM] = {
        N_("{file} is LLVM bitcode, from clang -flto, and this link has no LTO support to "
           "compile it."),
        N_("Link with clang -flto or with lld, or rebuild {other_file} without -flto.")},
    [OL_LTO_VERSION] = {
        N_("An input holds LTO bytecode from another version of the compiler. The link says: "
           "{detail}"),
        N_("Rebuild it with this compiler, or without -flto.")},

    [OL_MACHINE_MIXED] = {
        N_("{file} is for {machine}, but {other_file} is for {other_machine}."),
        N_("Build all inputs for one architecture, with the same compiler and flags such as "
           "-m32.")},
    [OL_MACHINE_PASSED_OVER] = {
        N_("{detail} would find {file}, but that is for {machine} and the link is for "
           "{other_machine}, so the linker skips it."),
        N_("Build or install the library for {other_machine}, or point -L at that copy.")},
    [OL_MACHINE_FOREIGN] = {
        N_("{file} is a {detail} file, for another system than this link."),
        N_("Rebuild {other_file} for this target.")},
    [OL_MACHINE_REFUSED] = {
        N_("An input was built for another architecture or ABI than the link. The linker says: "
           "{detail}"),
        N_("Compile and link everything with the same target flags, such as -m32, -mcpu, -mabi "
           "and -mfloat-abi.")},

    [OL_TLS_DEFINITION] = {
        N_("{file} defines {symbol} as a thread-local variable (TLS), but {user} treats it as an "
           "ordinary one."),
        N_("Declare it __thread, _Thread_local or thread_local in the source of {user} too, best "
           "through one shared header.")},
    [OL_TLS_REFERENCE] = {
        N_("{user} treats {symbol} as a thread-local variable (TLS), but {file} defines an "
           "ordinary one."),
        N_("Use __thread, _Thread_local or thread_local in both files or in neither, best "
           "through one shared header.")},
    [OL_TLS_ERRNO] = {
        N_("{user} declares {symbol} as an ordinary variable, but in {file} it is thread-local "
           "(TLS)."),
        N_("Remove the declaration, and include <errno.h>.")},

    [OL_DUPLICATE_FUNCTION] = {
        N_("Both {other_file} and {file} define the function {symbol}."),
        N_("Keep one definition. If it is in a header, make it inline (static inline in C) or "
           "move it to one source file. If they are different functions, make them static or "
           "rename one.")},
    [OL_DUPLICATE_VARIABLE] = {
        N_("Both {other_file} and {file} define the variable {symbol}. In a header, a variable "
           "without extern is a definition in every file that includes it."),
        N_("Declare it extern in the header and define it in one source file, or make it static "
           "or (in C++17) inline. Old C code relied on -fcommon, which was the default before "
           "GCC 10.")},
    [OL_DUPLICATE_IN_HEADER] = {
        N_("Both {other_file} and {file} define {symbol}, and both compiled it from {detail}."),
        N_("If that is a header, make the function inline (static inline in C), or move its body "
           "to one source file. A source file should be compiled once and never included.")},
    [OL_DUPLICATE_MEMBER] = {
        N_("Both {other_file} and {file} define {symbol}. The member was pulled in for "
           "{other_symbol}, and a member always comes in whole."),
        N_("Rename or remove one definition, move the library's into a member of its own, or "
           "make it weak. If it comes from a header, make a function inline and a variable "
           "extern.")},
    [OL_DUPLICATE_FILE] = {
        N_("{file} is in the link twice, so {symbol} is defined twice."),
        N_("Name it only once.")},
    [OL_DUPLICATE_MAIN] = {
        N_("Both {other_file} and {file} define {symbol}, so they belong to different programs."),
        N_("Take one of them off the line.")},
    [OL_DUPLICATE_START] = {
        N_("{file} defines {symbol}, and so does {other_file}, a start-up file that the compiler "
           "adds."),
        N_("To use your own start-up code, link with -nostartfiles. Otherwise rename {symbol}; a "
           "C program starts in main.")},
    [OL_DUPLICATE_VARIABLE_IN_HEADER] = {
        N_("Both {other_file} and {file} define the variable {symbol}, and both compiled it from "
           "{detail}."),
        N_("Declare it extern there and define it in one source file, or make it static or (in "
           "C++17) inline. Old C code relied on -fcommon, which was the default before GCC 10.")},

    [OL_WEAK_SHADOWS] = {
        N_("The weak default of {symbol} in {user} is used, although {file} has a strong "
           "definition. A name that is already defined, if only weakly, pulls no member out of "
           "an archive."),
        N_("Enclose {other_file} in --whole-archive and --no-whole-archive, or put the object "
           "itself on the line.")},

    [OL_UNPULLED_CONSTRUCTOR] = {
        N_("{file} has a constructor, which will never run. The member defines no name that "
           "another file could need, so nothing can pull it out of the archive."),
        N_("Enclose {other_file} in --whole-archive and --no-whole-archive, or put the object "
           "itself on the line.")},
    [OL_UNPULLED_SECTION] = {
        N_("{file} has entries for the section {detail}, which the program walks through. The "
           "member defines no name that another file could need, so nothing can pull it out of "
           "the archive."),
        N_("Enclose {other_file} in --whole-archive and --no-whole-archive, or put the object "
           "itself on the line.")},
    [OL_UNPULLED_WEAK_REFERENCE] = {
        N_("{symbol} stays null, although {file} defines it. A weak reference pulls no member "
           "out of an archive, and the member defines nothing else that could."),
        N_("Ask for the name with -u, enclose {other_file} in --whole-archive and "
           "--no-whole-archive, or put the object itself on the line.")},
    [OL_UNPULLED_VECTORS] = {
        N_("{file} has the section {detail}, which the script keeps, but nothing pulls that "
           "member out of the archive. The program has no vector table."),
        N_("Enclose {other_file} in --whole-archive and --no-whole-archive, or put the object "
           "itself on the line.")},

    [OL_PIC_SHARED] = {
        N_("{user} is not position-independent enough for a shared library: it reaches {symbol} "
           "with {detail}, which needs an address or distance that is fixed at link time."),
        N_("Recompile {file} with -fPIC; -fPIE is not enough. The flag has to be given when "
           "compiling, not only when linking.")},
    [OL_PIC_EXECUTABLE] = {
        N_("{user} is not position-independent, but the program is (PIE): it reaches {symbol} "
           "with {detail}, which needs an address that is fixed at link time."),
        N_("Recompile {file} with -fPIE or -fPIC, or link with -no-pie.")},
    [OL_PIC_ASSEMBLY_SHARED] = {
        N_("{user} reaches {symbol} with {detail}, which a shared library cannot use. The file "
           "appears to be written in assembly, so -fPIC does not change it."),
        N_("Rewrite the instruction to go through the GOT or PLT, or address the symbol relative "
           "to the program counter and make it .hidden.")},
    [OL_PIC_ASSEMBLY_EXECUTABLE] = {
        N_("{user} reaches {symbol} with {detail}, which a position-independent program (PIE) "
           "cannot use. The file appears to be written in assembly, so -fPIE and -fPIC do not "
           "change it."),
        N_("Address the symbol relative to the program counter (on x86-64, through rip), or link "
           "with -no-pie.")},
    [OL_PIC_DATA] = {
        N_("{user} has the address of {symbol} in the read-only section {other_symbol} "
           "({detail}). In position-independent output the loader has to fill that in, and it "
           "cannot write there."),
        N_("Put the table in a writable section: .data.rel.ro is made read-only after loading. Or "
           "store distances instead of addresses. A program can also be linked with -no-pie.")},
    [OL_PIC_INSTALLED] = {
        N_("{user} reaches {symbol} with {detail}, which position-independent output cannot use. "
           "That file is installed with the system or the toolchain, for programs at a fixed "
           "address."),
        N_("Link with the shared form of {file}, or with one that ends in _pic.a, and without "
           "-static. A program can also be linked with -no-pie.")},
    [OL_PIC_STATIC] = {
        N_("The line has both -shared and -static, so the library gets the toolchain's {user}, "
           "which is only for programs at a fixed address."),
        N_("Take -static away. -static-libgcc and -static-libstdc++ link just the compiler's own "
           "libraries statically.")},
    [OL_PIC_PROTECTED] = {
        N_("{user} reaches {symbol} directly, with {detail}, so the program would need its own "
           "copy or address for it. In {other_file} it is protected, which forbids that."),
        N_("Recompile {file} with -fPIC, so that it goes through the GOT. Or give {symbol} "
           "default visibility.")},
    [OL_PIC_NO_COPY] = {
        N_("{user} reaches {symbol} of {other_file} directly, with {detail}, so the program would "
           "need its own copy of it. This link makes none, as under -z nocopyreloc."),
        N_("Recompile {file} with -fPIC, so that it goes through the GOT, or allow copy "
           "relocations.")},

    [OL_OVERFLOW_PUSHED] = {
        N_("{user} reaches {symbol} of {file} with {detail}, whose reach is {limit}, but the "
           "distance is {distance}. The largest thing in between is {other_symbol} in "
           "{other_file}, with {size}."),
        N_("{advice} Or make {other_symbol} in {other_file} smaller, or move it out of the way.")},
    [OL_OVERFLOW_PLACED] = {
        N_("{user} reaches {symbol} with {detail}, whose field holds {range}, but the value is "
           "{value}. The link puts the symbol at {address}."),
        "{advice}"},
    [OL_OVERFLOW_REPORTED] = {
        N_("{user} cannot reach {symbol}. The linker says: {detail}"),
        N_("Use a larger code model (-mcmodel) or an instruction with a longer reach, or place "
           "the two ends closer together.")},
    [OL_OVERFLOW_REGION] = {
        N_("The linker script's memory region {detail} is too small by {distance}."),
        N_("Put less in it, as with -Os, or -ffunction-sections, -fdata-sections and "
           "--gc-sections. Or correct its LENGTH. --cost shows what takes the room.")},
    [OL_OVERFLOW_REGION_FILLED] = {
        N_("The linker script's memory region {detail} is too small by {distance}. Of what goes "
           "there, {other_symbol} in {other_file} takes {size}."),
        N_("Make {other_symbol} smaller or move it to another region, or correct the region's "
           "LENGTH. --cost shows what else takes room.")},
    [OL_OVERFLOW_REGION_LEFT] = {
        N_("The section {other_symbol} does not lie within the linker script's memory region "
           "{detail}."),
        N_("Check any address that it is given, and the region's ORIGIN and LENGTH. --cost shows "
           "what takes the room.")},

    [OL_MISALIGNED] = {
        N_("{user} reaches {symbol} with {detail}, which can encode only multiples of {number}, "
           "but {file} puts it at {address}."),
        N_("Align it to {number} bytes where it is defined, with .balign or the aligned "
           "attribute, or declare it with the alignment that it really has.")},
    [OL_MISALIGNED_REPORTED] = {
        N_("{user} reaches {symbol} in {other_file} with an instruction that needs it better "
           "aligned. The linker says: {detail}"),
        N_("Align the symbol where it is defined, with .balign or the aligned attribute.")},

    [OL_SIZE_MISMATCH] = {
        N_("The files disagree on what {symbol} is, so some of their code uses it wrongly. The "
           "linker says: {detail}"),
        N_("Declare it once, extern, in a header that every user includes, and define it in one "
           "file. If two things share the name by chance, rename one or make it static.")},
    [OL_SIZE_DIFFERS] = {
        N_("{user} takes {symbol} for a variable of {other_size}, but {file} defines it with "
           "{size}."),
        N_("Declare it in one header that both include, and build both with the same macros and "
           "flags. If two things share the name by chance, rename one or make it static.")},
    [OL_SIZE_VARIABLE_CALLED] = {
        N_("{user} calls {symbol} as a function, but {file} defines it as a variable, so the "
           "program would jump into data."),
        N_("Declare it once, extern, in a header that every user includes, and define it in one "
           "file. If two things share the name by chance, rename one or make it static.")},
    [OL_SIZE_FUNCTION_READ] = {
        N_("{user} declares {symbol} as a variable, but {file} defines it as a function, so the "
           "program would read or write code."),
        N_("Declare it once, extern, in a header that every user includes, and define it in one "
           "file. If two things share the name by chance, rename one or make it static.")},
    [OL_MISSING_ENTRY] = {
        N_("The program is to start at {symbol}, which nothing defines as a global symbol. It "
           "would start at whatever code comes first, or at none."),
        N_("Define {symbol}, or name the function that starts the program with -e or a script's "
           "ENTRY. For main, link through the compiler, without -nostdlib or -nostartfiles.")},
    [OL_MISSING_ENTRY_LOCAL] = {
        N_("The program is to start at {symbol}, which nothing defines as a global symbol. {file} "
           "has it, but as a local one."),
        N_("Declare it with .globl in assembly, or take static away in C.")},
    [OL_MISSING_ENTRY_MANGLED] = {
        N_("The program is to start at {symbol}, which nothing defines as a global symbol. {file} "
           "is C++, and has it under the mangled name {other_raw}."),
        N_("Declare it extern \"C\".")},
    [OL_MISSING_ENTRY_MISSPELLED] = {
        N_("The program is to start at {symbol}, which nothing defines as a global symbol. {file} "
           "defines {other_symbol}, which is probably what was meant."),
        N_("Spell the name the same way there and in -e or the script's ENTRY.")},

    [OL_UNEXPLAINED] = {
        "{detail}",
        N_("None of the known causes fits, so go by the linker's own message. --trace shows "
           "which files it took.")},
    [OL_UNEXPLAINED_OUTPUT] = {
        N_("The link cannot write {file}: {error}."),
        N_("Create the directory, or name another place.")},
    [OL_UNEXPLAINED_OVERWRITE] = {
        N_("{file} is both an input and the output, which the link either refuses or overwrites."),
        N_("Name another output with -o.")},
    [OL_UNEXPLAINED_MARK] = {
        N_("The response file {file} starts with a byte-order mark, which GCC and the GNU "
           "linkers take as part of its first word."),
        N_("Save it as UTF-8 without the mark.")},

    [OL_BAD_FILE] = {
        N_("{file}: {problem}."),
        N_("Remove it, and build or fetch it again: a build that is interrupted leaves such "
           "files. If it comes out the same, check the command that makes it.")},
    [OL_BAD_FILE_EMPTY] = {
        N_("{file} is empty, so whatever it should define is missing. A build that is interrupted "
           "or runs out of disk leaves such files."),
        N_("Remove it, and build or fetch it again.")},
    [OL_BAD_FILE_LINK] = {
        N_("{file} is a text file that holds only the name {other_file}. It was a symbolic link, "
           "until a zip file, a checkout or a file system lost that."),
        N_("Replace it with a symbolic link to {other_file}.")},
    [OL_BAD_FILE_PLACEHOLDER] = {
        N_("{file} is only Git LFS's placeholder for the real file."),
        N_("Run git lfs pull.")},
    [OL_BAD_FILE_TEXT] = {
        N_("{file} is text, and neither an object, a library nor a linker script."),
        N_("If it is a source, compile it first; a libtool file needs libtool. If it should be a "
           "library, build or fetch it again.")},
    [OL_BAD_FILE_THIN] = {
        N_("{other_file} is a thin archive, which holds only the paths of its members, and {file} "
           "is not there."),
        N_("Build it again. To install or copy it, make it with ar rcs, without T.")},
    [OL_BAD_FILE_PROGRAM] = {
        N_("{file} is a program that is already linked, and cannot be linked again."),
        N_("If it should be an object, compile it with -c. If it should be a library, link it "
           "with -shared.")},

    [OL_BAD_SCRIPT] = {
        N_("The linker cannot follow the script {file}. It says: {detail}"),
        N_("Correct the script at that place.")},
    [OL_BAD_SCRIPT_SYNTAX] = {
        N_("The script {file} has a syntax error. The linker says: {detail}"),
        N_("Look at that line and the one before it. An assignment needs a semicolon, and a "
           "section's name a space before its colon. A script with #include or #define has to go "
           "through cpp first.")},
    [OL_BAD_SCRIPT_MARK] = {
        N_("The script {file} starts with a byte-order mark, which the linker does not skip."),
        N_("Save it as UTF-8 without the mark.")},
    [OL_BAD_SCRIPT_ASSERTION] = {
        N_("An ASSERT in the script {file} fails. The linker says: {detail}"),
        N_("Meet its condition. If that is about room, --cost shows what takes it.")},
    [OL_BAD_SCRIPT_BACKWARDS] = {
        N_("The script {file} sets the location counter to a place that it has already passed. "
           "The linker says: {detail}"),
        N_("Make what comes before that place smaller, or move the place. Inside an output "
           "section, a plain number counts from the section's start.")},
    [OL_BAD_SCRIPT_ABSENT] = {
        N_("The script {file} is named in the link, but does not exist."),
        N_("Correct its path, which counts from the directory that the link runs in, or generate "
           "it first.")},
    [OL_BAD_SCRIPT_OFF_PATH] = {
        N_("The script {file} is not in the directory that the link runs in, nor on its search "
           "path. There is one in {other_file}."),
        N_("Put -L{other_file} before the -T, or give the script's whole path.")},
    [OL_BAD_SCRIPT_DIALECT] = {
        N_("The script {file} uses a part of GNU ld's language that this linker lacks. It says: "
           "{detail}"),
        N_("Link with GNU ld or a newer lld, or do without that part.")},

    [OL_BAD_OPTION] = {
        N_("An option is refused: {detail}"),
        N_("Correct it or take it away. If it is for another compiler or linker, or a newer one, "
           "use that.")},
    [OL_BAD_OPTION_CONFLICT] = {
        N_("The options do not go together: {detail}"),
        N_("Take away the one that is not meant. The compiler adds some itself, such as -pie.")},
    [OL_BAD_OPTION_OF_OTHERS] = {
        N_("This linker does not have the option {option}. It is an option of {other_file}."),
        N_("Take it away, or choose a linker that has it with -fuse-ld.")},
    [OL_BAD_OPTION_OF_APPLE] = {
        N_("{option} is an option for macOS, which this toolchain does not have."),
        N_("Use {other_symbol} instead.")},
    [OL_BAD_OPTION_OF_DRIVER] = {
        N_("{option} is an option of the compiler, and it has been given to the linker itself."),
        N_("Link through the compiler, or take the option away. For the linker itself, leave off "
           "any \"-Wl,\" in front.")},
    [OL_BAD_OPTION_OF_LINKER] = {
        N_("{option} is an option of the linker, and the compiler does not know it."),
        N_("Pass it on as -Wl,{option}.")},
    [OL_BAD_OPTION_NO_LINKER] = {
        N_("The compiler cannot find the linker that {option} asks for."),
        N_("Install that linker for this target, give its directory with -B, or take {option} "
           "away.")},
    [OL_BAD_OPTION_SANITIZER] = {
        N_("{user} needs {symbol}. Under {detail}, the compiler leaves the sanitizer's runtime "
           "out of a shared library, for the program to supply. {option} forbids that."),
        N_("Take {option} away when building with a sanitizer (in meson, -Db_lundef=false), or "
           "link with -shared-libsan.")},

    [OL_STATIC_OF_SHARED] = {
        N_("{file} is a shared library, which cannot be linked under -static or -Bstatic."),
        N_("Build or install its static form and name that, or link dynamically.")},
    [OL_STATIC_BESIDE_SHARED] = {
        N_("{file} is a shared library, which cannot be linked under -static or -Bstatic. Its "
           "static form is {other_file}."),
        N_("Name {other_file} instead, or link dynamically.")},
    [OL_STATIC_LOADS_SHARED] = {
        N_("{user} uses {symbol}, for which even a static glibc loads shared libraries at run "
           "time. The program can fail wherever glibc is missing or of another version."),
        N_("Link dynamically, do without {symbol}, or link with a C library that loads nothing, "
           "such as musl.")},
    [OL_STATIC_LEFT_ON] = {
        N_("-Bstatic is still in force at the end of the line, where the compiler adds {detail}, "
           "which has only a shared form."),
        N_("Put -Wl,-Bdynamic after the libraries that are to be static.")},

    [OL_STACK_UNMARKED] = {
        N_("{file} has no .note.GNU-stack section, as is usual for assembly, so the program's "
           "stack would be executable. This link does not allow that."),
        N_("Assemble it with -Wa,--noexecstack, add that section to its source, or link with -z "
           "noexecstack.")},
    [OL_STACK_REQUESTED] = {
        N_("{file} asks for an executable stack, as GCC does where the address of a nested "
           "function is taken. This link does not allow that."),
        N_("Find the place with -Wtrampolines and rewrite it, or link with -z execstack.")},

    [OL_OVERLAP] = {
        N_("Under the script {file}, the sections {symbol} and {other_symbol} claim the same "
           "place. The linker says: {detail}"),
        N_("Move one, or make the first smaller. Regions, with >RAM AT>FLASH, let the linker "
           "choose addresses and load addresses that are free.")},
    [OL_OVERLAP_ORPHAN] = {
        N_("The script {file} does not name the section {other_symbol}, so the linker has chosen "
           "a place for that orphan, and {symbol} claims it too. The linker says: {detail}"),
        N_("Give {other_symbol} an output section of its own in {file}, before the symbol that "
           "{symbol} is placed by. Or replace AT(address) with AT>REGION.")},
    [OL_OVERLAP_REPORTED] = {
        N_("Two sections claim the same place. The linker says: {detail}"),
        N_("Move one, or make the first smaller. Check the addresses in any script, and options "
           "such as -Ttext and --section-start.")},

    [OL_DISCARDED_BY_SCRIPT] = {
        N_("{user} refers to {symbol}, which is in the section {detail} of {file}. The script "
           "{other_file} sends that section to /DISCARD/."),
        N_("Narrow that rule in {other_file}. If the section is meant to go, remove the "
           "reference, or move {symbol} out of {detail}.")},
    [OL_DISCARDED_COPY] = {
        N_("{user} refers to {symbol} in the section {detail} of {file}. That is part of an "
           "inline function or a template, and the linker has kept another file's copy, which "
           "lacks this part."),
        N_("Rebuild all the files that have it from the same headers, with the same compiler and "
           "flags.")},
    [OL_DISCARDED_TABLE] = {
        N_("The script {other_file} places the section {detail} of {file}, but nothing refers to "
           "it, so --gc-sections has dropped it. It looks like a table that the hardware or a "
           "loop reads."),
        N_("Write KEEP(*({option})) in {other_file}.")},

    [OL_PLACED_WITHOUT_COPY] = {
        N_("{symbol} in {file} has an initial value, but its section {detail} is stored in RAM, "
           "where it runs. The program starts from flash, which has no copy of that value to "
           "load."),
        N_("In {other_file}, give {detail} a load address with AT>, as in >RAM AT>FLASH, and have "
           "the start-up code copy it from there.")},
    [OL_PLACED_UNLOADED] = {
        N_("{symbol} in {file} has an initial value, but its section {detail} is NOLOAD or "
           "NOBITS, so that value is nowhere in the image."),
        N_("Take the initialiser away and set the variable at run time, or move it to a section "
           "that {other_file} loads.")},
    [OL_PLACED_PAST_COPY] = {
        N_("{symbol} in {file} has an initial value, but its section {detail} lies outside what "
           "the start-up code copies, which ends at {other_symbol}. Nothing else seems to copy "
           "it."),
        N_("Have the start-up code copy {detail} too, from LOADADDR({detail}) in {other_file}. Or "
           "set the variable at run time.")},
    [OL_PLACED_AS_ORPHAN] = {
        N_("{symbol} in {file} has an initial value, but {other_file} does not name its section "
           "{detail}. The linker has put that orphan in RAM, outside what the start-up code "
           "copies from flash."),
        N_("In {other_file}, add *({detail}) inside .data, which needs >RAM AT>FLASH.")},

    [OL_ODR_FUNCTION] = {
        N_("{other_file} and {file} each have a function {symbol}, from different definitions. "
           "The linker keeps one for both, so calls in the other file that were not inlined run "
           "the wrong code."),
        N_("If they are different things, rename one or put it in an anonymous namespace. If they "
           "are one, define it in one header, and rebuild both files with the same macros and "
           "flags.")},
    [OL_ODR_VARIABLE] = {
        N_("{other_file} and {file} each have {symbol}, with {other_size} and with {size}, so "
           "they come from different definitions. The linker keeps the first for both."),
        N_("If they are different things, rename one or put it in an anonymous namespace. If they "
           "are one, define it in one header, and rebuild both files with the same macros and "
           "flags.")},
    [OL_ODR_CLASS] = {
        N_("The class {detail} has {other_size} in {other_file} and {size} in {file}, so they "
           "come from different definitions. Yet the two files share {symbol}."),
        N_("If they are different things, rename one or put it in an anonymous namespace. If they "
           "are one, define it in one header, and rebuild both files with the same macros and "
           "flags.")},

    [OL_NOT_FOUND] = {
        N_("{user} needs {detail}. It is in no directory that the loader searches, and was not "
           "found near the program either."),
        N_("Install it. If it is somewhere else, give that directory as a run path (-Wl,-rpath), "
           "or in the program's LD_LIBRARY_PATH.")},
    [OL_NOT_FOUND_NEARBY] = {
        N_("{user} needs {detail}. There is {file}, but the loader does not search that "
           "directory."),
        N_("Link {user} with -Wl,-rpath,'{option}', or run the program with {other_raw} in "
           "LD_LIBRARY_PATH.")},
    [OL_NOT_FOUND_UNCACHED] = {
        N_("{user} needs {detail}. There is {file}, but the loader knows that directory only "
           "through its cache, which does not list the file."),
        N_("Run ldconfig as root. If that is not enough, first add {other_raw} to "
           "/etc/ld.so.conf.")},
    [OL_NOT_FOUND_NOT_INHERITED] = {
        N_("{user} needs {detail}. There is {file}, on the RUNPATH of {other_file}, but RUNPATH "
           "is not inherited."),
        N_("Give {user} its own, with -Wl,-rpath,'{option}'. Or link {other_file} with "
           "-Wl,--disable-new-dtags, which makes an RPATH.")},
    [OL_NOT_FOUND_OWN_RUNPATH] = {
        N_("{user} needs {detail}. There is {file}, on the run path of {other_file}. But a file "
           "that has a RUNPATH of its own uses no other's."),
        N_("Add that directory to the RUNPATH of {user}, with -Wl,-rpath,'{option}'.")},
    [OL_NOT_FOUND_ORIGIN_LOST] = {
        N_("{user} needs {detail}, and there is {file}. The run path of {user} is {other_file}, "
           "which would lead there if it began with $ORIGIN. make or the shell has probably eaten "
           "that."),
        N_("Link {user} with the run path '{option}'. It needs single quotes in a shell, and in a "
           "Makefile also two dollars.")},
    [OL_NOT_FOUND_ORIGIN_SPOILT] = {
        N_("{user} needs {detail}. Its run path is {other_file}, in which make or the shell has "
           "probably spoilt $ORIGIN. The library is not where that would lead either."),
        N_("Correct the run path, and install the library there. In a shell $ORIGIN takes single "
           "quotes; in a Makefile, also two dollars.")},
    [OL_NOT_FOUND_RELATIVE] = {
        N_("{user} needs {detail}, and there is {file}. The run path of {user} is {other_file}, "
           "but that counts from the current directory, and not from the file."),
        N_("Link {user} with the run path '{option}'. It needs single quotes in a shell, and in a "
           "Makefile also two dollars.")},
    [OL_NOT_FOUND_DANGLING] = {
        N_("{user} needs {detail}. {file} is a symbolic link to {other_file}, which does not "
           "exist."),
        N_("Point the link at the library, or install that again.")},
    [OL_NOT_FOUND_LINK_MISSING] = {
        N_("{user} needs {detail}. {file} is that library, but there is no link to it under the "
           "name that the loader looks for."),
        N_("Make a symbolic link called {detail} beside it, as ldconfig -n does, and see that the "
           "loader searches that directory.")},
    [OL_NOT_FOUND_OTHER_RELEASE] = {
        N_("{user} needs {detail}. There is only {file}, another major version."),
        N_("Rebuild {user} against that version, or install {detail} beside it. A symbolic link "
           "from one to the other is no fix, since the number changes when the interface does.")},
    [OL_NOT_FOUND_PATH] = {
        N_("{user} asks for a library by the path {detail}, and nothing is there. A linker "
           "records the path of a library that has no soname, and the loader then searches "
           "nowhere else."),
        N_("Link that library with -Wl,-soname, or name it with -L and -l, and link {user} again.")},
    [OL_NOT_FOUND_PATH_MOVED] = {
        N_("{user} asks for a library by the path {detail}, and nothing is there. A linker "
           "records the path of a library that has no soname, so the loader does not search for "
           "{file}."),
        N_("Link that library with -Wl,-soname, or name it with -L and -l, and link {user} again "
           "with -Wl,-rpath,'{option}'.")},
    [OL_NOT_FOUND_PLUGIN] = {
        N_("The plugin {detail} does not exist."),
        N_("Correct its path, which counts from the current directory.")},
    [OL_NOT_FOUND_PRELOAD] = {
        N_("{detail} is to be preloaded, but is not found. The loader complains, and goes on "
           "without it."),
        N_("Give its whole path, or take it out of LD_PRELOAD or /etc/ld.so.preload.")},
    [OL_NOT_FOUND_FOREIGN_SYNTAX] = {
        N_("{user} needs {detail}. Its run path is {other_file}, but this loader has no names "
           "with @, and takes only a colon between directories."),
        N_("Write $ORIGIN for the file's own directory, and separate directories with colons.")},
    [OL_NOT_FOUND_FILE_ON_PATH] = {
        N_("{user} needs {detail}. {option} names the file {file} itself, but the loader takes "
           "only directories there."),
        N_("Give the directory that holds it.")},
    [OL_NOT_FOUND_MUSL] = {
        N_("{user} asks for {detail}, so it was built for the musl C library, as on Alpine. It "
           "cannot be loaded together with glibc."),
        N_("Use a build of {user} for glibc, or run it with a program that is for musl.")},

    [OL_BAD_LIBRARY] = {
        N_("{user} needs {detail}, and the loader cannot use what it finds: {file}: {problem}."),
        N_("Replace that file with the shared library, or remove it if the right one comes later "
           "in the search.")},
    [OL_BAD_LIBRARY_LINK] = {
        N_("{user} needs {detail}, but {file} is a text file that holds only the name "
           "{other_file}. It was a symbolic link, until a zip file, a checkout or a file system "
           "lost that."),
        N_("Replace it with a symbolic link to {other_file}.")},
    [OL_BAD_LIBRARY_MACHINE] = {
        N_("{user} needs {detail} for {other_machine}, but {file} is for {machine}."),
        N_("Build or install the library for {other_machine}. To check a program for another "
           "system, give that system's root with --sysroot.")},
    [OL_BAD_LIBRARY_NO_DLOPEN] = {
        N_("{file} was linked with -z nodlopen, so it cannot be loaded as a plugin or for one."),
        N_("Link the program with it, or link it again without that option.")},
    [OL_BAD_LIBRARY_UNSHARED] = {
        N_("{user} needs {detail}, but {file} is an object, an archive or a program, and only "
           "named like a shared library."),
        N_("Link it with -shared, and without -c, from code that is compiled with -fPIC.")},
    [OL_BAD_LIBRARY_PLACEHOLDER] = {
        N_("{file} is only Git LFS's placeholder for the real file."),
        N_("Run git lfs pull.")},
    [OL_BAD_LIBRARY_SCRIPT] = {
        N_("{user} needs {detail}, but {file} is a script for the linker, which the loader cannot "
           "read."),
        N_("Ask for the library that the script names, with its version number.")},
    [OL_BAD_LIBRARY_MUSL] = {
        N_("{user} asks for {detail}, so it was built for the musl C library, as on Alpine. It "
           "cannot be loaded together with glibc."),
        N_("Use a build of {user} for glibc, or run it with a program that is for musl.")},

    [OL_WRONG_LIBRARY] = {
        N_("{user} needs {detail}. The loader takes {file}, through {option}, and that copy lacks "
           "it. {other_file} has it."),
        N_("Have the loader find {other_file} first: give its directory at the front of "
           "LD_LIBRARY_PATH, or first in the run path (-Wl,-rpath).")},
    [OL_WRONG_LIBRARY_RPATH] = {
        N_("{user} needs {detail}. The loader takes {file}, through {option}, and that copy lacks "
           "it. {other_file} has it."),
        N_("An RPATH comes before LD_LIBRARY_PATH, so change it to lead to {other_file} first. Or "
           "name that in LD_PRELOAD, or update the older copy.")},
    [OL_WRONG_LIBRARY_LOADED] = {
        N_("{user} needs {detail}, and would find {other_file}, which has it. But {option} has "
           "already brought in {file}, which lacks it, and a name is loaded only once."),
        N_("Let both use the newer copy: load that first, as with LD_PRELOAD. Or give the two "
           "copies different sonames.")},
    [OL_WRONG_LIBRARY_HIDES] = {
        N_("The {detail} of {user} leads to {other_file}, but the loader takes {file}, a "
           "different copy, through {option}."),
        N_("If that is not meant, take the other directory out of the search. An RPATH, which "
           "-Wl,--disable-new-dtags makes, comes before LD_LIBRARY_PATH, and a RUNPATH after it.")},

    [OL_UNBOUND] = {
        N_("{user} needs {symbol}, which no loaded file exports. No other copy or library that "
           "has it was found near the program, or among the system's development files."),
        N_("Use the releases of its libraries, and of any host, that {user} was built against. If "
           "the name is from a library that {user} was not linked with, add that.")},
    [OL_UNBOUND_REMOVED] = {
        N_("{user} needs {symbol}, which no loaded file exports. It probably came from {file}, "
           "and this release of that lacks it."),
        N_("Install the release that {user} was built against, or rebuild {user} against this "
           "one.")},
    [OL_UNBOUND_MOVED] = {
        N_("{user} needs {symbol}, which no loaded file exports. {file} has it, but nothing loads "
           "that library."),
        N_("Link {user} again, with {file}; or install the releases of its libraries that it was "
           "built against.")},
    [OL_UNBOUND_UNDERLINKED] = {
        N_("{user} needs {symbol}. {file} defines it, but {user} was not linked with that, and "
           "the program does not share it."),
        N_("Link {user} with {file}. -Wl,--no-undefined finds such faults when linking.")},
    [OL_UNBOUND_UNEXPORTED] = {
        N_("{user} needs {symbol}. The program {file} defines it, but does not export it."),
        N_("Link {file} with -rdynamic, or export just that name with "
           "-Wl,--export-dynamic-symbol={raw}.")},
    [OL_UNBOUND_HIDDEN_IN_PROGRAM] = {
        N_("{user} needs {symbol}. The program {file} contains it, but as a static or hidden "
           "name, so it is not exported."),
        N_("Give it default visibility and no static, and link {file} with -rdynamic.")},
    [OL_UNBOUND_OTHER_PLUGIN] = {
        N_("{user} needs {symbol}. {file} defines it, but was opened with RTLD_LOCAL, which "
           "serves no other plugin."),
        N_("Link {user} with {file}, or have the program open that first with RTLD_GLOBAL.")},
    [OL_UNBOUND_OTHER_VERSION] = {
        N_("{user} needs {detail}, but {file} has only {other_symbol}."),
        N_("Install the release of that library that {user} was built against, or rebuild {user} "
           "against this one.")},
    [OL_UNBOUND_RUNTIME] = {
        N_("{user} needs {symbol}. That name belongs to {other_file}, a library of the "
           "compiler's, which is not loaded."),
        N_("Link {user} through the compiler of its language, such as g++ for C++, or add "
           "{other_file}.")},
    [OL_UNBOUND_FOR_OPTION] = {
        N_("{user} was compiled with {option} or the like, and so needs {symbol} from "
           "{other_file}, which is not loaded."),
        N_("Give {option} when linking {user} too. A sanitizer also needs it when the program is "
           "linked.")},
    [OL_UNBOUND_GLIBC_NAME] = {
        N_("{user} needs {symbol}, a name that comes from the headers of glibc. This program uses "
           "musl, which does not have it."),
        N_("Rebuild {user} for musl, or run it with a program that is for glibc.")},

    [OL_VERSION_LACKING] = {
        N_("{user} needs the version {detail} of {file}, whose newest is {other_raw}. {user} was "
           "built against a newer release."),
        N_("Rebuild {user} on this system, or in a container or sysroot that is no newer. Or run "
           "it where the library has {detail}.")},
    [OL_VERSION_DROPPED] = {
        N_("{user} needs the version {detail} of {file}, which has versions up to {other_raw}, "
           "but not that one."),
        N_("Rebuild {user} against this library, or install the release that it was built "
           "against.")},
    [OL_VERSION_UNKNOWN] = {
        N_("{user} needs the version {detail} of {file}, which has none of that kind. {user} was "
           "built against another release, or another maker's library of that name."),
        N_("Rebuild {user} against this library, or install the release that it was built "
           "against.")},
    [OL_VERSION_IMPOSTOR] = {
        N_("{user} needs the version {detail} of {file}. But that file is really {option}, "
           "another major version, linked or copied to that name."),
        N_("Remove it, and install the real one; or rebuild {user} against {option}.")},

    [OL_INTERPRETER_ABSENT] = {
        N_("The kernel starts {user} through its interpreter, {detail}, which does not exist. A "
           "shell then says that the program itself is not found."),
        N_("Install the C library that it was linked for. Or link it again through this system's "
           "compiler, which names the right one. No search path applies to an interpreter.")},
    [OL_INTERPRETER_OF_MUSL] = {
        N_("{user} was built for the musl C library, and its interpreter, {detail}, does not "
           "exist. A shell then says that the program itself is not found."),
        N_("Install musl at that path, link the program with -static, or use a build for glibc.")},
    [OL_INTERPRETER_OF_MACHINE] = {
        N_("{user} is for {machine}, and its interpreter, {detail}, does not exist on this "
           "system."),
        N_("Install the C library for that machine, as libc6-i386 is for 32-bit x86. To check a "
           "program for another system, give that system's root with --sysroot.")},

    [OL_STATIC_TLS_SIZE] = {
        N_("{user} cannot be opened: {file} has thread-local variables in the initial-exec model, "
           "whose room is set aside when a program starts. The plugin needs {size} of that, and "
           "about {other_size} is left."),
        N_("Have {file} loaded from the start: link the program with it, or name it in the "
           "program's LD_PRELOAD. If it is yours, recompile it with -fPIC and without the "
           "initial-exec model.")},
    [OL_STATIC_TLS_ALIGNMENT] = {
        N_("{user} cannot be opened: {file} has thread-local variables in the initial-exec model "
           "that are aligned to {number} bytes, which is a stricter alignment than the room that "
           "a program sets aside for them has."),
        N_("Have {file} loaded from the start: link the program with it, or name it in the "
           "program's LD_PRELOAD. If it is yours, recompile it with -fPIC and without the "
           "initial-exec model.")},
    [OL_STATIC_TLS_MUSL] = {
        N_("{user} cannot be opened: {file} has thread-local variables in the initial-exec model, "
           "which musl allows only in what a program starts with."),
        N_("Have {file} loaded from the start: link the program with it, or name it in the "
           "program's LD_PRELOAD. If it is yours, recompile it with -fPIC and without the "
           "initial-exec model.")},

    [OL_LOAD_ORDER_INDIRECT] = {
        N_("{user} brings in {detail}, AddressSanitizer's runtime. That has to be the first "
           "library, but {other_file} comes before it, so it stops the program."),
        N_("Link the program with {option} too, or run it with {file} in LD_PRELOAD.")},
    [OL_LOAD_ORDER_BEHIND] = {
        N_("AddressSanitizer's runtime, {detail}, has to be the first library of {user}, but "
           "{other_file} comes before it, so it stops the program."),
        N_("Link with {option}, and not with -lasan. If the other library is preloaded, put "
           "{file} before it in LD_PRELOAD.")},

    [OL_INTERPOSED_OWN] = {
        N_("{user} has its own {symbol}, but its uses of that go to a different one in {file}, "
           "which the loader meets first."),
        N_("If the two are unrelated, rename one, make it static or hidden, or link {user} with "
           "-Wl,-Bsymbolic.")},
    [OL_INTERPOSED_DEPENDENCY] = {
        N_("{user} expects {symbol} from {other_file}, but gets a different one in {file}, which "
           "the loader meets first."),
        N_("If the two are unrelated, rename the one in {file}, or make it static or hidden.")},

    [OL_SIZE_CHANGED] = {
        N_("{user} holds the copy of {symbol} that all files use, with the {other_size} that it "
           "had at link time. In {file} it now has {size}."),
        N_("Link {user} again. A library that changes the size of an exported variable needs a "
           "new soname.")},

    [OL_TWO_VERSIONS] = {
        N_("Two major versions of one library are loaded: {other_file} brings in {detail}, and "
           "{user} brings in {file}. Unless their symbols have versions, the first gets the calls "
           "of both."),
        N_("Rebuild one of the two users, so that both have the same version.")},
};

const struct stop link_stops[STOP_COUNT] = {
    [OL_STOP_FILES] = {OL_LIMIT_DIRECTORY_ENTRIES,
        N_("The search stopped at the limit of %d files.")},
    [OL_STOP_SUBDIRECTORIES] = {OL_LIMIT_SUBDIRECTORIES,
        N_("The search stopped at the limit of %d directories.")},
    [OL_STOP_LOOKALIKES] = {OL_LIMIT_LOOKALIKES,
        N_("The search for similar names stopped at the limit of %d comparisons.")},
    [OL_STOP_SPELLING] = {OL_LIMIT_SPELLING_CHECKS,
        N_("The search for misspellings stopped at the limit of %d missing names.")},
    [OL_STOP_HEADERS] = {OL_LIMIT_SPELLING_CHECKS,
        N_("The search for definitions in headers stopped at the limit of %d names.")},
    [OL_STOP_RELOCATIONS] = {OL_LIMIT_PLACES,
        N_("There are more bad relocations than these: the list stopped at the limit of %d for an "
           "object, or ten times that for a link.")},
    [OL_STOP_NO_MAP] = {0,
        N_("The linker wrote no map, so values that it may have cut short were not looked for.")},
    [OL_STOP_UNREAD_DEBUG_INFO] = {0,
        N_("Some debug information could not be read, so its declarations were not compared.")},
    [OL_STOP_LINKER_ERRORS] = {OL_LIMIT_LINKER_ERRORS,
        N_("The linker stopped at the limit of %d errors, so there may be more faults than these.")},
    [OL_STOP_DEBUG_INFO] = {OL_LIMIT_COMPARED_DWARF_MIB,
        N_("The comparison of definitions stopped at the limit of %d MiB of debug information.")},
    [OL_STOP_LIBRARIES] = {OL_LIMIT_SPELLING_CHECKS,
        N_("More libraries are missing than these: the list stopped at the limit of %d.")},
    [OL_STOP_SYMBOLS] = {OL_LIMIT_SPELLING_CHECKS,
        N_("The search for definitions elsewhere stopped at the limit of %d missing names.")},
};
// clang-format on
