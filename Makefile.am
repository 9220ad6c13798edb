ACLOCAL_AMFLAGS = -I m4
SUBDIRS = . po

AM_CPPFLAGS = -include config.h -I$(srcdir)/lib -I$(srcdir)/tools -DLOCALEDIR='"$(localedir)"'
AM_CFLAGS = -std=c11 -pthread -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
	-Wwrite-strings -Wvla
# The library binds its own calls (-Bsymbolic-functions), so the compiler may inline them.
AM_CFLAGS += -fno-semantic-interposition

ARFLAGS = cr

bin_PROGRAMS =
check_PROGRAMS =
dist_man_MANS =
CLI_TESTS =
PROBES =
EXTRA_DIST = bootstrap

include lib/local.mk
include tools/local.mk
include tests/local.mk
include man/local.mk

# Programs that show the tests of the command line what a part of the library found.
EXTRA_PROGRAMS = $(PROBES) $(FUZZERS)
check_DATA = $(PROBES)
CLEANFILES = $(PROBES)

installcheck-local: installcheck-examples installcheck-translations installcheck-unprefixed

# In a clone, the tarball must hold every file of the product and its tests.
distcheck-hook:
	test ! -e $(srcdir)/.git || git -C $(srcdir) ls-files lib man po tests tools | \
		while read -r file; do \
			test -e "$(distdir)/$$file" || { echo "$$file is in no local.mk" >&2; exit 1; }; \
		done
