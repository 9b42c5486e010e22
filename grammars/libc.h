// What web-tree-sitter gives a grammar of the C library. It stands in for each of that library's headers.
#ifndef LIBC_H
#define LIBC_H
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef int wint_t;

#define assert(condition) ((void)0)
#define abort() __builtin_trap()

void *malloc(size_t), *calloc(size_t, size_t), *realloc(void *, size_t), free(void *);
void *memchr(const void *, int, size_t), *memset(void *, int, size_t);
void *memcpy(void *, const void *, size_t), *memmove(void *, const void *, size_t);
int memcmp(const void *, const void *, size_t), strcmp(const char *, const char *), strncmp(const char *, const char *, size_t);
size_t strlen(const char *);
char *strncpy(char *, const char *, size_t);
int iswalnum(wint_t), iswalpha(wint_t), iswblank(wint_t), iswdigit(wint_t), iswlower(wint_t);
int iswpunct(wint_t), iswspace(wint_t), iswupper(wint_t), iswxdigit(wint_t);
wint_t towlower(wint_t), towupper(wint_t);

static inline int isdigit(int character) { return character >= '0' && character <= '9'; }
#endif
