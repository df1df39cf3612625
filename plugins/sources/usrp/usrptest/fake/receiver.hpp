// The receive streamer. Its buffer never fills by itself, so a busy host causes no fault that was not scripted.
#pragma once

#include "bench.hpp"

#include <uhd/stream.hpp>
#include <uhd/version.hpp>

class receiver : public uhd::rx_streamer {
    using metadata = uhd::rx_metadata_t;

public:
    receiver(std::shared_ptr<bench> shared, std::vector<size_t> channels) : shared(shared), b(*shared), channels(channels) {
        lock held(b.mutex);
        made_offset = b.offset(channels[0]);
        b.plan.log("rx streamer");
    }
    ~receiver() override { b.plan.log("rx freed"); }

    size_t get_num_channels() const override { return channels.size(); }
    size_t get_max_num_samps() const override { return 363; }
#if UHD_VERSION >= 4080000
    void post_input_action(const std::shared_ptr<uhd::rfnoc::action_info>&, const size_t) override {}
#endif

    void issue_stream_cmd(const uhd::stream_cmd_t& command) override {
        lock held(b.mutex);
        if (command.stream_mode == uhd::stream_cmd_t::STREAM_MODE_STOP_CONTINUOUS) {
            b.plan.log("stop");
            in_flight = running ? 3 : 0;
            running = false, draining = true;
            return;
        }
        if (command.stream_now && channels.size() > 1) throw uhd::runtime_error("stream now on several channels cannot align");
        const bool continuous = command.stream_mode == uhd::stream_cmd_t::STREAM_MODE_START_CONTINUOUS;
        b.plan.log(std::string(continuous ? "start continuous" : "start finite") + (command.stream_now ? " now" : " timed"));
        rate = b.boards[channels[0]].rx.rate * b.plan.number("rate_factor", 1);
        const double at = command.stream_now ? b.now() : command.time_spec.get_real_secs() - b.offset(channels[0]);
        late = !command.stream_now && (at < b.now() || b.late_starts-- > 0);
        running = !late && made_offset == b.offset(channels[0]); // A streamer does not outlive a change of time.
        next = std::llround(at * rate);
        if (running && b.origin < 0) b.origin = next;
    }

    size_t recv(const buffs_type& out, const size_t room, metadata& md, const double timeout, const bool) override {
        md.reset();
        std::unique_lock<std::mutex> held(b.mutex);
        if (late) {
            late = false;
            md.error_code = metadata::ERROR_CODE_LATE_COMMAND;
            return 0;
        }
        long long n = room;
        while (running && !b.rx_faults.empty()) {
            const long long before = b.origin + b.rx_faults[0].at - next;
            if (before > 0) { // The good samples come first, and the fault on the next call.
                n = std::min(n, before);
                break;
            }
            const fault struck = b.rx_faults[0];
            b.rx_faults.erase(b.rx_faults.begin());
            if (strike(struck, md)) return 0;
        }
        const bool flows = (running || in_flight-- > 0) && !silenced();
        const double wait = std::max(paused_until, (next + n) / rate) - b.now();
        if (!flows || (b.paced && wait > timeout)) {
            if (draining) b.plan.log("drained");
            draining = false;
            held.unlock();
            sleep_for(timeout);
            md.error_code = metadata::ERROR_CODE_TIMEOUT;
            return 0;
        }
        if (wait > 0 && b.paced) {
            held.unlock();
            sleep_for(wait);
            held.lock();
        } else if (wait > 0) {
            b.skipped += wait;
        }
        deliver(out, n, md);
        return n;
    }

private:
    bool silenced() const {
        const bool has_faulty = std::count(channels.begin(), channels.end(), size_t(b.plan.number("faulty", 0))) > 0;
        return (b.stalled && has_faulty) || b.plan.unplugged();
    }

    // Like UHD, it lines the channels up by their timestamps, whether or not their clocks agree.
    void deliver(const buffs_type& out, size_t n, metadata& md) {
        const double offset = b.offset(channels[0]);
        md.has_time_spec = true;
        md.time_spec = uhd::time_spec_t::from_ticks(next, rate) + uhd::time_spec_t(offset);
        for (size_t i = 0; i < channels.size(); i++) {
            const long long from = next + std::llround((offset - b.offset(channels[i])) * rate);
            b.hear(channels[i], from, next - b.origin, static_cast<sample*>(out[i]), n);
        }
        next += n;
        while (b.air.size() > 1 && b.air[1].start < next) b.air.pop_front();
    }

    // Returns whether the fault comes with an error code.
    bool strike(const fault& f, metadata& md) {
        const auto is = [&](const char* kind) { return f.kind == kind; };
        if (is("io")) throw uhd::io_error("the socket closed");
        if (is("overflow") || is("drop") || is("skip")) next += f.size;
        if (is("rewind")) next -= f.size;
        if (is("halt") || is("chain")) running = false;
        if (is("pause")) paused_until = b.now() + f.size / rate;
        if (is("stall")) b.stalled = true;
        if (is("unlock")) b.unlocked = true;
        if (is("overflow") || is("drop") || is("halt")) md.error_code = metadata::ERROR_CODE_OVERFLOW;
        if (is("chain")) md.error_code = metadata::ERROR_CODE_BROKEN_CHAIN;
        if (is("alignment")) md.error_code = metadata::ERROR_CODE_ALIGNMENT;
        if (is("badpacket")) md.error_code = metadata::ERROR_CODE_BAD_PACKET;
        md.out_of_sequence = is("drop");
        return md.error_code != metadata::ERROR_CODE_NONE;
    }

    const std::shared_ptr<bench> shared;
    bench& b;
    const std::vector<size_t> channels;
    double rate = 1, made_offset = 0, paused_until = 0;
    long long next = 0; // In true samples.
    int in_flight = 0;  // Reads that still give samples after a stop.
    bool running = false, late = false, draining = false;
};
