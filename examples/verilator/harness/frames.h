// The frames of rig protocol 1: a message and its CRC-32, in COBS, between zeros.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

using Bytes = std::vector<uint8_t>;

constexpr size_t LONGEST_FRAME = 53;

inline void append(Bytes &bytes, uint32_t number)
{
    for (int shift = 0; shift < 32; shift += 8) bytes.push_back(number >> shift);
}

inline uint64_t number_at(const Bytes &bytes, size_t start, size_t length)
{
    uint64_t number = 0;
    while (length--) number = number << 8 | bytes[start + length];
    return number;
}

inline uint32_t crc32(const Bytes &bytes)
{
    uint32_t crc = ~0u;
    for (uint8_t byte : bytes) {
        crc ^= byte;
        for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320 : 0);
    }
    return ~crc;
}

inline Bytes encode(Bytes message)
{
    append(message, crc32(message));
    Bytes frame{0, 1};
    size_t length_at = 1;
    for (uint8_t byte : message) {
        if (byte == 0) length_at = frame.size();
        frame.push_back(byte);
        frame[length_at]++;
    }
    frame.push_back(0);
    return frame;
}

// Takes the bytes between two zeros.
inline std::optional<Bytes> decode(const Bytes &frame)
{
    if (frame.size() > LONGEST_FRAME) return {};
    Bytes message;
    for (size_t at = 0; at < frame.size(); at += frame[at]) {
        if (at + frame[at] > frame.size()) return {};
        if (at > 0) message.push_back(0);
        message.insert(message.end(), frame.begin() + at + 1, frame.begin() + at + frame[at]);
    }
    if (message.size() < 6) return {};
    uint32_t crc = number_at(message, message.size() - 4, 4);
    message.resize(message.size() - 4);
    if (crc != crc32(message)) return {};
    return message;
}
