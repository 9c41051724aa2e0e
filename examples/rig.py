#!/usr/bin/env python3
"""A PHY that speaks rig protocol 1 on its standard input and output, stepping by next tick.

    treeid rig check 'exec:python3 examples/rig.py'

docs/model.md has the states and timers, and docs/rig-protocol.md the messages.
"""
import struct
import sys
import zlib

NAME, PORTS, TRAITS = b"python", 4, 0

A0, R0, R1, T0, T1, T2, T3, S0 = range(8)
RESET_TIME, RESET_WAIT, MAX_ARB_STATE_TIME = 8192, 8200, 12288
NEVER = 0xFFFFFFFF

# A line state is the level of TPA, then of TPB. The greater level is the stronger.
Z, ZERO, ONE = range(3)
IDLE, BUS_RESET = (Z, Z), (ONE, ONE)
TX_PARENT_NOTIFY, TX_CHILD_NOTIFY = (ZERO, Z), (ONE, Z)
RX_PARENT_NOTIFY, RX_ROOT_CONTENTION = (Z, ZERO), (ZERO, ZERO)
RX_PARENT_HANDSHAKE, RX_CHILD_HANDSHAKE = (ZERO, ONE), (ONE, Z)

HELLO, POWER_UP, STEP, REPLY, ERROR = 0x01, 0x02, 0x03, 0x80, 0xFF
NO_HELLO, UNKNOWN_TYPE, BAD_REQUEST = b"\1", b"\2", b"\3"
POWER_UP_BODY = struct.Struct("<IBIIIIQQ")


class Phy:
    def __init__(self, connected, options, fast, slow, config_timeout, force_root_timeout, threshold, seed):
        self.ports = [port for port in range(PORTS) if connected >> port & 1]
        self.width = connected.bit_length()
        self.initiator = options & 1
        self.hold_off = force_root_timeout if options & 2 else 0
        self.waits, self.config_timeout = (fast, slow), config_timeout
        self.threshold, self.stream = threshold, seed
        self.state, self.entered = A0, 0
        self.children, self.parent = set(), None  # In T3, parent is the contended port.
        self.loop = self.thrown = self.slow = False

    def drive(self, port):
        if self.state == R0 and port in self.ports:
            return BUS_RESET
        if self.state in (T1, T2, T3) and port in self.children:
            return TX_CHILD_NOTIFY
        if self.state in (T1, T2) and port == self.parent:
            return TX_PARENT_NOTIFY
        return IDLE

    def throw_coin(self):
        self.stream = z = (self.stream + 0x9E3779B97F4A7C15) % 2**64
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
        self.thrown, self.slow = True, (z ^ z >> 31) >> 32 >= self.threshold

    def transition(self, age, sensed):
        """Returns the state that this edge enters, or None. The edge is the age-th since the last entry."""
        if self.state == R0:
            return R1 if age >= RESET_TIME else None
        if self.state == R1:
            if all(line in (IDLE, RX_PARENT_NOTIFY) for line in sensed.values()):
                return T0
            return R0 if age >= RESET_WAIT else None
        if BUS_RESET in sensed.values():
            return R0
        if self.state == A0:
            return R0 if self.initiator else None
        if self.state == T0:
            self.children |= {port for port in self.ports if sensed[port] == RX_PARENT_NOTIFY}
            left = [port for port in self.ports if port not in self.children]
            if not left or len(left) == 1 and age >= self.hold_off:
                self.parent = left[0] if left else None
                return T1
            self.loop |= age >= self.config_timeout
            return None
        if self.state == T3:
            if age < self.waits[self.slow]:
                return None
            if sensed[self.parent] == RX_PARENT_NOTIFY:
                self.children.add(self.parent)
                self.parent = None
                return T1
            return T2 if sensed[self.parent] == IDLE else None
        if self.state == T1 and all(sensed[port] == RX_CHILD_HANDSHAKE for port in self.children):
            return T2
        if self.state == T2:
            if self.parent is None or sensed[self.parent] == RX_PARENT_HANDSHAKE:
                return S0
            if sensed[self.parent] == RX_ROOT_CONTENTION:
                self.throw_coin()
                return T3
        return R0 if age >= MAX_ARB_STATE_TIME else None

    def step(self, tick, inputs):
        """Runs one edge, and returns the body of STEP's reply."""
        sensed = {}
        for port in self.ports:
            tpa, tpb = self.drive(port)
            sensed[port] = max(tpa, inputs[port] & 3), max(tpb, inputs[port] >> 2 & 3)
        entering = self.transition(tick - self.entered, sensed)
        if entering is not None:
            self.state, self.entered = entering, tick
        if entering == R0:
            self.children, self.parent = set(), None

        timers = {A0: [], R0: [RESET_TIME], R1: [RESET_WAIT], T0: [self.config_timeout, self.hold_off],
                  T3: [self.waits[self.slow]]}.get(self.state, [MAX_ARB_STATE_TIME])
        ends = [self.entered + ticks for ticks in timers if self.entered + ticks > tick]
        next_tick = tick + 1 if entering is not None else min(ends, default=NEVER)
        running = bool(ends) and self.state not in (T1, T2, S0)
        flags = self.loop | self.thrown << 1 | self.slow << 2 | running << 3
        return struct.pack("<IBB", next_tick, self.state, flags) + bytes(map(self.output, range(self.width)))

    def output(self, port):
        tpa, tpb = self.drive(port)
        role = 2 if port in self.children else 1 if port == self.parent and self.state != T3 else 0
        return tpa | tpb << 2 | role << 4


class Link:
    def __init__(self):
        self.greeted, self.last_reply, self.phy = False, b"", None

    def answer(self, sequence, kind, body):
        if kind != HELLO and not self.greeted:
            return bytes([sequence, ERROR]) + NO_HELLO
        if kind == HELLO or sequence != self.last_reply[0]:
            reply_kind, reply_body = self.carry_out(kind, body)
            self.last_reply = bytes([sequence, reply_kind]) + reply_body
        return self.last_reply

    def carry_out(self, kind, body):
        if kind == HELLO and len(body) >= 5:
            self.greeted = True
            return kind | REPLY, b"\1" + body[1:5] + bytes([PORTS, TRAITS]) + NAME
        if kind == POWER_UP and len(body) == POWER_UP_BODY.size and POWER_UP_BODY.unpack(body)[0] >> PORTS == 0:
            self.phy = Phy(*POWER_UP_BODY.unpack(body))
            return kind | REPLY, b""
        if kind == STEP and self.phy and len(body) == 4 + self.phy.width:
            return kind | REPLY, self.phy.step(int.from_bytes(body[:4], "little"), body[4:])
        return ERROR, BAD_REQUEST if kind in (HELLO, POWER_UP, STEP) else UNKNOWN_TYPE


def crc(message):
    return struct.pack("<I", zlib.crc32(message))


def encode(message):
    pieces = (message + crc(message)).split(b"\0")
    return b"\0" + b"".join(bytes([len(piece) + 1]) + piece for piece in pieces) + b"\0"


def decode(frame):
    """Returns the message in the bytes between two zeros, or None if they are to be dropped."""
    if len(frame) > 53:
        return None
    pieces = []
    while frame:
        if frame[0] > len(frame):
            return None
        pieces.append(frame[1:frame[0]])
        frame = frame[frame[0]:]
    data = b"\0".join(pieces)
    return data[:-4] if len(data) >= 6 and crc(data[:-4]) == data[-4:] else None


def main():
    link, rest = Link(), b""
    while received := sys.stdin.buffer.read1():
        *frames, rest = (rest + received).split(b"\0")
        for message in map(decode, frames):
            if message and not message[1] & REPLY:
                sys.stdout.buffer.write(encode(link.answer(message[0], message[1], message[2:])))
                sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
