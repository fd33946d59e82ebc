/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "resolve/advisor.h"

#include "base/list.h"

static void fix_free(void *data)
{
    Fix *fix = data;

    g_free(fix->title);
    g_ptr_array_unref(fix->commands);
    g_free(fix);
}

Fix *answer_add_fix(Answer *answer, const char *kind, char *title)
{
    Fix *fix = g_new(Fix, 1);

    *fix = (Fix){.kind = kind, .title = title, .commands = strings_new()};
    g_ptr_array_add(answer->fixes, fix);
    return fix;
}

Answer *answer_new(const Symptom *symptom, const Situation *situation)
{
    Answer *answer = g_new(Answer, 1);
    Advisor advisor = {.situation = situation, .answer = answer, .want = symptom->request};

    *answer = (Answer){symptom, strings_new(), strings_new(), strings_new(),
                       g_ptr_array_new_with_free_func(fix_free)};
    if (symptom->kind <= SYMPTOM_LAST_OF_INSTALLERS)
        advise_installer(&advisor);
    else
        advise_runtime(&advisor);
    return answer;
}

void answer_free(Answer *answer)
{
    g_ptr_array_unref(answer->causes);
    g_ptr_array_unref(answer->host_facts);
    g_ptr_array_unref(answer->notes);
    g_ptr_array_unref(answer->fixes);
    g_free(answer);
}
