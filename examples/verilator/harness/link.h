// The messages of rig protocol 1, for a board that is stepped edge by edge and reports only its drives.
#pragma once

#include "board.h"
#include "frames.h"

class Link {
public:
    Link(Board &board, const char *vcd_path) : board(board), vcd_path(vcd_path) {}

    std::optional<Bytes> answer(const Bytes &request)
    {
        uint8_t sequence = request[0], type = request[1];
        if (type & REPLY) return {};
        if (type != HELLO && !greeted) return Bytes{sequence, ERROR, NO_HELLO};
        if (type == HELLO || sequence != last_reply[0]) {
            last_reply = carry_out(type, Bytes(request.begin() + 2, request.end()));
            last_reply.insert(last_reply.begin(), sequence);
        }
        return last_reply;
    }

private:
    enum : uint8_t { HELLO = 1, POWER_UP = 2, STEP = 3, REPLY = 0x80, ERROR = 0xFF };
    enum : uint8_t { NO_HELLO = 1, UNKNOWN_TYPE = 2, BAD_REQUEST = 3 };
    // Edge by edge, with its own random source, a fair coin and its own timers.
    static constexpr uint8_t TRAITS = 0x0F;

    Board &board;
    const char *vcd_path;
    Bytes last_reply;
    bool greeted = false, powered = false, warned = false;
    size_t width = 0;
    uint32_t next_tick = 0;
    Lines reported;

    Bytes carry_out(uint8_t type, const Bytes &body)
    {
        if (type == HELLO && body.size() >= 5) return hello(body);
        if (type == POWER_UP && body.size() == 37 && number_at(body, 0, 4) <= ALL_PORTS) return power_up(body);
        if (type == STEP && powered && body.size() == 4 + width) return step(body);
        return {ERROR, type >= HELLO && type <= STEP ? BAD_REQUEST : UNKNOWN_TYPE};
    }

    Bytes hello(const Bytes &body)
    {
        greeted = true;
        return {HELLO | REPLY, 1, body[1], body[2], body[3], body[4], PORTS, TRAITS, 'r', 't', 'l'};
    }

    Bytes power_up(const Bytes &body)
    {
        Settings settings{uint32_t(number_at(body, 0, 4)), bool(body[4] & 1), bool(body[4] & 2), number_at(body, 29, 8)};
        if (settings.force_root && !has_force_root && !warned) {
            std::fputs("force_root is asked for, but the wrapper has no such input\n", stderr);
            warned = true;
        }
        if (vcd_path) board.module.record(vcd_path);
        board.power_up(settings);
        for (width = 0; settings.connected >> width;) width++;
        powered = true;
        next_tick = 0;
        reported = Lines{};
        return {POWER_UP | REPLY};
    }

    Bytes step(const Bytes &body)
    {
        Lines peers, before = reported;
        for (size_t port = 0; port < width; port++) {
            uint32_t input = body[4 + port];
            peers.a0 |= (input & 1) << port;
            peers.a1 |= (input >> 1 & 1) << port;
            peers.b0 |= (input >> 2 & 1) << port;
            peers.b1 |= (input >> 3 & 1) << port;
        }
        for (uint64_t last = number_at(body, 0, 4); next_tick <= last && reported == before; next_tick++) {
            board.tick(peers);
            reported = board.drive().on((1u << width) - 1);
        }
        if (vcd_path) board.module.flush();

        Bytes reply{STEP | REPLY};
        append(reply, next_tick - 1);
        reply.insert(reply.end(), {0, 0}); // The state and the flags are not known.
        for (size_t port = 0; port < width; port++) {
            Lines own = reported.on(1u << port);
            reply.push_back(!!own.a0 | !!own.a1 << 1 | !!own.b0 << 2 | !!own.b1 << 3);
        }
        return reply;
    }
};
