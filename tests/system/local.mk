# The tools beside other software: real clients, the linkers' own lists, and the released ABI.
CLI_TESTS += \
	tests/system/abi.sh \
	tests/system/cmake.sh \
	tests/system/dpkg.sh \
	tests/system/exports.sh \
	tests/system/libtool.sh \
	tests/system/lld-link.sh \
	tests/system/members.sh \
	tests/system/meson.sh \
	tests/system/options.sh \
	tests/system/pulls.sh
EXTRA_DIST += tests/system/abi.txt tests/system/client.sh tests/system/linkers.sh

.PHONY: update-abi
update-abi: all-am
	$(AM_TESTS_ENVIRONMENT) $(SHELL) '$(abs_srcdir)/tests/system/abi.sh' --update
