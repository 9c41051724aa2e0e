/* The rig as a program on a serial port, or on its standard input and output. */
#include <stdio.h>

#include "line.h"
#include "protocol.h"

int main(int argc, char **argv)
{
    if (argc < 2 || argc > 3 || (argv[1][0] == '-' && argv[1][1] != '\0')) {
        fputs("usage: rig-posix PORT [BAUD]\n", stderr);
        return EXIT_USAGE;
    }
    Line line = line_open(argv[1], argc == 3 ? argv[2] : LINE_DEFAULT_BAUD);
    Rig rig;
    rig_init(&rig, "rig-posix");
    for (;;) {
        uint8_t bytes[256];
        size_t count = line_read(&line, bytes, sizeof bytes);
        for (size_t i = 0; i < count; i++) {
            line_write(&line, rig.reply, rig_receive(&rig, bytes[i]));
        }
    }
}
