// The decimal point of printf and strtod, which follow the program's locale.
#pragma once

#include <stdbool.h>

// What one system or another needs in order to go back.
typedef struct {
  void *locale;
  bool was_per_thread;
  char name[128];
} NumberStyle;

// Makes it a full stop on this thread, until restore_numbers.
void use_plain_numbers(NumberStyle *previous);
void restore_numbers(const NumberStyle *previous);
