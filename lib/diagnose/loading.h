#pragma once

#include "loader/loader.h"

/* The process that ol_diagnose_loading has examined. It lasts as long as the diagnosis. */
ol_loader *ol_diagnosis_loader(const ol_diagnosis *diagnosis);
