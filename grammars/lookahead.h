// For scanners that decide whether a word is a keyword by what follows it, as compilers do. Where such a scanner declines, the
// grammar's lexer reads a plain name, so the word needs no conflicts in the tables.
#ifndef LOOKAHEAD_H
#define LOOKAHEAD_H
#include "tree_sitter/parser.h"
#include <wctype.h>

/** A longer word is cut short, and is then like no keyword. */
typedef struct {
  char text[24];
} Word;

static inline bool starts_name(int32_t c) {
  return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_' || c == '$' || (c > 0xa0 && !iswspace(c));
}

static inline bool continues_name(int32_t c) { return starts_name(c) || (c >= '0' && c <= '9'); }

static inline Word read_word(TSLexer *lexer) {
  Word word = {{0}};
  for (unsigned length = 0; continues_name(lexer->lookahead); lexer->advance(lexer, false))
    if (length < sizeof word.text - 1) word.text[length++] = lexer->lookahead < 0x80 ? lexer->lookahead : '?';
  return word;
}

/** `words` has a space between each two. */
static inline bool is_among(const Word *word, const char *words) {
  while (*words) {
    const char *own = word->text;
    while (*own && *own == *words) own++, words++;
    if (!*own && (*words == ' ' || !*words)) return true;
    while (*words && *words++ != ' ') {}
  }
  return false;
}

/** Gives the next character on the line. */
static inline int32_t pass_blanks(TSLexer *lexer) {
  while (lexer->lookahead == ' ' || lexer->lookahead == '\t') lexer->advance(lexer, false);
  return lexer->lookahead;
}

static inline int32_t pass_space(TSLexer *lexer) {
  while (iswspace(lexer->lookahead)) lexer->advance(lexer, false);
  return lexer->lookahead;
}

static inline bool take(TSLexer *lexer, int32_t character) {
  if (lexer->lookahead != character) return false;
  lexer->advance(lexer, false);
  return true;
}

static inline bool found(TSLexer *lexer, TSSymbol symbol) {
  lexer->result_symbol = symbol;
  return true;
}
#endif
