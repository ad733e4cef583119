// Attributes that are lists of strings or of shapes. Each is packed into words, which Attr.count counts, so that it is
// copied, compared and stored as a list of ints is: an item's length or rank, then its bytes or its dimensions.
#pragma once

#include "core/shape.h"
#include "core/text.h"
#include "runtime/calls/op.h"

static inline bool attr_is_packed(const AttrDef *def) {
  return def->is_list && (def->type == TF_ATTR_STRING || def->type == TF_ATTR_SHAPE);
}

void pack_string(Text *words, const void *data, size_t size);
// A negative rank is unknown.
void pack_shape(Text *words, int rank, const int64_t *dims);
static inline Attr packed_attr(const Text *words) {
  return (Attr){.text = words->data, .count = words->size / sizeof(int64_t), .is_set = true};
}

// These take the first item off `list`. False at its end, or if a stored function's words hold no such item.
bool unpack_string(Attr *list, const char **data, size_t *size);
bool unpack_shape(Attr *list, Shape *shape);
