// Makes the wrapper a rig on standard input and output.
//   rig [--vcd FILE]   serves; FILE gets the module's signals in the latest trial
//   rig --describe     tells what the harness does in the module's place, and prints the checks to skip
#include <string>
#include <unistd.h>

#include "link.h"

static int describe(std::optional<int> start_ticks, FILE *options)
{
    if (!start_ticks) {
        std::fprintf(stderr,
                     "harness: the module drove nothing in %d ticks of BUS_RESET on every port.\n"
                     "harness: check the clock, the polarity of the reset and the enables in the wrapper.\n",
                     Board::LONGEST_START_TICKS);
        return 1;
    }
    std::fprintf(stderr, "harness: the module answers BUS_RESET from tick %d after its reset; trials wait for that\n",
                 *start_ticks);
    // The link is the harness's own, so its checks would say nothing of the module.
    for (const char *check : {"greeting", "repeat", "framing", "errors", "lock-step"}) std::fprintf(options, "--skip link-%s\n", check);
    if (!has_start_reset)
        std::fputs("harness: no start_reset input: an initiator that stays idle is shown BUS_RESET before tick 0\n", stderr);
    if (!has_force_root) {
        std::fputs("harness: no force_root input: force-root is skipped\n", stderr);
        std::fputs("--skip force-root\n", options);
    }
    if (!has_connected && PORTS > 1) {
        std::fputs("harness: no connected input: a port without a cable gets a leaf, and unconnected-ports is skipped\n", stderr);
        std::fputs("--skip unconnected-ports\n", options);
    }
    return 0;
}

static void serve(Link link, FILE *replies)
{
    Bytes frame;
    for (int byte; (byte = std::getchar()) != EOF;) {
        if (byte != 0) {
            if (frame.size() <= LONGEST_FRAME) frame.push_back(byte);
            continue;
        }
        std::optional<Bytes> request = decode(frame);
        frame.clear();
        if (std::optional<Bytes> reply = request ? link.answer(*request) : std::nullopt) {
            Bytes sent = encode(*reply);
            std::fwrite(sent.data(), 1, sent.size(), replies);
            std::fflush(replies);
        }
    }
}

int main(int argc, char **argv)
{
    bool describing = argc == 2 && std::string(argv[1]) == "--describe";
    const char *vcd_path = argc == 3 && std::string(argv[1]) == "--vcd" ? argv[2] : nullptr;
    if (argc > 1 && !describing && !vcd_path) {
        std::fputs("usage: rig [--vcd FILE | --describe]\n", stderr);
        return 2;
    }

    // What the module prints goes to standard error, where treeid shows it.
    FILE *out = fdopen(dup(STDOUT_FILENO), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO);
    std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);

    // A register that the reset forgets starts with arbitrary bits, the same in each run.
    Verilated::randReset(2);
    Verilated::randSeed(1394);
    Verilated::traceEverOn(vcd_path != nullptr);
    Verilated::commandArgs(argc, argv);

    Board board;
    std::optional<int> start_ticks = board.measure_start();
    if (describing) return describe(start_ticks, out);
    serve(Link(board, vcd_path), out);
}
