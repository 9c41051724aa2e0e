// What surrounds the module: its reset, its straps, and a stand-in for each input that it lacks.
#pragma once

#include <optional>

#include "module.h"

struct Settings {
    uint32_t connected = ALL_PORTS;
    bool initiator = false, force_root = false;
    uint64_t seed = 1;
};

class Board {
public:
    static constexpr int LONGEST_START_TICKS = 1 << 20;

    Module module;

    // How long after its reset the module first answers BUS_RESET, if it does.
    std::optional<int> measure_start()
    {
        reset(Settings{});
        for (int ticks = 1; ticks <= LONGEST_START_TICKS; ticks++) {
            module.tick(Lines::bus_reset(ALL_PORTS));
            if (module.drive().driven()) return start_ticks = ticks;
        }
        return {};
    }

    // Runs up to tick 0. If the module begins a bus reset meanwhile, that edge is tick 0.
    void power_up(const Settings &settings)
    {
        reset(settings);
        // Without the seed's share, a free-running coin would fall alike in every trial and at every node.
        run_until_driving(Lines{}, start_ticks + settings.seed % SEEDED_TICKS);
        if (settings.initiator && !has_start_reset) run_until_driving(Lines::bus_reset(ALL_PORTS), PROMPT_TICKS);
        set_start_reset(module.pins, settings.initiator && !ahead);
    }

    void tick(const Lines &peers)
    {
        if (!ahead) module.tick(peers.on(~leaves).mixed_with(Lines{0, 0, asking, 0}));
        ahead = false;
        Lines own = module.drive();
        if (own.driven()) set_start_reset(module.pins, false);
        // A leaf asks from each reset until it is answered.
        asking = leaves & ((asking & ~own.a1) | own.b1);
    }

    Lines drive() const { return module.drive().on(~leaves); }

private:
    static constexpr int RESET_TICKS = 32, SEEDED_TICKS = 2048, PROMPT_TICKS = 64;

    int start_ticks = 0;
    bool ahead = false; // Tick 0 has been run, and not yet asked for.
    // A module that takes all its ports for connected gets a leaf on those that have no cable.
    uint32_t leaves = 0, asking = 0;

    void reset(const Settings &settings)
    {
        set_connected(module.pins, settings.connected);
        set_force_root(module.pins, settings.force_root);
        set_seed(module.pins, settings.seed);
        set_start_reset(module.pins, false);
        leaves = has_connected ? 0 : ALL_PORTS & ~settings.connected;
        asking = 0;
        module.pins.reset = 1;
        for (int ticks = 0; ticks < RESET_TICKS; ticks++) module.tick(Lines{});
        module.pins.reset = 0;
        ahead = module.drive().driven();
    }

    void run_until_driving(const Lines &peers, int most_ticks)
    {
        for (int ticks = 0; ticks < most_ticks && !ahead; ticks++) {
            module.tick(peers);
            ahead = module.drive().driven();
        }
    }
};
