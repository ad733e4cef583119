// Parses tensorflow.Example: a map from names to lists of strings, floats or integers. A first pass finds and counts
// each wanted list in each example, and a second copies them into the outputs.
#include <inttypes.h>
#include <stdlib.h>

#include "ops.h"
#include "runtime/calls/attr_list.h"
#include "tensorflow/data/elements.h"

enum { EXAMPLE_FEATURES = 1, FEATURES_ENTRY = 1, LIST_VALUE = 1 };
enum { BYTES_LIST = 1, FLOAT_LIST, INT64_LIST };
static const DType list_dtypes[] = {[BYTES_LIST] = TF_STRING, [FLOAT_LIST] = TF_FLOAT, [INT64_LIST] = TF_INT64};

typedef struct {
  Wire bytes;
  int64_t count;
  bool is_present;
} ValueList;

typedef struct {
  Wire key;
  DType dtype;
  ValueList *lists;  // one for each example
  int64_t total, longest;
} Feature;

typedef struct {
  Call *call;
  const Tensor *serialized;
  int sparse_count, dense_count, ragged_count, count;
  Feature *features, **by_key;  // the first in that order
} Batch;

static int compare_keys(const void *a, const void *b) {
  Wire x = (*(Feature *const *)a)->key, y = (*(Feature *const *)b)->key;
  if (wire_left(x) != wire_left(y)) return wire_left(x) < wire_left(y) ? -1 : 1;
  return wire_left(x) ? memcmp(x.at, y.at, wire_left(x)) : 0;
}

// Counts a list's values, and stores them from `start` on unless `into` is NULL.
static int64_t read_values(Wire list, DType dtype, Tensor *into, int64_t start, Status *status) {
  int64_t count = 0;
  for (WireField field; status_ok(status) && wire_next(&list, &field, status);) {
    if (field.number != LIST_VALUE) continue;
    if (dtype == TF_STRING) {
      if (field.type != WIRE_BYTES) invalid(status, "a list of strings holds a number");
      if (into) set_string(into, start + count, field.bytes, status);
      count++;
      continue;
    }
    for (uint64_t bits; wire_next_repeated(&field, dtype == TF_FLOAT ? WIRE_FIXED32 : WIRE_VARINT, &bits, status);) {
      if (into && dtype == TF_INT64) set_int(into, start + count, bits);
      if (into && dtype == TF_FLOAT) memcpy(element_at(into, start + count), &(uint32_t){bits}, sizeof(float));
      count++;
    }
  }
  return count;
}

// The last field of a message that is a string or a message, and numbered from `low` to `high`.
static WireField last_field(Wire message, uint32_t low, uint32_t high, Status *status) {
  WireField last = {0};
  for (WireField field; status_ok(status) && wire_next(&message, &field, status);) {
    if (field.number >= low && field.number <= high && field.type == WIRE_BYTES) last = field;
  }
  return last;
}

// Of entries with one key, the last counts. Until it is known, `bytes` holds the whole Feature message.
static bool find_entries(Batch *batch, int64_t example, Status *status) {
  Wire message = string_at(batch->serialized, example);
  for (WireField features, entry; status_ok(status) && wire_next(&message, &features, status);) {
    while (features.number == EXAMPLE_FEATURES && status_ok(status) && wire_next(&features.bytes, &entry, status)) {
      if (entry.number != FEATURES_ENTRY) continue;
      Feature *wanted = &(Feature){.key = last_field(entry.bytes, ENTRY_KEY, ENTRY_KEY, status).bytes};
      Feature **found = bsearch(&wanted, batch->by_key, batch->count, sizeof wanted, compare_keys);
      if (found) (*found)->lists[example].bytes = wire_bytes(entry.bytes, ENTRY_VALUE);
    }
  }
  return status_ok(status) || fail_within(status, "could not parse it as an Example");
}

static bool count_values(Feature *feature, ValueList *list, Status *status) {
  WireField kind = last_field(list->bytes, BYTES_LIST, INT64_LIST, status);
  if (kind.number && list_dtypes[kind.number] != feature->dtype) {
    return invalid(status, "it holds %s, not %s", dtype_name(list_dtypes[kind.number]), dtype_name(feature->dtype));
  }
  *list = (ValueList){kind.bytes, read_values(kind.bytes, feature->dtype, NULL, 0, status), kind.number != 0};
  feature->total += list->count;
  feature->longest = max_i64(feature->longest, list->count);
  return status_ok(status);
}

// Says where the failure lies. `feature` may be NULL.
static bool fail_in(Status *status, int64_t example, const Feature *feature) {
  Status cause = *status;
  if (!feature) return fail(status, cause.code, "example %" PRId64 ": %s", example, cause.message);
  return fail(status, cause.code, "example %" PRId64 ", feature '%.*s': %s", example, WIRE_TEXT(feature->key),
              cause.message);
}

static bool find_lists(Batch *batch) {
  Status *status = batch->call->status;
  qsort(batch->by_key, batch->count, sizeof *batch->by_key, compare_keys);
  for (int i = 1; i < batch->count; i++) {
    if (compare_keys(&batch->by_key[i - 1], &batch->by_key[i]) != 0) continue;
    return invalid(status, "the key '%.*s' is asked for twice", WIRE_TEXT(batch->by_key[i]->key));
  }
  for (int64_t example = 0; example < batch->serialized->size; example++) {
    if (!find_entries(batch, example, status)) return fail_in(status, example, NULL);
    for (Feature *feature = batch->features; feature < batch->features + batch->count; feature++) {
      if (!count_values(feature, &feature->lists[example], status)) return fail_in(status, example, feature);
    }
  }
  return true;
}

static bool output_values(const Batch *batch, const Feature *feature, int index) {
  Tensor *values = vector_output(batch->call, index, feature->total);
  for (int64_t example = 0, at = 0; values && example < batch->serialized->size; example++) {
    at += read_values(feature->lists[example].bytes, feature->dtype, values, at, batch->call->status);
  }
  return status_ok(batch->call->status);
}

static bool output_sparse(const Batch *batch, const Feature *feature, int index) {
  int rank = batch->serialized->rank + 1;
  Tensor *indices = matrix_output(batch->call, index, feature->total, rank);
  for (int64_t example = 0, at = 0; indices && example < batch->serialized->size; example++) {
    for (int64_t column = 0; column < feature->lists[example].count; column++) {
      if (rank == 2) set_int(indices, at++, example);
      set_int(indices, at++, column);
    }
  }
  int64_t shape[] = {batch->serialized->size, feature->longest};
  return output_values(batch, feature, index + batch->sparse_count) &&
         ints_output(batch->call, index + 2 * batch->sparse_count, shape + 2 - rank, rank);
}

// A single example has no splits.
static bool output_ragged(const Batch *batch, const Feature *feature, int index) {
  int64_t examples = batch->serialized->size, *splits = frame_array(batch->call->frame, examples + 1, sizeof *splits);
  if (!splits) return false;
  splits[0] = 0;
  for (int64_t i = 0; i < examples; i++) splits[i + 1] = splits[i] + feature->lists[i].count;
  return output_values(batch, feature, index) &&
         ints_output(batch->call, index + batch->ragged_count, splits, batch->serialized->rank ? examples + 1 : 0);
}

// If the first dimension of `each` is unknown, it takes the longest list's, and `fallback` pads the others.
static bool output_dense(const Batch *batch, const Feature *feature, int index, Shape each, const Tensor *fallback) {
  Status *status = batch->call->status;
  bool is_padded = each.rank > 0 && each.dims[0] == -1;
  int64_t step;
  if (!shape_size(each.rank - is_padded, each.dims + is_padded, &step, status)) return false;
  if (is_padded ? fallback->size != 1
                : fallback->size && !dims_equal(fallback->rank, fallback->shape, each.rank, each.dims)) {
    return invalid(status, "feature '%.*s' has shape %s, so its default cannot have shape %s", WIRE_TEXT(feature->key),
                   dims_text(each.rank, each.dims).text, SHAPE_OF(fallback));
  }
  if (is_padded) each.dims[0] = step ? feature->longest / step : 0;
  Shape shape;
  shape_set(&shape, batch->serialized->rank, batch->serialized->shape);
  if (!shape_extend(&shape, each.rank, each.dims, status) || !call_output(batch->call, index, shape.rank, shape.dims))
    return false;
  Tensor *values = batch->call->out[index];
  int64_t width = is_padded ? each.dims[0] * step : step;
  for (int64_t example = 0; example < batch->serialized->size; example++) {
    const ValueList *list = &feature->lists[example];
    if (is_padded && step ? list->count % step != 0 : list->is_present && list->count != step) {
      invalid(status, "it has %" PRId64 " values, not %s%" PRId64, list->count, is_padded ? "a multiple of " : "",
              step);
    } else if (is_padded || list->is_present) {
      read_values(list->bytes, feature->dtype, values, example * width, status);
      for (int64_t i = list->count; i < width; i++) copy_run(values, example * width + i, fallback, 0, 1, status);
    } else if (fallback->size) {
      copy_run(values, example * width, fallback, 0, width, status);
    } else {
      invalid(status, "it is required, but could not be found");
    }
    if (!status_ok(status)) return fail_in(status, example, feature);
  }
  return true;
}

static bool output_features(const Batch *batch) {
  Call *call = batch->call;
  const Feature *feature = batch->features;
  Attr shapes = ATTR(call, dense_shapes);
  Tensor **defaults = call->in + call->input_count - batch->dense_count;
  int index = 3 * batch->sparse_count;
  bool ok = true;
  for (int i = 0; ok && i < batch->sparse_count; i++) ok = output_sparse(batch, feature++, i);
  for (int i = 0; ok && i < batch->dense_count; i++) {
    Shape each;
    ok = unpack_shape(&shapes, &each) && each.rank >= 0
             ? output_dense(batch, feature++, index++, each, defaults[i])
             : invalid(call->status, "dense_shapes must hold a shape of known rank for each dense feature");
  }
  for (int i = 0; ok && i < batch->ragged_count; i++) ok = output_ragged(batch, feature++, index++);
  return ok && (!shapes.count || invalid(call->status, "there are more dense_shapes than dense features"));
}

static bool expect_count(Call *call, int64_t count, int64_t expected, const char *what) {
  return count == expected || invalid(call->status, "expected %" PRId64 " %s, not %" PRId64, expected, what, count);
}

// Leaves the keys for the caller to set.
static bool open_batch(Batch *batch, Call *call, int64_t sparse_count) {
  Ints types[] = {ATTR_INTS(call, sparse_types), ATTR_INTS(call, Tdense), ATTR_INTS(call, ragged_value_types)};
  int count = types[0].count + types[1].count + types[2].count;
  *batch = (Batch){call, call->in[0], types[0].count, types[1].count, types[2].count, count, NULL, NULL};
  if (!expect_count(call, types[0].count, sparse_count, "sparse_types") ||
      !expect_count(call, ATTR(call, ragged_split_types).count, types[2].count, "ragged_split_types")) {
    return false;
  }
  int64_t examples = batch->serialized->size;
  batch->features = frame_array(call->frame, count, sizeof *batch->features);
  batch->by_key = frame_array(call->frame, count, sizeof *batch->by_key);
  ValueList *lists = frame_array(call->frame, examples, max_i64(count, 1) * sizeof *lists);
  if (!lists) return false;
  memset(lists, 0, examples * count * sizeof *lists);
  for (int group = 0, i = 0; group < COUNT_OF(types); group++) {
    for (int k = 0; k < types[group].count; k++, i++) {
      batch->features[i] = (Feature){.dtype = types[group].values[k], .lists = lists + i * examples};
      batch->by_key[i] = &batch->features[i];
    }
  }
  return true;
}

bool parse_example_kernel(Call *call) {
  Batch batch;
  if (!expect_rank(call, 0, 1) || !open_batch(&batch, call, ATTR(call, Nsparse).i) ||
      !expect_count(call, ATTR(call, Ndense).i, batch.dense_count, "dense_keys")) {
    return false;
  }
  for (int i = 0; i < batch.count; i++) {
    if (!expect_rank(call, 2 + i, 0)) return false;
    batch.features[i].key = string_at(call->in[2 + i], 0);
  }
  return find_lists(&batch) && output_features(&batch);
}

bool parse_example_v2_kernel(Call *call) {
  Batch batch;
  if ((call->in[0]->rank && !expect_rank(call, 0, 1)) || !open_batch(&batch, call, ATTR(call, num_sparse).i))
    return false;
  int counts[] = {batch.sparse_count, batch.dense_count, batch.ragged_count};
  for (int group = 0, i = 0; group < COUNT_OF(counts); group++) {
    const Tensor *keys = call->in[2 + group];
    if (!expect_count(call, keys->size, counts[group], call_input_name(call, 2 + group))) return false;
    for (int k = 0; k < counts[group]; k++) batch.features[i++].key = string_at(keys, k);
  }
  return find_lists(&batch) && output_features(&batch);
}

static bool read_keys(Call *call, Attr keys, Feature *features, int count, const char *name) {
  int found = 0;
  size_t size;
  for (const char *key; unpack_string(&keys, &key, &size); found++) {
    if (found < count) features[found].key = wire_over(key, size);
  }
  return expect_count(call, found, count, name);
}

bool parse_single_example_kernel(Call *call) {
  Batch batch;
  return expect_rank(call, 0, 0) && open_batch(&batch, call, ATTR(call, num_sparse).i) &&
         read_keys(call, ATTR(call, sparse_keys), batch.features, batch.sparse_count, "sparse_keys") &&
         read_keys(call, ATTR(call, dense_keys), batch.features + batch.sparse_count, batch.dense_count,
                   "dense_keys") &&
         find_lists(&batch) && output_features(&batch);
}
