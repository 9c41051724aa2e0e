// The Verilated wrapper, with its pins as line levels.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <type_traits>

#include "Vwrapper.h"
#include "Vwrapper_wrapper.h"
#include "verilated_vcd_c.h"

constexpr int PORTS = Vwrapper_wrapper::PORTS, CLOCKS_PER_TICK = Vwrapper_wrapper::CLOCKS_PER_TICK;
static_assert(PORTS >= 1 && PORTS <= 27, "the wrapper's PORTS must be 1 to 27");
static_assert(CLOCKS_PER_TICK >= 1, "the wrapper's CLOCKS_PER_TICK must be at least 1");
constexpr uint32_t ALL_PORTS = (1u << PORTS) - 1;

// Declares has_NAME, and a set_NAME that does nothing if the wrapper lacks the input.
#define OPTIONAL_INPUT(name)                                                                             \
    template <class M, class = void> constexpr bool name##_in = false;                                   \
    template <class M> constexpr bool name##_in<M, std::void_t<decltype(M::name)>> = true;               \
    constexpr bool has_##name = name##_in<Vwrapper>;                                                     \
    template <class M> void set_##name([[maybe_unused]] M &model, [[maybe_unused]] uint64_t value)       \
    {                                                                                                    \
        if constexpr (name##_in<M>) model.name = value;                                                  \
    }
OPTIONAL_INPUT(connected)
OPTIONAL_INPUT(force_root)
OPTIONAL_INPUT(start_reset)
OPTIONAL_INPUT(seed)

// The ports at which each pair is driven to 0 and to 1.
struct Lines {
    uint32_t a0 = 0, a1 = 0, b0 = 0, b1 = 0;

    static Lines bus_reset(uint32_t ports) { return {0, ports, 0, ports}; }
    uint32_t driven() const { return a0 | a1 | b0 | b1; }
    Lines on(uint32_t ports) const { return {a0 & ports, a1 & ports, b0 & ports, b1 & ports}; }
    bool operator==(const Lines &o) const { return a0 == o.a0 && a1 == o.a1 && b0 == o.b0 && b1 == o.b1; }

    // On a cable, 1 beats 0 and 0 beats Z.
    Lines mixed_with(const Lines &o) const
    {
        return {(a0 | o.a0) & ~(a1 | o.a1), a1 | o.a1, (b0 | o.b0) & ~(b1 | o.b1), b1 | o.b1};
    }
};

class Module {
public:
    Vwrapper pins;

    ~Module() { pins.final(); }

    // Starts the file anew.
    void record(const char *path)
    {
        if (!traced) pins.trace(&vcd, 99);
        traced = true;
        vcd.close();
        vcd.open(path);
        if (!vcd.isOpen()) stop("cannot write the VCD file");
    }

    void flush() { vcd.flush(); }

    Lines drive() const
    {
        uint32_t a = pins.tpa_enable, b = pins.tpb_enable;
        return {a & ~pins.tpa_data, a & pins.tpa_data, b & ~pins.tpb_data, b & pins.tpb_data};
    }

    void tick(const Lines &peers)
    {
        for (int clock = 0; clock < CLOCKS_PER_TICK; clock++) {
            Lines sensed = peers.mixed_with(drive());
            pins.tpa_is_0 = sensed.a0;
            pins.tpa_is_1 = sensed.a1;
            pins.tpb_is_0 = sensed.b0;
            pins.tpb_is_1 = sensed.b1;
            half_cycle(0);
            half_cycle(1);
        }
        if (pins.contextp()->gotFinish()) stop("the module called $finish");
    }

private:
    static constexpr uint64_t TICK_PS = 20345;

    VerilatedVcdC vcd;
    bool traced = false;

    void half_cycle(bool level)
    {
        pins.contextp()->timeInc(TICK_PS / (2 * CLOCKS_PER_TICK));
        pins.clk = level;
        pins.eval();
        if (traced) vcd.dump(pins.contextp()->time());
    }

    [[noreturn]] void stop(const char *why)
    {
        flush();
        std::fprintf(stderr, "%s\n", why);
        std::exit(1);
    }
};
