/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The commands. Each takes its own name as argv[0], and is the one job of the file so named. */
#pragma once

#include <glib.h>

typedef gboolean CommandFunc(char **argv, GError **error);

CommandFunc command_verify;
CommandFunc command_build;
CommandFunc command_source;
CommandFunc command_releases;
CommandFunc command_fetch;
CommandFunc command_repo;
CommandFunc command_pin;
CommandFunc command_resolve;
CommandFunc command_doctor;
