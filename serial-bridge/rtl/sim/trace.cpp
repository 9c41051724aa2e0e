// Runs a bus of tree_phy on locked clocks, and prints each change. docs/boards.md gives both formats.
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <iostream>
#include <memory>
#include <sstream>
#include <string>
#include <vector>

#include "Vphy.h"
#include "clock.h"

namespace {

constexpr long long TICK_FS = 20345052;
constexpr int PORTS = 27;
constexpr int LONGEST_TIMER = (1 << 14) - 2;
constexpr unsigned T3 = 6;

[[noreturn]] void fail(const std::string &cause)
{
    std::cerr << "trace: " << cause << '\n';
    std::exit(2);
}

long long number(std::istream &words, long long least, long long most, const std::string &what)
{
    long long value;
    if (words >> value && value >= least && value <= most) return value;
    fail(what + " must be from " + std::to_string(least) + " to " + std::to_string(most));
}

struct Node {
    std::unique_ptr<Vphy> phy;
    std::string coins;
    size_t thrown = 0;
    std::vector<unsigned> shown;

    std::vector<unsigned> status() const
    {
        return {phy->state, phy->loop, phy->drive_a0, phy->drive_a1, phy->drive_b1, phy->parent, phy->child};
    }

    void edge()
    {
        unsigned before = phy->state;
        phy->coin_slow = thrown < coins.size() && coins[thrown] == 's';
        cycle(*phy);
        if (phy->state == T3 && before != T3 && thrown++ == coins.size()) fail("a node ran out of coins");
    }

    void print(long long tick, size_t index) const
    {
        static const char *const STATES[] = {"A0", "R0", "R1", "T0", "T1", "T2", "T3", "S0"};
        std::printf("%lld %zu %s%s", tick, index, STATES[phy->state], phy->loop ? " loop" : "");
        for (int port = 0; port < PORTS; port++) {
            auto on = [port](unsigned bits) { return bits >> port & 1; };
            if (!on(phy->connected)) continue;
            std::printf(" %d:%c%c:%c", port, on(phy->drive_a1) ? '1' : on(phy->drive_a0) ? '0' : 'Z',
                        on(phy->drive_b1) ? '1' : 'Z', on(phy->parent) ? 'P' : on(phy->child) ? 'C' : 'U');
        }
        std::putchar('\n');
    }
};

struct End {
    Vphy *phy;
    int port;
};

// One direction of a cable, with the synchroniser at its end.
struct Wire {
    struct Levels {
        bool a0, a1, b1;
    };
    End from, to;
    std::deque<Levels> stages;

    void shift()
    {
        auto get = [this](unsigned bits) { return (bits >> from.port & 1) != 0; };
        auto set = [this](IData &bits, bool on) { bits = (bits & ~(1u << to.port)) | unsigned{on} << to.port; };
        stages.push_back({get(from.phy->drive_a0), get(from.phy->drive_a1), get(from.phy->drive_b1)});
        // The cable crosses TPA and TPB.
        set(to.phy->peer_b0, stages.front().a0);
        set(to.phy->peer_b1, stages.front().a1);
        set(to.phy->peer_a1, stages.front().b1);
        stages.pop_front();
    }
};

class Bus {
public:
    Bus() { context.threads(1); }

    void addNode(std::istream &words)
    {
        Node node{std::make_unique<Vphy>(&context, ("n" + std::to_string(nodes.size())).c_str()), "", 0, {}};
        Vphy &phy = *node.phy;
        phy.connected = phy.peer_a0 = phy.peer_a1 = phy.peer_b0 = phy.peer_b1 = 0;
        phy.initiator = number(words, 0, 1, "INITIATOR");
        phy.force_root = number(words, 0, 1, "FORCE_ROOT");
        for (SData *timer : {&phy.fast_ticks, &phy.slow_ticks, &phy.config_timeout_ticks, &phy.force_root_timeout_ticks}) {
            *timer = number(words, 1, LONGEST_TIMER, "a timer");
        }
        words >> node.coins;
        if (node.coins.find_first_not_of("fs") != std::string::npos) fail("each coin must be f or s");
        phy.tick = phy.power_up = 1;
        cycle(phy);
        phy.power_up = 0;
        node.shown = node.status();
        nodes.push_back(std::move(node));
    }

    void addCable(std::istream &words)
    {
        End one = plug(words);
        End other = plug(words);
        // The first edge strictly after the arrival samples it; the sender's own register accounts for that one tick.
        size_t stages = number(words, 0, 1000000 * TICK_FS, "DELAY_FS") / TICK_FS;
        stages += number(words, 0, 1000, "SYNC_TICKS");
        wires.push_back({one, other, std::deque<Wire::Levels>(stages)});
        wires.push_back({other, one, std::deque<Wire::Levels>(stages)});
    }

    void run(long long lastTick)
    {
        for (; tick <= lastTick; tick++) {
            for (Wire &wire : wires) wire.shift();
            for (size_t i = 0; i < nodes.size(); i++) {
                nodes[i].edge();
                std::vector<unsigned> status = nodes[i].status();
                if (status != nodes[i].shown) nodes[i].print(tick, i);
                nodes[i].shown.swap(status);
            }
        }
    }

private:
    VerilatedContext context;
    std::vector<Node> nodes;
    std::vector<Wire> wires;
    long long tick = 0;

    End plug(std::istream &words)
    {
        if (nodes.empty()) fail("nodes must come before their cables");
        Vphy *phy = nodes[number(words, 0, nodes.size() - 1, "NODE")].phy.get();
        int port = number(words, 0, PORTS - 1, "PORT");
        if (phy->connected >> port & 1) fail("two cables share port " + std::to_string(port));
        phy->connected |= 1u << port;
        return {phy, port};
    }
};

} // namespace

int main()
{
    Bus bus;
    for (std::string line; std::getline(std::cin, line);) {
        std::istringstream words(line);
        std::string word;
        if (!(words >> word)) continue;
        if (word == "node") bus.addNode(words);
        else if (word == "cable") bus.addCable(words);
        else if (word == "run") bus.run(number(words, 0, 1LL << 31, "LAST_TICK"));
        else fail("a line must start with node, cable or run, not " + word);
    }
}
