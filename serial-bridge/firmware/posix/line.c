/* For CRTSCTS and the rates above 38400, which POSIX leaves out. */
#define _DEFAULT_SOURCE

#include "line.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

static const struct {
    const char *name;
    speed_t speed;
} RATES[] = {
    {"9600", B9600},     {"19200", B19200},     {"38400", B38400},
    {"57600", B57600},   {"115200", B115200},   {"230400", B230400},
#ifdef B1000000
    {"460800", B460800}, {"921600", B921600},   {"1000000", B1000000},
#endif
};
enum { RATE_COUNT = sizeof RATES / sizeof RATES[0] };

static void fail(const char *path, const char *cause)
{
    fprintf(stderr, "%s: %s\n", path, cause);
    exit(EXIT_LINE);
}

static speed_t speed_of(const char *baud)
{
    for (size_t i = 0; i < RATE_COUNT; i++) {
        if (strcmp(RATES[i].name, baud) == 0) {
            return RATES[i].speed;
        }
    }
    fprintf(stderr, "unsupported baud rate %s; use one of", baud);
    for (size_t i = 0; i < RATE_COUNT; i++) {
        fprintf(stderr, " %s", RATES[i].name);
    }
    fputc('\n', stderr);
    exit(EXIT_USAGE);
}

Line line_open(const char *path, const char *baud)
{
    speed_t speed = speed_of(baud);
    if (strcmp(path, "-") == 0) {
        return (Line){path, STDIN_FILENO, STDOUT_FILENO};
    }
    /* Without O_NONBLOCK, open waits for a carrier that a three-wire cable never gives. */
    int fd = open(path, O_RDWR | O_NOCTTY | O_NONBLOCK);
    if (fd < 0) {
        fail(path, errno == EACCES ? "no permission; are you in the dialout group?" : strerror(errno));
    }
    struct termios mode;
    if (tcgetattr(fd, &mode) != 0) {
        fail(path, errno == ENOTTY ? "not a serial port" : strerror(errno));
    }
    cfmakeraw(&mode);
    mode.c_iflag &= ~(tcflag_t)(IXOFF | IXANY);
    mode.c_cflag &= ~(tcflag_t)(CSTOPB | CRTSCTS);
    mode.c_cflag |= CLOCAL | CREAD;
    mode.c_cc[VMIN] = 1;
    mode.c_cc[VTIME] = 0;
    if (cfsetispeed(&mode, speed) != 0 || cfsetospeed(&mode, speed) != 0
        || tcsetattr(fd, TCSANOW, &mode) != 0 || fcntl(fd, F_SETFL, 0) != 0) {
        fail(path, strerror(errno));
    }
    return (Line){path, fd, fd};
}

/* How many bytes a read or write moved; 0 only if a signal interrupted it. */
static size_t moved(const Line *line, ssize_t result)
{
    if (result > 0) {
        return (size_t)result;
    }
    if (result == 0 && line->in != line->out) {
        exit(EXIT_SUCCESS);
    }
    if (result == 0 || errno == EIO || errno == ENXIO || errno == ENODEV) {
        fail(line->path, "the line went away");
    } else if (errno != EINTR) {
        fail(line->path, strerror(errno));
    }
    return 0;
}

size_t line_read(const Line *line, uint8_t *bytes, size_t capacity)
{
    size_t count = 0;
    while (count == 0) {
        count = moved(line, read(line->in, bytes, capacity));
    }
    return count;
}

void line_write(const Line *line, const uint8_t *bytes, size_t length)
{
    for (size_t sent = 0; sent < length;) {
        sent += moved(line, write(line->out, bytes + sent, length - sent));
    }
}
