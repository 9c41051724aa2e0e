# docs/boards.md describes the targets.
BUILD ?= build
CFLAGS ?= -O2
AVR_CC ?= avr-gcc
AVR_OBJCOPY ?= avr-objcopy
SIMAVR_INCLUDE ?= /usr/include/simavr

STRICT = -std=c99 -Wall -Wextra -Werror -pedantic -Icore
AVR_FLAGS = -mmcu=atmega328p -DF_CPU=16000000UL -Os -fshort-enums
CORE = $(wildcard core/*.c core/*.h)
LINE = posix/line.c posix/line.h

.PHONY: posix uno uno-sim clean
posix: $(BUILD)/rig-posix
uno: $(BUILD)/rig-uno.elf $(BUILD)/rig-uno.hex
uno-sim: $(BUILD)/uno-sim

$(BUILD)/rig-posix: posix/main.c $(LINE) $(CORE) Makefile | $(BUILD)
	$(CC) $(STRICT) $(CFLAGS) -o $@ $(filter %.c,$^) $(LDFLAGS)

$(BUILD)/rig-uno.elf: uno/main.c $(CORE) Makefile | $(BUILD)
	$(AVR_CC) $(STRICT) $(AVR_FLAGS) -o $@ $(filter %.c,$^)

$(BUILD)/rig-uno.hex: $(BUILD)/rig-uno.elf
	$(AVR_OBJCOPY) -O ihex -j .text -j .data $< $@

# -isystem, since simavr's headers do not pass -pedantic.
$(BUILD)/uno-sim: uno/sim.c $(LINE) Makefile | $(BUILD)
	$(CC) $(STRICT) $(CFLAGS) -Iposix -isystem $(SIMAVR_INCLUDE) -o $@ $(filter %.c,$^) $(LDFLAGS) -lsimavr -lelf

$(BUILD):
	mkdir -p $@

clean:
	rm -rf $(BUILD)
