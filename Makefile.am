AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/src $(DEPS_CFLAGS) \
	-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_66 -DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_66
AM_CFLAGS = -std=c11
ARFLAGS = cr
LDADD = libpack.a $(DEPS_LIBS)

# The type checks that CI sets apply to the program's own sources alone.
SOURCE_WARNINGS =

bin_PROGRAMS = cudnn-pack
cudnn_pack_CFLAGS = $(AM_CFLAGS) $(SOURCE_WARNINGS)
cudnn_pack_SOURCES = \
	src/cli/advice.c src/cli/advice.h \
	src/cli/build.c \
	src/cli/commands.h \
	src/cli/main.c \
	src/cli/options.c src/cli/options.h \
	src/cli/output.c src/cli/output.h \
	src/cli/packaging.c src/cli/packaging.h \
	src/cli/recipe.c src/cli/recipe.h \
	src/cli/source.c \
	src/cli/tarball.c src/cli/tarball.h \
	src/cli/verify.c

noinst_LIBRARIES = libpack.a
libpack_a_CFLAGS = $(AM_CFLAGS) $(SOURCE_WARNINGS)
nodist_libpack_a_SOURCES = embedded.c
libpack_a_SOURCES = \
	src/base/compress-gzip.c \
	src/base/compress-xz.c \
	src/base/compress-zstd.c \
	src/base/compress.c src/base/compress.h \
	src/base/decoder.c src/base/decoder.h \
	src/base/digest.c src/base/digest.h \
	src/base/error.c src/base/error.h \
	src/base/file.c src/base/file.h \
	src/base/folder.c src/base/folder.h \
	src/base/input.c src/base/input.h \
	src/base/jobs.c src/base/jobs.h \
	src/base/json.c src/base/json.h \
	src/base/list.c src/base/list.h \
	src/base/process.c src/base/process.h \
	src/base/progress.c src/base/progress.h \
	src/base/resource.c src/base/resource.h \
	src/base/signals.c src/base/signals.h \
	src/base/sink.c src/base/sink.h \
	src/base/spool.c src/base/spool.h \
	src/base/text.c src/base/text.h \
	src/base/version.c src/base/version.h \
	src/host/system.c src/host/system.h \
	src/plan/alternatives.c \
	src/plan/format.h \
	src/plan/labels.c src/plan/labels.h \
	src/plan/layout.c \
	src/plan/libraries.c src/plan/libraries.h \
	src/plan/naming.c src/plan/naming.h \
	src/plan/package.c src/plan/package.h \
	src/plan/plan.c src/plan/plan.h \
	src/plan/planner.h \
	src/plan/relation.c src/plan/relation.h \
	src/plan/relations.c \
	src/plan/target.c src/plan/target.h \
	src/release/catalogue.c src/release/catalogue.h \
	src/release/consistency.c src/release/consistency.h \
	src/release/contents.c src/release/contents.h \
	src/release/cuda.c src/release/cuda.h \
	src/release/elf-facts.c src/release/elf-facts.h \
	src/release/foreign.c src/release/foreign.h \
	src/release/header.c src/release/header.h \
	src/release/identify.c src/release/identify.h \
	src/release/manifest.c src/release/manifest.h \
	src/release/member.c src/release/member.h \
	src/release/name.c src/release/name.h \
	src/release/platform.c src/release/platform.h \
	src/release/release.c src/release/release.h \
	src/release/unpack.c src/release/unpack.h \
	src/release/verify.c src/release/verify.h \
	src/write/control.c src/write/control.h \
	src/write/deb.c \
	src/write/deb-source.c \
	src/write/draft.c src/write/draft.h \
	src/write/payload.c src/write/payload.h \
	src/write/rpm.c \
	src/write/rpm-file.c src/write/rpm-file.h \
	src/write/source.c src/write/source.h \
	src/write/spec.c src/write/spec.h \
	src/write/stream.c src/write/stream.h \
	src/write/template.c src/write/template.h \
	src/write/templates.c src/write/templates.h \
	src/write/writer.c src/write/writer.h

embedded_files = \
	data/catalogue.tsv \
	data/distributions.tsv \
	debian-templates/alternatives \
	debian-templates/changelog \
	debian-templates/control \
	debian-templates/copyright \
	debian-templates/description \
	debian-templates/postinst \
	debian-templates/postrm \
	debian-templates/preinst \
	debian-templates/prerm \
	debian-templates/rules \
	debian-templates/shlibs \
	debian-templates/source-control \
	debian-templates/stage \
	debian-templates/summary \
	debian-templates/triggers \
	specs/package.spec.in

embedded.c: data/embedded.xml $(embedded_files)
	$(AM_V_GEN)$(GLIB_COMPILE_RESOURCES) --generate-source --c-name embedded \
		--sourcedir $(srcdir) --target $@ $(srcdir)/data/embedded.xml

CLEANFILES = embedded.c
dist_man_MANS = man/cudnn-pack.1 man/cudnn-pack-build.1 man/cudnn-pack-source.1 man/cudnn-pack-verify.1
EXTRA_DIST = data/embedded.xml $(embedded_files) scripts tests/clients.sh tests/lib.sh tests/root.sh \
	tests/lintian-exceptions tests/matrix tests/real tests/rpmlint-exceptions.toml \
	bench/lib.sh bench/run bench/scale bench/stock \
	docs/clients.md docs/contributing.md docs/cuda.md docs/packages.md docs/performance.md docs/templates.md

# Tests speak TAP. Unit tests link the library; tests/*.test drive the program.
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
TEST_LOG_DRIVER = $(LOG_DRIVER)
AM_TESTS_ENVIRONMENT = export BUILD_DIR='$(abs_builddir)';
unit_tests =
end_to_end_tests = \
	tests/lifecycle.test \
	tests/neighbours.test \
	tests/policy.test \
	tests/build.test \
	tests/manual.test \
	tests/served.test \
	tests/source.test
check_PROGRAMS = $(unit_tests) tests/cudnn-pack-rigged
TESTS = $(end_to_end_tests) $(unit_tests)
EXTRA_DIST += $(end_to_end_tests)

# The program with a catalogue of the test's choosing, since stand-ins are in no real one.
tests_cudnn_pack_rigged_SOURCES = tests/rigged.c
tests_cudnn_pack_rigged_LDFLAGS = -Wl,--wrap=g_resource_lookup_data
tests_cudnn_pack_rigged_LDADD = $(cudnn_pack_OBJECTS) $(LDADD)
tests_cudnn_pack_rigged_DEPENDENCIES = $(cudnn_pack_OBJECTS) libpack.a

clean-local:
	rm -rf tests/standins

include am/repo.am
include am/resolve.am
include am/doctor.am
include am/packaging.am
include am/proof.am
