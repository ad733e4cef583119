#include "base/os/numbers.h"

#include <locale.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

#include "base/os/mutex.h"

static locale_t plain;  // were it missing, uselocale would change nothing

static void make_plain(void) { plain = newlocale(LC_ALL_MASK, "C", (locale_t)0); }

void use_plain_numbers(NumberStyle *previous) {
  static Once once = ONCE_INIT;
  run_once(&once, make_plain);
  previous->locale = uselocale(plain);
}

void restore_numbers(const NumberStyle *previous) { uselocale(previous->locale); }
