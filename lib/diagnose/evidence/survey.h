/* Collects definitions, usable or not: all of those on the line, and from any other file those that
 * have the name of a missing symbol. */
#pragma once

#include "diagnose/evidence/definitions.h"

void ol_survey_line(ol_context *context);
/* A program counts as one more shared library on the line. */
void ol_survey_program(ol_context *context, ol_object *program, bool is_own);
void ol_survey_file(ol_context *context, struct place where);
