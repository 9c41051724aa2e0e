/* A serial port in raw mode, 8N1. Any failure ends the program with its cause and status 3. */
#ifndef LINE_H
#define LINE_H

#include <stddef.h>
#include <stdint.h>

#define LINE_DEFAULT_BAUD "115200"

enum { EXIT_USAGE = 2, EXIT_LINE = 3 };

typedef struct {
    const char *path;
    int in;
    int out;
} Line;

/*
 * The path "-" is standard input and output, and the end of that input ends the program with status 0.
 * A baud rate that the system lacks ends the program with EXIT_USAGE.
 */
Line line_open(const char *path, const char *baud);

/* Waits for at least one byte, and returns how many were read. */
size_t line_read(const Line *line, uint8_t *bytes, size_t capacity);

void line_write(const Line *line, const uint8_t *bytes, size_t length);

#endif
