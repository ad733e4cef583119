#include "cpu/simd/move.h"

#include <string.h>

#include "cpu/simd/copy_bytes.h"
#include "cpu/simd/lanes.h"

typedef uint8_t Bytes __attribute__((vector_size(16)));
typedef uint16_t Shorts __attribute__((vector_size(16)));
typedef uint32_t Words __attribute__((vector_size(16)));
typedef uint64_t Longs __attribute__((vector_size(16)));

// Rows shorter than this are walked down the columns instead.
enum { SHORT_ROW = 8 };
// Up to this width, calling memcpy or starting a loop that the compiler vectorises takes longer than a row's stores.
enum { NARROW_ROW_BYTES = 512 };

#define ZIP(Type, ...) (Bytes) __builtin_shufflevector((Type)a, (Type)b, __VA_ARGS__)

// Interleaves the items of the low, or of the high, halves of two vectors.
ALWAYS_INLINE Bytes zip_low(Bytes a, Bytes b, int bytes) {
  return bytes == 1   ? ZIP(Bytes, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23)
         : bytes == 2 ? ZIP(Shorts, 0, 8, 1, 9, 2, 10, 3, 11)
         : bytes == 4 ? ZIP(Words, 0, 4, 1, 5)
                      : ZIP(Longs, 0, 2);
}

ALWAYS_INLINE Bytes zip_high(Bytes a, Bytes b, int bytes) {
  return bytes == 1   ? ZIP(Bytes, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31)
         : bytes == 2 ? ZIP(Shorts, 4, 12, 5, 13, 6, 14, 7, 15)
         : bytes == 4 ? ZIP(Words, 2, 6, 3, 7)
                      : ZIP(Longs, 1, 3);
}

// Transposes a square whose side is one vector. Each round zips its top half with its bottom half.
ALWAYS_INLINE void transpose_square(char *to, int64_t to_row, const char *from, int64_t from_row, int bytes) {
  const int side = sizeof(Bytes) / bytes;
  Bytes rows[sizeof(Bytes)], zipped[sizeof(Bytes)];
#pragma GCC unroll 16
  for (int i = 0; i < side; i++) memcpy(&rows[i], from + i * from_row, sizeof(Bytes));
#pragma GCC unroll 4
  for (int round = 0; round < __builtin_ctz(side); round++) {
#pragma GCC unroll 8
    for (int i = 0; i < side / 2; i++) {
      zipped[2 * i] = zip_low(rows[i], rows[i + side / 2], bytes);
      zipped[2 * i + 1] = zip_high(rows[i], rows[i + side / 2], bytes);
    }
#pragma GCC unroll 16
    for (int i = 0; i < side; i++) rows[i] = zipped[i];
  }
#pragma GCC unroll 16
  for (int i = 0; i < side; i++) memcpy(to + i * to_row, &rows[i], sizeof(Bytes));
}

// Both extents are at least a square's side. The last square along each overlaps its neighbour.
ALWAYS_INLINE void transpose_squares(char *to, int64_t to_row, const char *from, int64_t from_row, int64_t rows,
                                     int64_t columns, int bytes) {
  const int side = sizeof(Bytes) / bytes;
  for (int64_t i = 0; i < columns; i += side) {
    int64_t column = min_i64(i, columns - side);
    for (int64_t j = 0; j < rows; j += side) {
      int64_t row = min_i64(j, rows - side);
      transpose_square(to + row * to_row + column * bytes, to_row, from + column * from_row + row * bytes, from_row,
                       bytes);
    }
  }
}

// Rows that are a power of two apart compete for one set of the cache. Through a compact tile, each side is walked
// along its rows, so that no line has to stay there.
ALWAYS_INLINE void transpose(char *to, int64_t to_row, const char *from, int64_t from_row, int64_t rows,
                             int64_t columns, int bytes) {
  _Alignas(64) char tile[COPY_TILE_BYTES];
  int64_t width = columns * bytes;
  bool staged = to_row > width && rows * width <= COPY_TILE_BYTES;
  transpose_squares(staged ? tile : to, staged ? width : to_row, from, from_row, rows, columns, bytes);
  for (int64_t row = 0; staged && row < rows; row++) copy_bytes(to + row * to_row, tile + row * width, width);
}

ALWAYS_INLINE void move_spaced(char *restrict to, int64_t to_step, const char *restrict from, int64_t from_step,
                               int64_t count, int bytes) {
#pragma GCC unroll 4
  for (int64_t i = 0; i < count; i++) memcpy(to + i * to_step, from + i * from_step, bytes);
}

// With the commonest steps as constants, the compiler makes shuffles of them.
ALWAYS_INLINE void move_row(char *to, int64_t to_step, const char *from, int64_t from_step, int64_t count, int bytes) {
  if (to_step != bytes) {
    move_spaced(to, to_step, from, from_step, count, bytes);
  } else if (from_step == 0) {
    char item[MAX_ITEM_BYTES];
    memcpy(item, from, bytes);
    move_spaced(to, bytes, item, 0, count, bytes);
  } else if (from_step == -bytes) {
    move_spaced(to, bytes, from, -bytes, count, bytes);
  } else if (from_step == 2 * bytes) {
    move_spaced(to, bytes, from, 2 * bytes, count, bytes);
  } else if (from_step == 3 * bytes) {
    move_spaced(to, bytes, from, 3 * bytes, count, bytes);
  } else {
    move_spaced(to, bytes, from, from_step, count, bytes);
  }
}

// Fills each row with one item, in stores of `piece` bytes, of which the last overlaps the one before it.
ALWAYS_INLINE void fill_rows(char *to, int64_t to_row, const char *from, int64_t from_row, int64_t rows, int64_t width,
                             int bytes, int piece) {
  typedef uint64_t Piece __attribute__((vector_size(SIMD_BYTES)));
  KEEP_LOOP for (; rows > 0; rows--, to += to_row, from += from_row) {
    uint64_t item = 0;
    memcpy(&item, from, bytes);
    Piece items = (Piece){0} + item * (UINT64_MAX / (UINT64_MAX >> (64 - 8 * bytes)));
    KEEP_LOOP for (int64_t at = 0; at < width - piece; at += piece) memcpy(to + at, &items, piece);
    memcpy(to + width - piece, &items, piece);
  }
}

// The rows are at least a vector wide. The last vector of each overlaps the one before it.
static __attribute__((noinline)) void copy_narrow_rows(char *to, int64_t to_row, const char *from, int64_t from_row,
                                                       int64_t rows, int64_t width) {
  typedef char Piece __attribute__((vector_size(SIMD_BYTES), aligned(1), may_alias));
  KEEP_LOOP for (; rows > 0; rows--, to += to_row, from += from_row) {
    KEEP_LOOP for (int64_t at = 0; at < width - SIMD_BYTES; at += SIMD_BYTES) {
      *(Piece *)(to + at) = *(const Piece *)(from + at);
    }
    *(Piece *)(to + width - SIMD_BYTES) = *(const Piece *)(from + width - SIMD_BYTES);
  }
}

ALWAYS_INLINE void move_items(char *to, Steps to_steps, const char *from, Steps from_steps, int64_t rows,
                              int64_t columns, int bytes) {
  const int side = sizeof(Bytes) / bytes;
  const int64_t width = columns * bytes;
  bool are_adjacent = from_steps.column == bytes && to_steps.column == bytes && columns > 1;
  if (are_adjacent && width >= SIMD_BYTES && width <= NARROW_ROW_BYTES) {
    copy_narrow_rows(to, to_steps.row, from, from_steps.row, rows, width);
  } else if (are_adjacent) {
    for (int64_t row = 0; row < rows; row++) {
      copy_bytes(to + row * to_steps.row, from + row * from_steps.row, width);
    }
  } else if (side > 1 && to_steps.column == bytes && from_steps.row == bytes && from_steps.column != 0 &&
             rows >= side && columns >= side) {
    transpose(to, to_steps.row, from, from_steps.column, rows, columns, bytes);
  } else if (side > 1 && to_steps.column == bytes && from_steps.column == 0 && width >= (int)sizeof(Bytes) &&
             width <= NARROW_ROW_BYTES) {
    width >= SIMD_BYTES ? fill_rows(to, to_steps.row, from, from_steps.row, rows, width, bytes, SIMD_BYTES)
                        : fill_rows(to, to_steps.row, from, from_steps.row, rows, width, bytes, sizeof(Bytes));
  } else if (columns < SHORT_ROW && rows > columns) {
    // A band of rows at a time, so that it is still in the cache for the next column.
    enum { BAND = 256 };
    for (int64_t row = 0; row < rows; row += BAND) {
      for (int64_t i = 0; i < columns; i++) {
        move_spaced(to + row * to_steps.row + i * to_steps.column, to_steps.row,
                    from + row * from_steps.row + i * from_steps.column, from_steps.row, min_i64(BAND, rows - row),
                    bytes);
      }
    }
  } else {
    for (int64_t row = 0; row < rows; row++) {
      move_row(to + row * to_steps.row, to_steps.column, from + row * from_steps.row, from_steps.column, columns,
               bytes);
    }
  }
}

enum { MASK_RUN = 64 };

ALWAYS_INLINE bool any_true(const char *mask) {
  uint64_t words[MASK_RUN / sizeof(uint64_t)], any = 0;
  memcpy(words, mask, sizeof words);
  for (int i = 0; i < COUNT_OF(words); i++) any |= words[i];
  return any;
}

// A run of adjacent elements is either left alone or rewritten whole, which needs no branch on each.
#define DEFINE_LOOPS(bytes, Item)                                                                          \
  static void move_##bytes(char *to, Steps to_steps, const char *from, Steps from_steps, int64_t rows,     \
                           int64_t columns) {                                                              \
    move_items(to, to_steps, from, from_steps, rows, columns, bytes);                                      \
  }                                                                                                        \
  static void fill_masked_##bytes(char *restrict to, int64_t to_step, const char *mask, int64_t mask_step, \
                                  int64_t count, const char *item) {                                       \
    Item value;                                                                                            \
    memcpy(&value, item, bytes);                                                                           \
    int64_t done = 0;                                                                                      \
    for (; to_step == bytes && mask_step == 1 && done + MASK_RUN <= count; done += MASK_RUN) {             \
      if (!any_true(mask + done)) continue;                                                                \
      for (int64_t i = done; i < done + MASK_RUN; i++) {                                                   \
        Item old, chosen = -(Item)(mask[i] != 0);                                                          \
        memcpy(&old, to + i * bytes, bytes);                                                               \
        memcpy(to + i * bytes, &(Item){(value & chosen) | (old & ~chosen)}, bytes);                        \
      }                                                                                                    \
    }                                                                                                      \
    for (; done < count; done++) {                                                                         \
      if (mask[done * mask_step]) memcpy(to + done * to_step, &value, bytes);                              \
    }                                                                                                      \
  }

DEFINE_LOOPS(1, uint8_t)
DEFINE_LOOPS(2, uint16_t)
DEFINE_LOOPS(4, uint32_t)
DEFINE_LOOPS(8, uint64_t)
DEFINE_LOOPS(16, unsigned __int128)

const MoveLoops SIMD_TABLE(move_loops) = {
    {move_1, move_2, move_4, move_8, move_16},
    {fill_masked_1, fill_masked_2, fill_masked_4, fill_masked_8, fill_masked_16},
};
