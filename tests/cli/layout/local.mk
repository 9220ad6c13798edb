PROBES += probe-link-map probe-loader
probe_link_map_SOURCES = tests/probe/link-map.c
probe_link_map_LDADD = $(TEST_LIBS)
probe_loader_SOURCES = tests/probe/loader.c
probe_loader_LDADD = $(TEST_LIBS)

CLI_TESTS += \
	tests/cli/layout/loader-binding.sh \
	tests/cli/layout/loader-musl.sh \
	tests/cli/layout/loader-plugins.sh \
	tests/cli/layout/loader-processor.sh \
	tests/cli/layout/loader-search.sh \
	tests/cli/layout/loader-sysroot.sh \
	tests/cli/layout/loader-trials.sh \
	tests/cli/layout/map-firmware.sh \
	tests/cli/layout/map-linkers.sh \
	tests/cli/layout/map-text.sh
EXTRA_DIST += tests/cli/layout/loader-lib.sh
