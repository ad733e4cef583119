#include "base/os/numbers.h"

#include <locale.h>
#include <stdio.h>
#include <string.h>

void use_plain_numbers(NumberStyle *previous) {
  *previous->name = '\0';
  if (strcmp(localeconv()->decimal_point, ".") == 0) return;
  previous->was_per_thread = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE) == _ENABLE_PER_THREAD_LOCALE;
  snprintf(previous->name, sizeof previous->name, "%s", setlocale(LC_NUMERIC, NULL));
  setlocale(LC_NUMERIC, "C");
}

void restore_numbers(const NumberStyle *previous) {
  if (!*previous->name) return;
  setlocale(LC_NUMERIC, previous->name);
  if (!previous->was_per_thread) _configthreadlocale(_DISABLE_PER_THREAD_LOCALE);
}
