#!/usr/bin/env python3
"""Times an election and the whole rig check against `treeid rig serve`, over pseudo-terminals slowed to 115200 baud, and over exec:."""
import os
import shlex
import subprocess
import sys
import threading
import time
import tty
from pathlib import Path

TREEID = str(Path(__file__).resolve().parent.parent / "treeid")
BYTE_S = 10 / 115200
POWER_UP_FRAME_BYTES = 46


def carry(source: int, sink: int, log: list[tuple[float, int]]) -> None:
    while True:
        data = os.read(source, 4096)
        log.append((time.monotonic(), len(data)))
        time.sleep(len(data) * BYTE_S)
        os.write(sink, data)


def measure(stepping: list[str]) -> None:
    (host, host_end), (rig, rig_end) = os.openpty(), os.openpty()
    tty.setraw(host_end)
    tty.setraw(rig_end)
    requests: list[tuple[float, int]] = []
    replies: list[tuple[float, int]] = []
    threading.Thread(target=carry, args=(host, rig, requests), daemon=True).start()
    threading.Thread(target=carry, args=(rig, host, replies), daemon=True).start()
    with subprocess.Popen([TREEID, "rig", "serve", os.ttyname(rig_end), *stepping], stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout is not None and server.stdout.readline()
            run = [TREEID, "run", "pair", "--seed", "1", "--rig", "n0=" + os.ttyname(host_end), *sys.argv[1:]]
            subprocess.run(run, check=True, stdout=subprocess.DEVNULL)
            start = next(moment for moment, size in requests if size >= POWER_UP_FRAME_BYTES)
            election = replies[-1][0] + replies[-1][1] * BYTE_S - start
            start = time.monotonic()
            subprocess.run([TREEID, "rig", "check", os.ttyname(host_end)], check=True, stdout=subprocess.DEVNULL)
            name = "edge by edge" if stepping else "by next tick"
            print(f"{name}: election {election:.3f} s after the greeting, rig check {time.monotonic() - start:.1f} s")
        finally:
            server.terminate()


def measure_exec(stepping: list[str]) -> None:
    start = time.monotonic()
    subprocess.run([TREEID, "rig", "check", "exec:" + shlex.join([TREEID, "rig", "serve", "-", *stepping])], check=True, stdout=subprocess.DEVNULL)
    print(f"  over exec: {time.monotonic() - start:.1f} s")


for options in [], ["--edge-by-edge"]:
    measure(options)
    measure_exec(options)
