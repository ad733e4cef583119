#include "ops/linear/einsum_equation.h"

#include <string.h>

// A symbol is a letter's code, or, below those, the place of an axis under an ellipsis, counted from its end.
enum { SYMBOL_LIMIT = 128, NO_ELLIPSIS = -1 };
_Static_assert(MAX_RANK <= 'A', "ellipsis axes and letters need different symbols");

// One operand's part of the text.
typedef struct {
  int letter_count;
  char letters[MAX_RANK];
  int ellipsis;  // the number of letters before it, or NO_ELLIPSIS
} Term;

typedef struct {
  const char *at, *end;
  Equation *equation;
  Status *status;
  int ellipsis_rank;
  uint8_t uses[SYMBOL_LIMIT];  // among the inputs: 0, 1, or 2 for more
  uint8_t labels[SYMBOL_LIMIT];
} Parser;

static bool is_letter(int c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

static bool at_end(Parser *parser) {
  while (parser->at < parser->end && *parser->at == ' ') parser->at++;
  return parser->at == parser->end;
}

static bool accept(Parser *parser, const char *token) {
  ptrdiff_t length = strlen(token);
  if (at_end(parser) || parser->end - parser->at < length || memcmp(parser->at, token, length) != 0) return false;
  parser->at += length;
  return true;
}

static bool read_term(Parser *parser, Term *term) {
  term->letter_count = 0;
  term->ellipsis = NO_ELLIPSIS;
  while (!at_end(parser)) {
    if (is_letter(*parser->at)) {
      if (term->letter_count == MAX_RANK) return invalid(parser->status, "a term has more than %d labels", MAX_RANK);
      term->letters[term->letter_count++] = *parser->at++;
    } else if (accept(parser, "...")) {
      if (term->ellipsis != NO_ELLIPSIS) return invalid(parser->status, "a term has two ellipses");
      term->ellipsis = term->letter_count;
    } else {
      break;
    }
  }
  return true;
}

static int symbol_of_axis(const Term *term, int rank, int axis) {
  int hidden = rank - term->letter_count;
  if (axis < term->ellipsis) return term->letters[axis];
  return hidden > 0 && axis < term->ellipsis + hidden ? term->ellipsis + hidden - 1 - axis
                                                      : term->letters[axis - hidden];
}

static bool label_input(Parser *parser, const Term *term, Subscripts *input, int index) {
  int hidden = input->rank - term->letter_count;
  if (hidden < 0 || (hidden > 0 && term->ellipsis == NO_ELLIPSIS)) {
    return invalid(parser->status, "input %d has %d dimensions, but its term has %d labels", index, input->rank,
                   term->letter_count);
  }
  if (hidden > parser->ellipsis_rank) parser->ellipsis_rank = hidden;
  Equation *equation = parser->equation;
  for (int axis = 0; axis < input->rank; axis++) {
    int symbol = symbol_of_axis(term, input->rank, axis);
    if (parser->uses[symbol] == 0) {
      if (equation->label_count == EINSUM_MAX_LABELS) {
        return invalid(parser->status, "there are more than %d different axes", EINSUM_MAX_LABELS);
      }
      equation->names[equation->label_count] = is_letter(symbol) ? symbol : '.';
      parser->labels[symbol] = equation->label_count++;
    }
    if (parser->uses[symbol] < 2) parser->uses[symbol]++;
    input->labels[axis] = parser->labels[symbol];
  }
  return true;
}

static bool too_many_outputs(Parser *parser) {
  return invalid(parser->status, "the output has more than %d dimensions", MAX_RANK);
}

static bool imply_output(Parser *parser, Term *term) {
  term->letter_count = term->ellipsis = 0;
  for (int letter = 'A'; letter <= 'z'; letter++) {
    if (parser->uses[letter] != 1) continue;
    if (term->letter_count == MAX_RANK) return too_many_outputs(parser);
    term->letters[term->letter_count++] = letter;
  }
  return true;
}

static bool label_output(Parser *parser, const Term *term) {
  if (parser->ellipsis_rank > 0 && term->ellipsis == NO_ELLIPSIS) {
    return invalid(parser->status, "the output needs '...' for %d more dimensions", parser->ellipsis_rank);
  }
  Subscripts *output = &parser->equation->output;
  output->rank = term->letter_count + parser->ellipsis_rank;
  if (output->rank > MAX_RANK) return too_many_outputs(parser);
  for (int axis = 0; axis < output->rank; axis++) {
    int symbol = symbol_of_axis(term, output->rank, axis);
    if (!parser->uses[symbol]) return invalid(parser->status, "the output's label '%c' is in no input", symbol);
    if (memchr(output->labels, parser->labels[symbol], axis)) {
      return invalid(parser->status, "the output has the label '%c' twice", symbol);
    }
    output->labels[axis] = parser->labels[symbol];
  }
  return true;
}

// Whether the text ends here, or goes on with one of `followers`.
static bool expect_end(Parser *parser, const char *followers) {
  if (at_end(parser)) return true;
  unsigned char next = *parser->at;
  if (next != '\0' && strchr(followers, next)) return true;
  return next > ' ' && next <= '~' ? invalid(parser->status, "unexpected '%c'", next)
                                   : invalid(parser->status, "unexpected byte 0x%02x", next);
}

bool einsum_parse(const char *text, int length, Subscripts *inputs, int input_count, Equation *equation,
                  Status *status) {
  Parser parser = {.at = text, .end = text + length, .equation = equation, .status = status};
  equation->label_count = 0;
  Term term;
  int terms = 0;
  do {
    if (!read_term(&parser, &term) || !expect_end(&parser, ",-")) return false;
    if (terms < input_count && !label_input(&parser, &term, &inputs[terms], terms)) return false;
    terms++;
  } while (accept(&parser, ","));
  if (terms != input_count) return invalid(status, "there are %d terms for %d inputs", terms, input_count);
  bool has_output = accept(&parser, "->") ? read_term(&parser, &term) : imply_output(&parser, &term);
  return has_output && expect_end(&parser, "") && label_output(&parser, &term);
}
