// Makes a function of a rewriter's steps.
#pragma once

#include "tensorflow/rewriting/rewriter.h"

// The rewriter's owner owns it. `hides_shapes` is that of the functions that the steps came from.
Function *outline_steps(Rewriter *rewriter, bool hides_shapes);
