# docs/boards.md describes the targets.
BUILD ?= build
VERILATOR ?= verilator
CXXFLAGS ?= -O3 -march=native -flto=auto

INCLUDE := $(shell $(VERILATOR) --getenv VERILATOR_ROOT)/include
VERILOG = $(VERILATOR) -Wall --default-language 1364-2005 -y phy -y rig
COMPILE = $(CXX) -std=c++17 $(CXXFLAGS) -isystem $(INCLUDE) -isystem $(INCLUDE)/vltstd
PHY = phy/tree_phy.v
RUNTIME = $(BUILD)/verilated.o $(BUILD)/verilated_threads.o

.DELETE_ON_ERROR:
.PHONY: bench trace rig-sim check lint clean
bench: $(BUILD)/bench
trace: $(BUILD)/trace
rig-sim: $(BUILD)/rig-sim

check:
	$(MAKE) -C ../../examples/verilator SOURCES=$(abspath $(PHY)) WRAPPER=$(abspath sim/wrapper.v) \
	  BUILD=$(abspath $(BUILD))/check

lint:
	$(VERILOG) --lint-only $(PHY)
	$(VERILOG) --lint-only -GPORTS=1 rig/rig_top.v
	$(VERILOG) --lint-only -GPORTS=27 rig/rig_top.v

LINK = $(COMPILE) -I../firmware/posix $(patsubst %.cc,-isystem %,$(filter %.cc,$^)) \
  -o $@ $(filter %.cpp %.cc %.o,$^) -pthread $(LDFLAGS)

# A speed peer deserves its best build, so the compiler gets a profile of both buses.
$(BUILD)/bench: sim/bench.cpp sim/clock.h $(BUILD)/Vpair.cc $(BUILD)/Vtree63.cc $(RUNTIME)
	rm -f $(BUILD)/*.gcda
	$(LINK) -fprofile-generate
	$@ pair 0.5 >/dev/null && $@ tree:63 0.5 >/dev/null
	$(LINK) -fprofile-use

$(BUILD)/trace: sim/trace.cpp sim/clock.h $(BUILD)/Vphy.cc $(RUNTIME)
	$(LINK)

$(BUILD)/rig-sim: sim/rig_sim.cpp sim/clock.h $(BUILD)/Vrig.cc $(BUILD)/line.o $(RUNTIME)
	$(LINK)

# Nodes that share their code run faster than 63 inlined copies of it.
$(BUILD)/Vtree63.cc: TOP = sim/tree_bus.v -GNODES=63 -fno-inline
$(BUILD)/Vpair.cc: TOP = sim/tree_bus.v -GNODES=2
$(BUILD)/Vphy.cc: TOP = $(PHY) -GPORTS=27
$(BUILD)/Vrig.cc: TOP = rig/rig_top.v -GPORTS=8 -GCLOCKS_PER_BIT=8
$(BUILD)/Vpair.cc $(BUILD)/Vtree63.cc: sim/tree_bus.v
$(BUILD)/Vrig.cc: phy/splitmix_coin.v $(wildcard rig/*.v)

# One file for each model, so that Verilator's headers are compiled once.
$(BUILD)/V%.cc: $(PHY) Makefile | $(BUILD)
	rm -rf $(BUILD)/V$*
	$(VERILOG) --cc -O3 --x-assign fast --x-initial fast --noassert --output-split 0 --output-split-cfuncs 0 \
	  --prefix V$* --Mdir $(BUILD)/V$* $(TOP)
	cat $(BUILD)/V$*/*.cpp >$@

$(RUNTIME): $(BUILD)/%.o: $(INCLUDE)/%.cpp | $(BUILD)
	$(COMPILE) -c -o $@ $<

$(BUILD)/line.o: ../firmware/posix/line.c ../firmware/posix/line.h | $(BUILD)
	$(CC) -O2 -c -o $@ $<

$(BUILD):
	mkdir -p $@

clean:
	rm -rf $(BUILD)
