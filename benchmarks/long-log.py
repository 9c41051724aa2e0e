#!/usr/bin/env python3
"""Pipes 1 GB of syslog into a command, and prints the processor time and the memory that it took.

Usage: benchmarks/long-log.py ./treeid decode -
"""
import random
import resource
import subprocess
import sys

BYTES = 10**9
COMMON = [
    "systemd[1]: Started Session 4211 of User root.",
    "sshd[22114]: Accepted publickey for root from 192.0.2.7 port 51234 ssh2",
    "kernel: [UFW BLOCK] IN=eth0 OUT= SRC=192.0.2.9 DST=192.0.2.1 LEN=40 TTL=241 PROTO=TCP SPT=4431 DPT=23",
    "CRON[9912]: (root) CMD (run-parts --report /etc/cron.hourly)",
    "NetworkManager[812]: <info> dhcp4 (wlan0): state changed new lease, address=192.0.2.23",
]
# It shares a word with FireWire's lines, so it has to be searched.
NEAR_MISS = "kernel: usb 1-1: reset high-speed USB device number 2"
RESET = "kernel: firewire_ohci 0000:05:00.0: selfID 0: 807f8c52, phy 0"


def line(text):
    return f"Mar  5 10:01:40 pc {text}\n".encode()


random.seed(1)
block = b"".join(line(random.choice(COMMON) if i % 200 else NEAR_MISS) for i in range(10_000))
with subprocess.Popen(sys.argv[1:], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
    for _ in range(BYTES // len(block) + 1):
        process.stdin.write(block)
    process.stdin.write(line(RESET))
if process.returncode not in (0, 1):  # 1 is a verdict other than healthy.
    sys.exit("the command did not find the reset at the end")
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(f"{used.ru_utime + used.ru_stime:.1f} s of processor time, {used.ru_maxrss // 1024} MB")
