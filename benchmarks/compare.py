#!/usr/bin/env python3
"""Runs treeid and its peers in turn on the same work, and prints the ratios. It needs a quiet machine, verilator and g++."""
import argparse
import contextlib
import json
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

HOME = Path(__file__).resolve().parent.parent
TREEID = str(HOME / "treeid")
JAR = str(HOME / "benchmarks/target/benchmarks.jar")
RELEASE = "dc83cf5"
RTL = HOME / "serial-bridge/rtl"


def output(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, cwd=HOME).stdout


def measured(*command: str) -> tuple[float, float]:
    """The seconds and the peak megabytes of a whole process."""
    start = time.monotonic()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise SystemExit("failed: " + " ".join(command))
    return time.monotonic() - start, usage.ru_maxrss / 1024


@contextlib.contextmanager
def release():
    """The launcher of the last release, already built."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["tar", "-x", "-C", folder], check=True, input=subprocess.check_output(["git", "archive", RELEASE], cwd=HOME))
        released = str(Path(folder, "treeid"))
        output(released, "--version")
        yield released


def jmh(shape: str, stepping: str = "SKIPPING", clocks: str = "FREE", ideal: str = "false") -> tuple[float, float]:
    """The median elections a second, and the bytes allocated for each."""
    with tempfile.NamedTemporaryFile(suffix=".json") as report:
        output("java", "-jar", JAR, "-p", f"shape={shape}", "-p", f"stepping={stepping}", "-p", f"clocks={clocks}",
               "-p", f"ideal={ideal}",
               "-wi", "2", "-prof", "gc", "-rf", "json", "-rff", report.name)
        result = json.loads(Path(report.name).read_text())[0]
    return statistics.median(result["primaryMetric"]["rawData"][0]), result["secondaryMetrics"]["gc.alloc.rate.norm"]["score"]


def verilator_rate(shape: str) -> float:
    return float(output(str(RTL / "build/bench"), shape, "3").split()[0])


def engines(_: argparse.Namespace) -> None:
    output("make", "-s", "-C", str(RTL), "bench")
    free = {}
    for shape in "pair", "tree:63":
        free[shape], allocated = jmh(shape)
        locked = jmh(shape, clocks="LOCKED", ideal="true")[0]
        verilator = verilator_rate(shape)
        every_tick = jmh(shape, "EVERY_TICK")[0]
        print(f"{shape}, drawn: {free[shape]:,.0f} elections/s, {allocated:.2f} bytes each; "
              f"every-tick {every_tick:,.1f}, ratio {free[shape] / every_tick:,.0f}")
        print(f"{shape}, ideal with locked clocks: {locked:,.0f}; Verilator {verilator:,.0f}, ratio {locked / verilator:,.0f}")
    growth = free["tree:63"] / (1000 * jmh("tree:63000")[0])
    print(f"tree:63000: {growth:.1f} times the cost for each node; {output('java', '-cp', JAR, 'treeid.bench.Footprint').strip()} bytes a node")


def curves(options: argparse.Namespace) -> None:
    """Whole sweeps on one thread, in turn with the last release, whose default was the ideal bus."""
    output("make", "-s", "-C", str(RTL), "bench")
    with release() as released:
        for shape, chances, values, trials in (("pair", "0.5", 1, 2e6), ("tree:63", "0.5", 1, 1e5), ("tree:63", "0.01:0.99:0.01", 99, 1e5)):
            words = "sweep", shape, "--p-fast", chances, "--trials", str(int(trials)), "--seed", "1", "--threads", "1"
            runs = [(measured(TREEID, *words)[0], measured(TREEID, *words, "--ideal")[0], measured(released, *words)[0]) for _ in range(options.rounds)]
            drawn, ideal, theirs = (statistics.median(times) for times in zip(*runs))
            verilator = values * trials / verilator_rate(shape)
            print(f"{shape}, {values} values, {trials:,.0f} trials: drawn {drawn:.2f} s, ideal {ideal:.2f} s, the release {theirs:.2f} s; "
                  f"speed against the release {theirs / drawn:.2f} and {theirs / ideal:.2f}, against Verilator {verilator / drawn:,.0f} and {verilator / ideal:,.0f}")


def proofs(_: argparse.Namespace) -> None:
    """Whole processes at the defaults, and then how far the parts' worst mean lies above the exact one."""
    tails = "; ".join([f"r{n}--r{(n + 1) % 9}" for n in range(9)] + ["--".join([f"r{n}", *(f"t{n}_{hop}" for hop in range(6))]) for n in range(9)])
    for name, bus in ("a ring of 9 with tails, 63 nodes", tails), *((bus, bus) for bus in ("pair", "chain:6", "chain:17", "tree:63", "random:63", "examples/false-loop-alarm.dot")):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "report.json")
            seconds, megabytes = measured("sh", "-c", f'cd "{HOME}"; "$@" >"$0"; [ $? -le 1 ]', str(path), TREEID, "analyze", "--json", bus)
            report = json.loads(path.read_text())
            print(f"{name}: safe {report['safe']}, {report['method']}, {report['states']} states, {seconds:.1f} s, {megabytes:.0f} MB")
    for bus in "pair", "chain:3", "chain:4", "chain:5", "chain:6", "chain:7", "star:7", "tree:7", "random:7", "examples/studio.dot":
        outer, exact = (json.loads(output(TREEID, "analyze", "--json", "--method", method, bus))["points"][0]["max_expected_election_ns"] for method in ("parts", "whole"))
        print(f"{bus}: outer {outer:.0f} ns, exact {exact:.0f} ns, {100 * (outer / exact - 1):.1f}% more")


def threads(_: argparse.Namespace) -> None:
    one, two = (min(measured(TREEID, "sweep", "pair", "--p-fast", "0.5", "--trials", "2e7", "--threads", count)[0] for _ in range(2)) for count in "12")
    print(f"2e7 trials of pair: {one:.1f} s on one thread, {two:.1f} s on two, ratio {one / two:.2f}")


def memory(options: argparse.Namespace) -> None:
    for trials in "1e6", options.trials:
        print(f"a sweep of {trials} trials peaks at {measured(TREEID, 'sweep', 'pair', '--p-fast', '0.5', '--trials', trials)[1]:.0f} MB")


def startup(_: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "Hello.java")
        source.write_text('class Hello { public static void main(String[] args) { System.out.println("Hello"); } }')
        output("javac", str(source))
        runs = [(measured(TREEID, "run", "pair")[0], measured("java", "-cp", folder, "Hello")[0]) for _ in range(20)]
    ours, hello = (statistics.median(times) for times in zip(*runs))
    print(f"treeid run pair: {1000 * ours:.0f} ms; hello world {1000 * hello:.0f} ms, ratio {ours / hello:.1f}")


def jbotsim(_: argparse.Namespace) -> None:
    print(output("java", "-cp", JAR, "treeid.bench.AgainstJbotsim").strip())


def lab(options: argparse.Namespace) -> None:
    """The largest check in the manual, in turn with the last release. It goes by CPU time, which a busy machine changes least."""
    def cpu_seconds(launcher: str) -> float:
        before = os.times()
        output(launcher, "verify", "prob-franklin", "--network", "ring:6", "--id-range", "2")
        return sum(os.times()[2:4]) - sum(before[2:4])

    with release() as released:
        runs = [(cpu_seconds(TREEID), cpu_seconds(released)) for _ in range(options.rounds)]
    ours, theirs = (statistics.median(times) for times in zip(*runs))
    print(f"verify prob-franklin on six nodes: {ours:.1f} s of CPU; the release {theirs:.1f} s, ratio {theirs / ours:.2f}")


def analysis(options: argparse.Namespace) -> None:
    ours = min(measured(TREEID, "analyze", "--delay", "360ns", "--p-fast", "0.01:0.99:0.01")[0] for _ in range(3))
    print(f"analyze, 99 values of p at 360 ns: {ours:.1f} s")
    if not shutil.which("prism") or not options.prism_model:
        print("PRISM is left out: it needs prism on the PATH, and --prism-model")
        return
    # PRISM builds its model anew for each p, so a few values stand for the rest. It is asked for one of our three figures.
    sampled = options.prism_values.split(",")
    query = 'R{"time"}max=? [ F (s1=8&s2=7)|(s1=7&s2=8) ]'
    each = statistics.mean(measured("prism", options.prism_model, "-pf", query, "-const", f"delay=36,fast={p}")[0] for p in sampled)
    print(f"PRISM: {each:.0f} s for each of {len(sampled)} values, so {99 * each:,.0f} s for 99; ratio {99 * each / ours:,.0f}")


def audit(_: argparse.Namespace) -> None:
    """Captures of 10 MB and 1 GB, on a heap that could not hold the list of resets: elections and self-IDs with no pause, as VCD and as volts."""
    election = [("11", 1380), ("zz", 60), ("0z", 20), ("00", 80), ("z0", 20), ("zz", 790), ("0z", 840), ("01", 80), ("z1", 110), ("zz", 20)]
    election += 2 * [("01", 340), *32 * [("11", 10), ("01", 10)], ("10", 250), ("zz", 400)]
    volts = {"0": "-2.2E-01", "z": "+4.0E-03", "1": "+2.2E-01"}
    formats = {
        "vcd": ("$timescale 1ns $end $var wire 1 ! a $end $var wire 1 % b $end $enddefinitions $end\n",
                lambda start, pairs, length: f"#{start}\n{pairs[0]}!\n{pairs[1]}%\n"),
        "csv": ("Time [s],a,b\n",
                lambda start, pairs, length: "".join(f"{ns}E-9,{volts[pairs[0]]},{volts[pairs[1]]}\n" for ns in range(start, start + length, 10))),
    }
    for kind, (head, step) in formats.items():
        for megabytes in 10, 1000:
            with tempfile.NamedTemporaryFile("w", suffix="." + kind) as capture:
                size, resets, now = capture.write(head + step(0, "zz", 500)), 0, 500
                while size < megabytes * 1e6:
                    for pairs, length in election:
                        size += capture.write(step(now, pairs, length))
                        now += length
                    resets += 1
                capture.flush()
                seconds, peak = measured("env", "TREEID_JAVA_OPTS=-Xmx32m", TREEID, "audit", capture.name, "--tpa", "a", "--tpb", "b", "--json")
            print(f"audit of a {kind} file of {megabytes} MB with {resets:,} resets: {seconds:.1f} s and {peak:.0f} MB")


PARTS = {part.__name__: part for part in (engines, curves, proofs,  threads, memory, startup, jbotsim, lab, analysis, audit)}
parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)} (all)")
parser.add_argument("--trials", default="1e8", help="of the longer sweep whose memory is measured (1e8)")
parser.add_argument("--rounds", type=int, default=5, help="of the curves and of the lab's check, which take minutes (5)")
parser.add_argument("--prism-model", help="firewire.nm, the full model, from PRISM's examples")
parser.add_argument("--prism-values", default="0.2,0.5,0.8", help="the values of p that PRISM is timed on")
arguments = parser.parse_args()
if not set(arguments.parts) <= set(PARTS):
    parser.error("the parts are " + ", ".join(PARTS))
if {"engines", "jbotsim"} & set(arguments.parts or PARTS):
    output("mvn", "-B", "-q", "-Pbenchmarks", "-DskipTests", "-pl", "benchmarks", "-am", "package")
output(TREEID, "--version")
for name in arguments.parts or PARTS:
    PARTS[name](arguments)
