# make fuzz [FUZZ_SECONDS=600] [FUZZ_TARGETS='elf linked']
FUZZ_SECONDS = 60
FUZZ_TARGETS = elf code archives relocations linked costs stubs loading lines windows windows-costs cores \
	images sizes

.PHONY: fuzz fuzzers
fuzz:
	+$(SHELL) $(srcdir)/tests/fuzz/run.sh $(FUZZ_SECONDS) $(FUZZ_TARGETS)

clean-local:
	rm -rf fuzz/build fuzz/work

EXTRA_DIST += tests/fuzz/run.sh tests/fuzz/seeds.sh

# Built only in the tree that run.sh configures.
FUZZERS = fuzz-nm fuzz-readelf fuzz-objdump fuzz-size fuzz-reloc-explain fuzz-link-explain fuzz-line
fuzzers: $(FUZZERS)

FUZZ_DRIVER = tests/fuzz/confine.c tests/fuzz/confine.h tests/fuzz/driver.c
FUZZ_LIBS = $(TEST_LIBS) $(OPCODES_LIBS) $(FUZZ_ENGINE) -lstdc++
FUZZ_WRAPS = -Wl,--wrap=main,--wrap=_exit,--wrap=access,--wrap=stat,--wrap=lstat,--wrap=opendir \
	-Wl,--wrap=realpath,--wrap=readlink,--wrap=glob

fuzz_nm_SOURCES = $(ol_nm_SOURCES) $(FUZZ_DRIVER)
fuzz_nm_LDADD = $(FUZZ_LIBS)
fuzz_nm_LDFLAGS = $(FUZZ_WRAPS)
fuzz_readelf_SOURCES = $(ol_readelf_SOURCES) $(FUZZ_DRIVER)
fuzz_readelf_LDADD = $(FUZZ_LIBS)
fuzz_readelf_LDFLAGS = $(FUZZ_WRAPS)
fuzz_objdump_SOURCES = $(ol_objdump_SOURCES) $(FUZZ_DRIVER)
fuzz_objdump_LDADD = $(FUZZ_LIBS) -liberty
fuzz_objdump_LDFLAGS = $(FUZZ_WRAPS)
fuzz_size_SOURCES = $(ol_size_SOURCES) $(FUZZ_DRIVER)
fuzz_size_LDADD = $(FUZZ_LIBS)
fuzz_size_LDFLAGS = $(FUZZ_WRAPS)
fuzz_reloc_explain_SOURCES = $(reloc_explain_SOURCES) $(FUZZ_DRIVER)
fuzz_reloc_explain_LDADD = $(FUZZ_LIBS)
fuzz_reloc_explain_LDFLAGS = $(FUZZ_WRAPS)
fuzz_link_explain_SOURCES = $(link_explain_SOURCES) $(FUZZ_DRIVER)
fuzz_link_explain_LDADD = $(FUZZ_LIBS)
fuzz_link_explain_LDFLAGS = $(FUZZ_WRAPS)
fuzz_line_SOURCES = tests/fuzz/line.c $(FUZZ_DRIVER)
fuzz_line_LDADD = $(FUZZ_LIBS)
fuzz_line_LDFLAGS = $(FUZZ_WRAPS)
