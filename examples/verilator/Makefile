# Checks a Verilog PHY by its pins. Name your sources here, fill in wrapper.v, and run make.
# treeid's docs/boards.md has the rest.
SOURCES = sample_phy.sv
WRAPPER = wrapper.v
# Such as -Iinclude or -DSIMULATION
VERILATOR_FLAGS =

# Options of `treeid rig check`, such as --seed 1 --junit phy.xml
ARGS =
# An episode, as a failure gives it, to play alone and to record with all the module's signals
REPLAY =

BUILD = build
TREEID ?= $(firstword $(wildcard ../../treeid) treeid)
VERILATOR ?= verilator

RIG = $(BUILD)/rig
WAVES = $(BUILD)/$(if $(REPLAY),replay,waves)
export REPLAY

.PHONY: check rig clean
check: rig
	@rm -f $(WAVES)/*.vcd && mkdir -p $(WAVES)
	@skips=$$($(RIG) --describe) && \
	  $(TREEID) rig check 'exec:$(RIG)$(if $(REPLAY), --vcd $(WAVES)/module.vcd)' --pins-only --vcd-dir $(WAVES) \
	    $$skips $(if $(REPLAY),--replay "$$REPLAY") $(ARGS)

# Verilator knows which files the design includes, and does nothing if none has changed.
rig:
	@mkdir -p $(BUILD)
	@$(VERILATOR) --cc --exe --trace --no-timing --timescale 1ns/1ps --assert --x-initial unique -Wno-fatal \
	  --top-module wrapper --Mdir $(BUILD) -o rig -CFLAGS -std=c++17 \
	  $(VERILATOR_FLAGS) $(SOURCES) $(WRAPPER) $(abspath harness/main.cpp) >&2
	@$(MAKE) -s -j2 -C $(BUILD) -f Vwrapper.mk OPT_FAST=-O2 OPT_GLOBAL=-O0 >/dev/null

clean:
	rm -rf $(BUILD)
