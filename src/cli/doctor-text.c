/* SPDX-License-Identifier: GPL-3.0-or-later */
/* doctor's report, for people. */
#include "base/list.h"
#include "cli/doctor.h"
#include "cli/output.h"
#include "host/root.h"

#include <string.h>

#define WIDTH 80
#define DETAIL "               "

/* Prose is wrapped. Paths and commands never are, so that they can be copied. */
static void print_wrapped(const char *first_indent, const char *text)
{
    g_auto(GStrv) words = g_strsplit_set(text, " \n", -1);
    g_autoptr(GString) line = g_string_new(first_indent);

    for (char **word = words; *word; word++) {
        if (word != words && line->len + 1 + strlen(*word) > WIDTH) {
            output_line("%s", line->str);
            g_string_assign(line, " ");
        }
        g_string_append_printf(line, " %s", *word);
    }
    output_line("%s", line->str);
}

static void print_heading(const char *title, const GPtrArray *items)
{
    output_line("%s%s", title, items->len ? "" : "\n  none");
}

static void print_toolkits(const Survey *survey)
{
    print_heading("CUDA toolkits (* is in use)", survey->toolkits);
    for_each (const Toolkit, toolkit, survey->toolkits) {
        output_line("%c %-12s %s", toolkit == survey->toolkit ? '*' : ' ',
                    VERSION_TEXT(&toolkit->version), toolkit->path);
        if (toolkit->chosen_by)
            output_line(DETAIL "named by %s", toolkit->chosen_by);
    }
}

static void print_owner(const Owner *owner, const Version *cuda)
{
    g_autofree char *name = owner_describe(owner);

    output_line(DETAIL "%s%s%s%s%s", name, owner->release ? " " : "",
                owner->release ? owner->release : "", cuda->count ? ", for CUDA " : "",
                VERSION_TEXT(cuda));
}

static void print_users(const char *use, GPtrArray *compilers)
{
    g_autofree char *names = strings_join(compilers, " and ");

    if (compilers->len)
        output_line(DETAIL "%s for %s", use, names);
    g_ptr_array_unref(compilers);
}

static void print_libraries(const Survey *survey)
{
    print_heading("\ncuDNN libraries (* is the loader's pick)", survey->copies);
    for_each (const Copy, copy, survey->copies) {
        output_line("%c %-12s %s", copy->pick.path ? '*' : ' ', VERSION_TEXT(&copy->version),
                    copy->library->path);
        print_owner(&copy->owner, &copy->cuda);
        if (copy->pick.path)
            output_line(DETAIL "loads as %s, through %s", copy->soname, copy->pick.via);
        else if (copy->needs)
            output_line(DETAIL "loads in the programs of its environment");
        print_users("is -lcudnn", survey_linkers_of(survey, copy));
    }
}

static void print_headers(const Survey *survey)
{
    print_heading("\ncuDNN headers (* is a compiler's pick)", survey->headers);
    for_each (const HeaderSet, set, survey->headers) {
        GPtrArray *compilers = survey_includers_of(survey, set);

        output_line("%c %-12s %s", compilers->len ? '*' : ' ',
                    set->version.count ? VERSION_TEXT(&set->version) : "unknown", set->path);
        print_owner(&set->owner, &(Version){0});
        print_users("is <cudnn.h>", compilers);
    }
}

static void print_gpu(const Gpu *gpu)
{
    output_line("\nGPU");
    output_line("  %-12s %s%s%s", "driver", gpu->driver ? gpu->driver : "unknown",
                gpu->driver_cuda.count ? ", for CUDA up to " : "", VERSION_TEXT(&gpu->driver_cuda));
    for_each (const Device, device, gpu->devices)
        output_line("  %-12s %s%s%s", "device", device->name,
                    device->capability.count ? ", compute capability " : "",
                    VERSION_TEXT(&device->capability));
    if (!gpu->trials)
        return;
    for_each (const Trial, trial, gpu->trials) {
        output_line("  %-12s %s through %s", "convolution", trial->failure ? "failed" : "correct",
                    trial->loaded ? trial->loaded : trial->copy->library->path);
        if (trial->version)
            output_line(DETAIL "cudnnGetVersion() is %" G_GUINT64_FORMAT, trial->version);
    }
}

static void print_finding(const Finding *finding)
{
    output_line("\n%s: %s", finding->is_problem ? "Problem" : "Note", finding->id);
    print_wrapped(" ", finding->summary);
    for_each (const char, file, finding->files)
        output_line("    %s", file);
    if (finding->advice || finding->commands->len)
        print_wrapped(finding->is_problem ? "  Fix:" : " ",
                      finding->advice ? finding->advice : "Run this.");
    for_each (const char, command, finding->commands)
        output_line("    %s", command);
}

void report_print_text(const Report *report)
{
    if (!output_is_quiet) {
        if (!root_is_host(report->survey->root))
            output_line("Paths are as seen inside %s\n", report->survey->root);
        print_toolkits(report->survey);
        print_libraries(report->survey);
        print_headers(report->survey);
        if (report->gpu->trials || report->gpu->devices->len)
            print_gpu(report->gpu);
    }
    for_each (const Finding, finding, report->findings)
        if (finding->is_problem || !output_is_quiet)
            print_finding(finding);
    if (!output_is_quiet && !findings_count_problems(report->findings))
        output_line("\nNo problems found.");
}
