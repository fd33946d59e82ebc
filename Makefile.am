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
	src/cli/choice.c src/cli/choice.h \
	src/cli/commands.c src/cli/commands.h \
	src/cli/doctor.c src/cli/doctor.h \
	src/cli/doctor-json.c \
	src/cli/doctor-text.c \
	src/cli/fetch.c \
	src/cli/main.c \
	src/cli/options.c src/cli/options.h \
	src/cli/output.c src/cli/output.h \
	src/cli/packaging.c src/cli/packaging.h \
	src/cli/pin.c \
	src/cli/recipe.c src/cli/recipe.h \
	src/cli/releases.c \
	src/cli/repo.c src/cli/repo.h \
	src/cli/repo-add.c \
	src/cli/repo-check.c \
	src/cli/repo-config.c \
	src/cli/repo-key.c \
	src/cli/repo-list.c \
	src/cli/repo-prune.c \
	src/cli/repo-remove.c \
	src/cli/resolve.c \
	src/cli/source.c \
	src/cli/tarball.c src/cli/tarball.h \
	src/cli/verify.c

noinst_LIBRARIES = libpack.a
libpack_a_CFLAGS = $(AM_CFLAGS) $(SOURCE_WARNINGS)
nodist_libpack_a_SOURCES = embedded.c
libpack_a_SOURCES = \
	src/base/compress.c src/base/compress.h \
	src/base/compress-gzip.c \
	src/base/compress-xz.c \
	src/base/compress-zstd.c \
	src/base/decoder.c src/base/decoder.h \
	src/base/digest.c src/base/digest.h \
	src/base/download.c src/base/download.h \
	src/base/error.c src/base/error.h \
	src/base/file.c src/base/file.h \
	src/base/folder.c src/base/folder.h \
	src/base/input.c src/base/input.h \
	src/base/jobs.c src/base/jobs.h \
	src/base/json.c src/base/json.h \
	src/base/limits.c src/base/limits.h \
	src/base/list.c src/base/list.h \
	src/base/partial.c src/base/partial.h \
	src/base/process.c src/base/process.h \
	src/base/progress.c src/base/progress.h \
	src/base/resource.c src/base/resource.h \
	src/base/signals.c src/base/signals.h \
	src/base/sink.c src/base/sink.h \
	src/base/spool.c src/base/spool.h \
	src/base/text-match.c \
	src/base/text.c src/base/text.h \
	src/base/version.c src/base/version.h \
	src/host/alternatives.c src/host/alternatives.h \
	src/host/check.h \
	src/host/check-alternatives.c \
	src/host/check-copies.c \
	src/host/check-cuda.c \
	src/host/check-environments.c \
	src/host/check-gpu.c \
	src/host/check-headers.c \
	src/host/check-links.c \
	src/host/check-needs.c \
	src/host/check-packages.c \
	src/host/check-toolkit.c \
	src/host/check-upgrade.c \
	src/host/compiler.c src/host/compiler.h \
	src/host/diagnosis.c src/host/diagnosis.h \
	src/host/finding.c src/host/finding.h \
	src/host/gpu.c src/host/gpu.h \
	src/host/library.c src/host/library.h \
	src/host/loader.c src/host/loader.h \
	src/host/machine.c src/host/machine.h \
	src/host/needs.c src/host/needs.h \
	src/host/owner.c src/host/owner.h \
	src/host/package-deb.c \
	src/host/package-manager.h \
	src/host/package-rpm.c \
	src/host/package-state.c src/host/package-state.h \
	src/host/places.c src/host/places.h \
	src/host/probe.c src/host/probe.h \
	src/host/remedy.c src/host/remedy.h \
	src/host/root.c src/host/root.h \
	src/host/survey.c src/host/survey.h \
	src/host/system.c src/host/system.h \
	src/host/toolkit.c src/host/toolkit.h \
	src/plan/alternatives.c \
	src/plan/format.h \
	src/plan/installer.c src/plan/installer.h \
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
	src/release/builds.c src/release/builds.h \
	src/release/catalogue.c src/release/catalogue.h \
	src/release/consistency.c src/release/consistency.h \
	src/release/contents.c src/release/contents.h \
	src/release/cuda.c src/release/cuda.h \
	src/release/elf-archive.c src/release/elf-archive.h \
	src/release/elf-facts.c src/release/elf-facts.h \
	src/release/elf-image.c src/release/elf-image.h \
	src/release/fetch.c src/release/fetch.h \
	src/release/fetch-choose.c \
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
	src/repo/check.c src/repo/check.h \
	src/repo/client.c src/repo/client.h \
	src/repo/deb-file.c src/repo/deb-file.h \
	src/repo/entry.c src/repo/entry.h \
	src/repo/gpg.c src/repo/gpg.h \
	src/repo/index.c src/repo/index.h \
	src/repo/index-apt.c \
	src/repo/index-yum.c \
	src/repo/key.c src/repo/key.h \
	src/repo/listing.c src/repo/listing.h \
	src/repo/prune.c src/repo/prune.h \
	src/repo/publish.c src/repo/publish.h \
	src/repo/repo.c src/repo/repo.h \
	src/repo/rpm-file.c src/repo/rpm-file.h \
	src/repo/signer.c src/repo/signer.h \
	src/repo/stage.c src/repo/stage.h \
	src/repo/tree.c src/repo/tree.h \
	src/repo/trust.c src/repo/trust.h \
	src/repo/verifier.c src/repo/verifier.h \
	src/resolve/advise-installer.c \
	src/resolve/advise-runtime.c \
	src/resolve/advisor.h \
	src/resolve/answer.c src/resolve/answer.h \
	src/resolve/fixes.c \
	src/resolve/lines.c src/resolve/lines.h \
	src/resolve/offers.c src/resolve/offers.h \
	src/resolve/request.c src/resolve/request.h \
	src/resolve/scan.c src/resolve/scan.h \
	src/resolve/scan-clues.c \
	src/resolve/scan-command.c \
	src/resolve/scan-installer.c \
	src/resolve/scan-runtime.c \
	src/resolve/scanner.h \
	src/resolve/situation.c src/resolve/situation.h \
	src/resolve/supply.c \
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

embedded_files = data/catalogue.tsv data/distributions.tsv $(templates)

# They are installed too, for sites to start from.
examplesdir = $(docdir)/examples
nobase_examples_DATA = $(templates)
templates = \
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

dist_man_MANS = \
	man/cudnn-pack-build.1 \
	man/cudnn-pack-doctor.1 \
	man/cudnn-pack-fetch.1 \
	man/cudnn-pack-pin.1 \
	man/cudnn-pack-releases.1 \
	man/cudnn-pack-repo.1 \
	man/cudnn-pack-resolve.1 \
	man/cudnn-pack-source.1 \
	man/cudnn-pack-verify.1 \
	man/cudnn-pack.1

bashcompletiondir = $(datadir)/bash-completion/completions
zshcompletiondir = $(datadir)/zsh/site-functions
bashcompletion_DATA = completions/cudnn-pack
zshcompletion_DATA = completions/_cudnn-pack

fill_in_targets = $(MKDIR_P) completions && \
	targets=$$($(AWK) '/^[a-z]/ {print $$1}' $(srcdir)/data/distributions.tsv | xargs) && \
	sed "s/[@]TARGETS@/$$targets/"

completions/cudnn-pack: completions/bash.in data/distributions.tsv
	$(AM_V_GEN)$(fill_in_targets) $(srcdir)/completions/bash.in >$@

completions/_cudnn-pack: completions/zsh.in data/distributions.tsv
	$(AM_V_GEN)$(fill_in_targets) $(srcdir)/completions/zsh.in >$@

CLEANFILES = embedded.c $(bashcompletion_DATA) $(zshcompletion_DATA)
EXTRA_DIST = \
	bench completions/bash.in completions/zsh.in docs scripts \
	data/embedded.xml $(embedded_files) \
	cudnn-pack.spec \
	debian/changelog debian/control debian/copyright debian/rules debian/source/format \
	debian/cudnn-pack.docs debian/cudnn-pack.lintian-overrides

include tests/tests.am
