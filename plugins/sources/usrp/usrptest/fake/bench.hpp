// The boards, and the air between them. "True" time is in seconds since the device was made; a PPS edge
// falls on each whole one. Every board has a clock of its own, and they agree only once set at an edge.
#pragma once

#include "script.hpp"

#include <uhd/exception.hpp>
#include <uhd/types/metadata.hpp>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <complex>
#include <deque>
#include <random>
#include <thread>

using sample = std::complex<float>;
using lock = std::lock_guard<std::mutex>;

inline void sleep_for(double seconds) { std::this_thread::sleep_for(std::chrono::duration<double>(seconds)); }

struct frontend {
    double rate = 1e6, rf = 1e9, gain = 0;
};

struct board {
    double offset = 0;                   // Its clock less true time,
    double next_offset = 0, next_at = 0; // and the same from the edge at next_at on, if that is not 0.
    double command_time = 0;
    std::string reference = "internal";
    frontend rx, tx;

    double offset_at(double t) const { return next_at > 0 && t >= next_at ? next_offset : offset; }
};

struct burst {
    long long start; // In true samples.
    double rf, gain;
    std::vector<sample> samples;
};

// Hold `mutex` to use any part of it.
struct bench {
    explicit bench(const uhd::device_addr_t& keys)
        : plan(keys), boards(size_t(plan.number("boards", 1))), rx_faults(plan.faults("faults")),
          tx_faults(plan.faults("tx_faults")), late_starts(int(plan.number("late", 0))),
          counts(plan.text("signal") == "count"), paced(plan.number("paced", 1) != 0) {
        for (size_t b = 0; b < boards.size(); b++) boards[b].offset = 1000 + 17.123 * b;
        if (!plan.text("play").empty()) load(plan.text("play"));
        std::normal_distribution<float> normal(0, plan.number("noise", 0.01) / std::sqrt(2.0));
        for (auto& x : noise) x = {normal(rng), normal(rng)};
    }

    double now() const { return std::chrono::duration<double>(std::chrono::steady_clock::now() - made).count() + skipped; }
    double offset(size_t b) const { return boards[b].offset_at(now()); }

    // Gives what board b hears from the true sample `from` on. `played` counts from the first start.
    void hear(size_t b, long long from, long long played, sample* out, size_t n) {
        if (counts) {
            for (size_t i = 0; i < n; i++) out[i] = {float((from + i) % (1 << 24)), float(b)};
        } else if (!tape.empty()) {
            loop(tape, played % tape.size(), out, n);
        } else {
            for (size_t i = 0; i < n; i += 1024) loop(noise, rng() % noise.size(), out + i, std::min<size_t>(1024, n - i));
            for (const auto& sent : air) mix(sent, b, from, out, n);
        }
    }

    std::mutex mutex;
    const script plan;
    std::vector<board> boards;
    std::vector<fault> rx_faults, tx_faults;
    int late_starts;
    const bool counts, paced;
    std::deque<burst> air;
    double skipped = 0;    // How far an unpaced stream has pushed time on.
    long long origin = -1; // The true sample of the first start.
    int bursts = 0;
    bool stalled = false, unlocked = false; // Both are of the board that `faulty` names.

private:
    void load(const std::string& path) {
        std::ifstream file(path, std::ios::binary | std::ios::ate);
        if (file.tellg() < std::streamoff(sizeof(sample))) throw uhd::io_error("no samples to play in " + path);
        tape.resize(file.tellg() / sizeof(sample));
        file.seekg(0).read(reinterpret_cast<char*>(tape.data()), tape.size() * sizeof(sample));
    }

    static void loop(const std::vector<sample>& from, size_t at, sample* out, size_t n) {
        for (size_t run; n > 0; out += run, n -= run, at = 0) {
            run = std::min(n, from.size() - at);
            std::copy_n(&from[at], run, out);
        }
    }

    // A burst reaches board b 40 + b samples late, turned by b radians.
    void mix(const burst& sent, size_t b, long long from, sample* out, long long n) const {
        if (sent.rf != boards[b].rx.rf) return;
        const sample path = std::polar<float>(plan.number("path", 0.06) * std::pow(10, sent.gain / 20), b);
        const long long first = sent.start + 40 + b - from, end = std::min<long long>(n, first + sent.samples.size());
        for (long long i = std::max(0LL, first); i < end; i++) out[i] += path * sent.samples[i - first];
    }

    const std::chrono::steady_clock::time_point made = std::chrono::steady_clock::now();
    std::mt19937 rng{std::random_device{}()};
    std::vector<sample> tape, noise = std::vector<sample>(1 << 18);
};
