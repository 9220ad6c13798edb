libobjlens_la_SOURCES += \
	lib/layout/layout.c \
	lib/layout/layout.h \
	lib/layout/link_map.c \
	lib/layout/link_map.h \
	lib/layout/link_map_listing.c \
	lib/layout/link_map_reader.h \
	lib/layout/link_map_table.c \
	lib/layout/linked/compare.c \
	lib/layout/linked/cut_map.c \
	lib/layout/linked/files.c \
	lib/layout/linked/globals.c \
	lib/layout/linked/libraries.c \
	lib/layout/linked/linked.c \
	lib/layout/linked/linked.h \
	lib/layout/linked/mapped.c \
	lib/layout/linked/names.c \
	lib/layout/linked/output.c \
	lib/layout/linked/pieces.c \
	lib/layout/linked/pools.c \
	lib/layout/linked/searched.c \
	lib/layout/linked/shrink.c \
	lib/layout/linked/slots.c \
	lib/layout/linked/terms.c \
	lib/layout/linked/treatment.c \
	lib/layout/linked/twins.c \
	lib/layout/linked/unwind.c \
	lib/layout/linked/unwind.h \
	lib/layout/linked/unwind_index.c \
	lib/layout/loaded.c \
	lib/layout/loader.c \
	lib/layout/loader.h \
	lib/layout/loader_bind.c \
	lib/layout/loader_faults.c \
	lib/layout/loader_search.c \
	lib/layout/loader_state.h \
	lib/layout/loader_system.c \
	lib/layout/model/model.c \
	lib/layout/model/model.h \
	lib/layout/model/sections.c \
	lib/layout/model/slots.c \
	lib/layout/model/symbols.c \
	lib/layout/notes.h \
	lib/layout/outline.c \
	lib/layout/outline.h \
	lib/layout/provided.c

PROBES += probe-link-map probe-loader
probe_link_map_SOURCES = tests/probe/link-map.c
probe_link_map_LDADD = $(TOOL_LIBS)
probe_loader_SOURCES = tests/probe/loader.c
probe_loader_LDADD = $(TOOL_LIBS)

CLI_TESTS += \
	tests/cli/layout/loader-binding.sh \
	tests/cli/layout/loader-search.sh \
	tests/cli/layout/loader-sysroot.sh \
	tests/cli/layout/map-firmware.sh \
	tests/cli/layout/map-linkers.sh \
	tests/cli/layout/map-text.sh
EXTRA_DIST += tests/cli/layout/loader-lib.sh
