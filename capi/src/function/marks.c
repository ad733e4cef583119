#include "function/marks.h"

Marks new_marks(void) {
  static _Atomic uint64_t last;
  return (Marks){++last};
}
