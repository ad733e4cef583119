// Threads that share each kernel of a small model spend as long on meeting as on its work. If no example of its batch
// affects another, the batch can be cut into *pieces* instead, and a thread takes a piece from end to end.
#pragma once

#include "tensorflow/rewriting/rewriter.h"

enum { MOST_PIECES = 64 };

// Where that pays, changes the steps to those for one piece of the first axis of every argument and result. Gives the
// number of pieces, or 1. It follows from the shapes alone, so the results do not depend on the number of threads.
int cut_into_pieces(Rewriter *rewriter);
